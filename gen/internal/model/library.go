package model

import "slices"

// The files by which the Go output of a library carries its CUE, since "go mod vendor" copies only the
// folders of Go packages.
const (
	SourcePackage = "cuesource"
	SourceArchive = "project.txtar"
)

// Sharing is how a project's Go relates to that of other apigen projects.
type Sharing struct {
	// Source has the project's CUE files by their paths in its module, if it is a library.
	Source map[string][]byte
	// Carriers are the import paths of the SourcePackage of each library that it uses.
	Carriers []string
	// Scalars has the import path of a library's package scalar for each type that comes from there.
	Scalars map[string]string
}

// Generated returns the API with only the packages whose Go it generates.
func (api *API) Generated() *API {
	out := *api
	out.Packages = slices.DeleteFunc(slices.Clone(api.Packages), func(p *Package) bool { return p.Library != "" })
	return &out
}
