package gen

import (
	"testing"

	"apigen.dev/apigen/gen/internal/testkit/loadtest"
)

func TestSettingInACommentIsNotSet(t *testing.T) {
	g := &goImport{root: loadtest.Dir(t, "-- apigen.cue --\n// kubernetesEnums: true\ncrd: descriptions: \"own\" // for now\n")}
	if g.hasSetting("kubernetesEnums") || !g.hasSetting("descriptions") {
		t.Error("only descriptions is set")
	}
}
