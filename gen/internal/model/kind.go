package model

import "apigen.dev/apigen/gen/internal/diag"

// A Resource is one CRD: a kind in all its versions.
type Resource struct {
	Pos                              diag.Pos
	Group                            string
	Kind, ListKind, Plural, Singular string
	ShortNames, Categories           []string
	Namespaced                       bool
	Labels, Annotations              map[string]string
	Conversion                       Conversion
	// NoCRD leaves the CRD out, and keeps the other outputs.
	NoCRD bool
	// Versions are ordered by name. Exactly one is stored.
	Versions []*Kind
}

// Name is the name of the CRD.
func (r *Resource) Name() string { return r.Plural + "." + r.Group }

// FileName is the name of the CRD's file, as controller-gen has it.
func (r *Resource) FileName() string { return r.Group + "_" + r.Plural + ".yaml" }

// Storage returns the version that is stored.
func (r *Resource) Storage() *Kind {
	for _, k := range r.Versions {
		if k.Storage {
			return k
		}
	}
	return r.Versions[0]
}

// A Kind is one version of a resource. One that is left out of a CRD which has other versions has a
// Resource of its own, which is not among API.Resources.
type Kind struct {
	// Pos is the kind's entry under "resources", or else its definition.
	Pos      diag.Pos
	Resource *Resource
	// Def has a *Struct whose Resource is set.
	Def        *Def
	ListGoName string

	Served, Storage, Deprecated bool
	DeprecationWarning          string

	// Status says whether the status subresource is served.
	Status           bool
	Scale            *Scale
	SelectableFields []JSONPath
	Columns          []Column
}

// Version is the kind's version, such as "v1".
func (k *Kind) Version() string { return k.Def.Package.Version }

// A JSONPath is a path into an object, as kubectl reads it.
type JSONPath struct {
	Pos  diag.Pos
	Text string
	// Gates are those of the fields on the way.
	Gates []string
}

// Scale is the scale subresource. The text of LabelSelector may be empty.
type Scale struct {
	SpecReplicas, StatusReplicas, LabelSelector JSONPath
}

// A Column is one that "kubectl get" prints.
type Column struct {
	Path                            JSONPath
	Name, Type, Format, Description string
	Priority                        int32
	// Unchecked takes the path as it is.
	Unchecked bool
}

// Conversion says how objects get from one version to another.
type Conversion struct {
	Strategy Strategy
	// Webhook is set for Generated and OwnWebhook.
	Webhook *Webhook
}

// A Strategy is a way to convert.
type Strategy int

const (
	// Unstated is right only while all versions have one schema.
	Unstated Strategy = iota
	// NoConversion means that only apiVersion changes, whatever is lost by that.
	NoConversion
	// Generated calls a webhook that serves the conversions that apigen writes.
	Generated
	// OwnWebhook calls a webhook whose conversions the author writes.
	OwnWebhook
)

// A Webhook is where the API server sends objects to be converted. It has a URL or a Service.
type Webhook struct {
	URL     string   `json:"url"`
	Service *Service `json:"service"`
	// CABundle is in base64, as the CRD has it.
	CABundle       string   `json:"caBundle"`
	ReviewVersions []string `json:"reviewVersions"`
}

// A Service is a webhook inside the cluster. Path and Port may be zero.
type Service struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Path      string `json:"path"`
	Port      int32  `json:"port"`
}
