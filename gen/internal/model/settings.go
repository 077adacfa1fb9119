package model

import (
	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model/release"
)

// Settings is apigen.cue with its defaults. schema/settings.cue documents each field.
type Settings struct {
	// Kubernetes is the oldest cluster to support.
	Kubernetes        release.Release `json:"-"`
	Sources           []string        `json:"sources"`
	Libraries         []string        `json:"libraries"`
	Header            string          `json:"header"`
	ForeignAttributes []string        `json:"foreignAttributes"`
	KubernetesEnums   bool            `json:"kubernetesEnums"`
	Out               string          `json:"out"`
	CRD               CRDOutput       `json:"crd"`
	Go                GoOutput        `json:"go"`
	OpenAPI           APIOutput       `json:"openapi"`
	JSONSchema        Output          `json:"jsonschema"`
	Docs              Output          `json:"docs"`
	Breaking          Breaking        `json:"breaking"`
	Lint              Lint            `json:"lint"`
	Documents         []Document      `json:"documents"`
	// ConversionAccept has the warnings on conversions that the project lives with.
	ConversionAccept []Accepted `json:"-"`
	// Channels are ordered by name.
	Channels []Channel `json:"-"`
}

// An Output is one family of generated files.
type Output struct {
	Enabled bool `json:"enabled"`
	// Dir uses slashes and is relative to the project's root.
	Dir string `json:"dir"`
}

// CRDOutput shapes the CRDs.
type CRDOutput struct {
	Output
	// Descriptions is "all", "own" (none that is Upstream), "none", or "fit", which trims upstream
	// descriptions and then the author's only as far as client-side apply needs.
	Descriptions string `json:"descriptions"`
	// Labels and Annotations are among those of each Resource already.
	Labels      map[string]string `json:"labels"`
	Annotations map[string]string `json:"annotations"`
	// HelmDir, unless empty, is like Dir, for copies that are Helm templates.
	HelmDir string `json:"helmDir"`
	// Files has the path of a CRD that does not lie in Dir, by its name.
	Files map[string]string `json:"files"`
}

// GoOutput shapes the Go packages.
type GoOutput struct {
	Output
	// Module is set where the folder gets a go.mod of its own.
	Module string `json:"module"`
	// FilePrefix starts the name of each file in a package of types.
	FilePrefix string `json:"filePrefix"`
	// ImportPath is that of Dir.
	ImportPath          string `json:"-"`
	Getters             bool   `json:"getters"`
	Equal               bool   `json:"equal"`
	Validate            bool   `json:"validate"`
	Parsers             bool   `json:"parsers"`
	Markers             bool   `json:"markers"`
	Client              bool   `json:"client"`
	ApplyConfigurations bool   `json:"applyConfigurations"`
	EmbedCRDs           bool   `json:"embedCRDs"`
	// Library is nil where apigen decides.
	Library *bool `json:"library"`
	Sharing `json:"-"`
}

// APIOutput shapes the OpenAPI and Swagger documents.
type APIOutput struct {
	Output
	Title     string `json:"title"`
	Version   string `json:"version"`
	OpenEnums bool   `json:"openEnums"`
	// Unions is "flat" or "oneOf".
	Unions string `json:"unions"`
}

// A Channel is one edition of the CRDs and documents, with the gates that it enables.
type Channel struct {
	Name  string
	Gates []string
}

// Breaking lists the changes that the project has accepted.
type Breaking struct {
	Accept []Accepted `json:"accept"`
}

// Accepted is one finding of "apigen breaking" that does not fail the run.
type Accepted struct {
	Pos    diag.Pos `json:"-"`
	Rule   string   `json:"rule"`
	At     string   `json:"at"`
	Reason string   `json:"reason"`
}

// Lint lists the rules that are switched off.
type Lint struct {
	Pos     diag.Pos `json:"-"`
	Disable []string `json:"disable"`
}
