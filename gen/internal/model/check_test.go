package model_test

import (
	"math/big"
	"testing"

	"apigen.dev/apigen/gen/internal/model"
)

// What Check passes over may fail, so it must not count as met below "not" and "oneOf".
func TestLogicDoubtsWhatCheckPassesOver(t *testing.T) {
	long := &model.Constraints{Range: &model.ValueRange{Min: &model.Bound{Value: big.NewRat(7200e9, 1), Spelling: "2h"}}}
	hasD := &model.Constraints{Required: []string{"d"}}
	admits := func(op model.LogicOp, branches ...*model.Constraints) bool {
		return model.Logic{Op: op, Branches: branches}.Admits(`{"d":"1h","hi":1,"lo":2}`)
	}
	for name, c := range map[string]*model.Constraints{
		"range":       {Fields: []model.FieldConstraints{{Name: "d", Constraints: long}}},
		"comparison":  {Comparisons: []model.Comparison{{Left: []string{"lo"}, Op: "<", Right: []string{"hi"}}}},
		"conditional": {Conditionals: []model.Conditional{{If: hasD, Then: &model.Constraints{Required: []string{"e"}}}}},
	} {
		if !admits(model.Not, c) || !admits(model.OneOf, c, hasD) {
			t.Errorf("a %s that the value breaks counts as met", name)
		}
	}
	if admits(model.Not, hasD) || admits(model.OneOf, hasD, hasD) {
		t.Error("a keyword that the value meets counts as broken")
	}
}
