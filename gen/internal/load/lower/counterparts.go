package lower

import (
	"time"

	"cuelang.org/go/cue/ast"

	"apigen.dev/apigen/gen/internal/load/source"
)

// counterparts name what the vocabulary has for validators of CUE's standard library.
var counterparts = map[string]string{
	"time.Duration": "#GoDuration", "time.Time": "#Time",
	"net.IP": "#IP", "net.IPv4": "#IPv4", "net.IPv6": "#IPv6", "net.IPCIDR": "#CIDR",
	"net.FQDN": "_netFQDN", "net.URL": "_netURL", "net.AbsURL": "_netAbsURL", "uuid.Valid": "_uuidValid",
}

// layouts does the same for the argument of time.Format.
var layouts = map[string]string{
	time.RFC3339: "#Time", time.RFC3339Nano: "#Time", time.DateOnly: "_date", time.TimeOnly: "_timeWithSecond", "15:04": "_hourAndMinute",
}

// counterpart returns nil for a validator that has none.
func (l *Lowerer) counterpart(name string, x *ast.CallExpr) *value {
	own := counterparts[name]
	switch {
	case name == "time.Format" && len(x.Args) == 1:
		v, _, ok := l.constant(x.Args[0])
		if !ok {
			return &value{pos: at(x), body: broken}
		}
		layout, _ := v.Text()
		if own = layouts[layout]; own == "" {
			return l.fail(at(x), "unsupported", `a CRD has no format for the layout %s; use time.RFC3339, "2006-01-02", "15:04:05" or "15:04", or write a pattern`, v)
		}
	case own == "" || len(x.Args) > 0:
		return nil
	}
	return l.reference(source.Ref{Decl: l.module.Import(vocabulary).Lookup(own)}, x.Fun)
}
