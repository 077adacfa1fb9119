package check

import (
	"math/big"
	"reflect"
	"testing"
	"time"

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

// lenient reads more than it writes.
type lenient struct {
	Names []string `json:"-"`
	count int
}

func (*lenient) UnmarshalJSON([]byte) error { return nil }

// stamped has the methods of a time, which know nothing of its other field.
type stamped struct {
	time.Time
	Notes []string
}

type noted struct {
	text  []byte
	Notes []string
}

func (n noted) MarshalText() ([]byte, error) { return n.text, nil }

func (n *noted) UnmarshalText(text []byte) error {
	n.text = append(n.text[:0], text...)
	return nil
}

type base struct{ Names []string }

func TestCopyIntoKeepsWhatJSONLacks(t *testing.T) {
	type all struct {
		base
		Lenient lenient
		Stamped stamped
		Noted   noted
	}
	now, one := time.Now(), func() []string { return []string{"a"} }
	fill := func() all { return all{base{one()}, lenient{one(), 1}, stamped{now, one()}, noted{[]byte("a"), one()}} }
	in, out := fill(), all{}
	CopyInto(&in, &out)
	in.Names[0], in.Lenient.Names[0], in.Stamped.Notes[0], in.Noted.Notes[0], in.Noted.text[0] = "b", "b", "b", "b", 'b'
	if !reflect.DeepEqual(out, fill()) {
		t.Errorf("got %#v, want %#v", out, fill())
	}
}
