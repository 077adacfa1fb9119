package gen

import (
	"slices"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/load/source"
	"apigen.dev/apigen/gen/internal/tool/lint"
)

// Lint holds the project against Kubernetes' API conventions. Each departure is an [Error], and advice a [Warning], unless
// lint.disable in apigen.cue names its rule. A schema that is refused has only its own errors.
func Lint(dir string) (_ Findings, err error) {
	defer catch(&err)
	p, list, err := open(dir)
	if err != nil {
		return nil, err
	}
	if !list.Failed() {
		// The conventions of other people's packages are theirs to keep.
		list = append(list, slices.DeleteFunc(lint.Check(p.api), func(f diag.Finding) bool { return !source.Editable(f.Pos) })...)
	}
	return publish(p.root, list), nil
}
