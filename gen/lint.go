package gen

import "apigen.dev/apigen/gen/internal/tool/lint"

// Lint holds the project against Kubernetes' API conventions. Each departure is an [Error], and advice a [Warning], unless
// lint.disable in apigen.cue names its rule. A schema that is refused has only its own errors.
func Lint(dir string) (_ Findings, err error) {
	defer catch(&err)
	p, list, err := open(dir)
	if err != nil {
		return nil, err
	}
	if !list.Failed() {
		list = append(list, lint.Check(p.api)...)
	}
	return publish(p.root, list), nil
}
