package check

import (
	"math/big"
	"reflect"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestCopyIntoSharesAndLosesNothing(t *testing.T) {
	type tree struct {
		Below  []tree
		Hidden map[string]any `json:"-"`
		Meta   [1]*metav1.ObjectMeta
		Number *big.Int
	}
	grow := func() tree {
		leaf := tree{Below: []tree{}, Hidden: map[string]any{"a": []int{1}}, Number: big.NewInt(1)}
		leaf.Meta[0] = &metav1.ObjectMeta{Labels: map[string]string{"a": "b"}}
		return tree{Below: []tree{leaf}}
	}
	in, out := grow(), tree{}
	CopyInto(&in, &out)
	leaf := &in.Below[0]
	leaf.Hidden["a"].([]int)[0], leaf.Meta[0].Labels["a"], leaf.Below = 2, "c", nil
	leaf.Number.SetInt64(2)
	if !reflect.DeepEqual(out, grow()) {
		t.Errorf("got %+v, want %+v", out, grow())
	}
}
