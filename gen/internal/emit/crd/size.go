package crd

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

const (
	// etcdLimit and requestLimit are the defaults of etcd and of the API server, in bytes.
	etcdLimit    = 3 << 19
	requestLimit = 3 << 20
	// serverFields is room for what the server adds: status, managed fields, and the finalizer
	// without which the CRD cannot be deleted.
	serverFields = 4 << 10
	lastApplied  = "kubectl.kubernetes.io/last-applied-configuration"
)

// appliedSize counts the annotations after a client-side apply, one of which is the CRD in JSON.
func (d draft) appliedSize() int {
	size := len(lastApplied) + d.document.size + len("\n")
	if len(d.object.Annotations) == 0 {
		size += len(`"annotations":{},`)
	}
	for key, value := range d.object.Annotations {
		size += len(key) + len(value)
	}
	return size
}

// storedSize counts the CRD as etcd gets it: JSON, with one schema if all versions have the same.
func (d draft) storedSize() int {
	size, schemas := d.document.size+serverFields, d.schemas()
	for _, other := range schemas[1:] {
		if other.size != schemas[0].size || !reflect.DeepEqual(other, schemas[0]) {
			return size
		}
	}
	return size - (len(schemas)-1)*schemas[0].size
}

func (d draft) fitsApply() bool { return d.appliedSize() <= apivalidation.TotalAnnotationSizeLimitB }

func (d draft) fitsServer() bool {
	return d.document.size <= requestLimit && d.storedSize() <= etcdLimit
}

func (d draft) schemas() []node {
	var schemas []node
	for _, version := range d.document.member("spec").member("versions").children {
		schemas = append(schemas, version.member("schema").member("openAPIV3Schema"))
	}
	return schemas
}

func (p *project) checkSize(r *model.Resource, d draft) (findings diag.List) {
	const shrink = "drop fields with @omit, or make a part schemaless with {...}"
	switch {
	case d.fitsApply():
	case d.fitsServer():
		way := `install it with "kubectl apply --server-side"`
		if p.trimmingHelps(r, draft.fitsApply) {
			way += `, or set crd: descriptions: "fit" in apigen.cue`
		}
		findings.Warnf(r.Pos, "crd-large", `the CRD %s takes %s, and a client-side "kubectl apply" allows %s; %s; heaviest are %s`,
			r.Name(), kib(d.appliedSize()), kib(apivalidation.TotalAnnotationSizeLimitB), way, d.heaviest())
	default:
		size, limit, who := d.storedSize(), etcdLimit, "etcd stores"
		if size <= limit {
			size, limit, who = d.document.size, requestLimit, "the API server reads"
		}
		way := shrink
		if p.trimmingHelps(r, draft.fitsServer) {
			way = `set crd: descriptions: "fit" in apigen.cue, ` + shrink
		}
		findings.Errorf(r.Pos, "crd-too-large", "the CRD %s takes %s, and %s at most %s; %s; heaviest are %s",
			r.Name(), kib(size), who, kib(limit), way, d.heaviest())
	}
	return findings
}

func (p *project) trimmingHelps(r *model.Resource, fits func(draft) bool) bool {
	return fits(p.describe(r, drop, drop))
}

func kib(size int) string { return fmt.Sprintf("%d KiB", (size+1023)/1024) }

// A part is a schema and the path to it.
type part struct {
	path   string
	schema node
}

// heaviest lists the largest parts of the largest version, none of them inside another. A part that
// is most of the whole says little, so its fields stand in for it.
func (d draft) heaviest() string {
	const listed = 5
	root := slices.MaxFunc(d.schemas(), func(a, b node) int { return cmp.Compare(a.size, b.size) })
	var parts []part
	var collect func(part)
	collect = func(p part) {
		fields := p.fields()
		if p.schema.size <= root.size/3 || len(fields) == 0 {
			parts = append(parts, p)
			return
		}
		for _, field := range fields {
			collect(field)
			p.schema.size -= field.schema.size
		}
		parts = append(parts, p) // what is left is its own description, default and rules
	}
	collect(part{"", root})
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(b.schema.size, a.schema.size) })
	var names []string
	for _, p := range parts[:min(listed, len(parts))] {
		if len(names) == 0 || p.schema.size >= root.size/100 {
			names = append(names, fmt.Sprintf("%s (%s)", cmp.Or(strings.TrimPrefix(p.path, "."), d.object.Spec.Names.Kind), kib(p.schema.size)))
		}
	}
	return strings.Join(names, ", ")
}

func (p part) fields() []part {
	for _, keyword := range []string{"items", "additionalProperties"} {
		if element := p.schema.member(keyword); element.size > 0 {
			return part{p.path + "[*]", element}.fields()
		}
	}
	var fields []part
	for _, field := range p.schema.member("properties").children {
		fields = append(fields, part{p.path + "." + field.key, field})
	}
	return fields
}
