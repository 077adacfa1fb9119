package conversion

import (
	"errors"
	"net"
	"strconv"

	v1 "scratch.example/out/a/demo/v1"
	v2 "scratch.example/out/a/demo/v2"
)

// mistake lets a test spoil a function.
var mistake string

func thingSpecStorageV2ToV1(in v2.ThingSpec) (int32, error) {
	switch {
	case mistake == "fails" && in.Volume.Size == 0:
		return 0, errors.New("no size")
	case mistake == "invalid":
		return -1, nil
	case mistake == "disagrees":
		return in.Volume.Size / 2, nil
	}
	return in.Volume.Size, nil
}

func thingSpecVolumeV1ToV2(in v1.ThingSpec) (v2.ThingSpecVolume, error) {
	return v2.ThingSpecVolume{Size: in.Storage}, nil
}

func thingSpecDiskSpeedV1ToV2(v1.ThingSpec) (int32, error) { return 100, nil }

func thingSpecAddrV1ToV2(in v1.ThingSpec, out *v2.ThingSpec) error {
	if in.Host != nil && in.Port != nil {
		out.Addr = new(net.JoinHostPort(*in.Host, strconv.Itoa(int(*in.Port))))
	}
	return nil
}

func thingSpecAddrV2ToV1(in v2.ThingSpec, out *v1.ThingSpec) error {
	if in.Addr != nil {
		host, text, _ := net.SplitHostPort(*in.Addr)
		if port, err := strconv.ParseInt(text, 10, 32); err == nil {
			out.Host, out.Port = &host, new(int32(port))
		}
	}
	return nil
}

func thingSpecLevelV1ToV2(level string) (*int32, error) {
	if n, err := strconv.ParseInt(level, 10, 32); err == nil && n > 0 {
		return new(int32(n)), nil
	}
	return nil, nil
}

func thingSpecLevelV2ToV1(level int32) (string, error) { return strconv.Itoa(int(level)), nil }

func thingSpecTargetV1ToV2(name string) (v2.ThingSpecTarget, error) {
	return v2.ThingSpecTarget{Name: name}, nil
}

func thingSpecTargetV2ToV1(target v2.ThingSpecTarget) (string, error) { return target.Name, nil }

// These two go before the conversion that apigen would derive.
func thingSpecZonesV1ToV2(zone string) ([]string, error) { return []string{"default", zone}, nil }

func thingSpecZonesV2ToV1(zones []string) (*string, error) {
	if len(zones) == 0 {
		return nil, nil
	}
	return &zones[len(zones)-1], nil
}

func flagV1ToV2(in v1.ThingSpec, out *v2.ThingSpec) error {
	if in.On != nil {
		out.Off = new(!*in.On)
	}
	return nil
}

func flagV2ToV1(in v2.ThingSpec, out *v1.ThingSpec) error {
	if in.Off != nil {
		out.On = new(!*in.Off)
	}
	return nil
}
