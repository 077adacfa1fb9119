package convert

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	kjson "k8s.io/apimachinery/pkg/util/json"
)

// An oldNode is a part of an annotation of format 1, which has all notes of the version in its key.
// Objects are stored with it, so it is read for ever.
type oldNode struct {
	Value json.RawMessage `json:"value"`
	// Fields has an object's fields, or a map's entries.
	Fields map[string]*oldNode `json:"fields"`
	// Items has some items of a list that had Length.
	Items  []oldItem `json:"items"`
	Length int       `json:"length"`
}

type oldItem struct {
	// ID names the item as the holder has it.
	ID    string `json:"id"`
	Index int    `json:"index"`
	oldNode
	node *node
}

// readFormat1 returns nil for any other text.
func readFormat1(text string) *node {
	var annotation struct {
		Format int `json:"format"`
		oldNode
	}
	if json.Unmarshal([]byte(text), &annotation) != nil || annotation.Format != 1 {
		return nil
	}
	annotation.Value = nil
	return annotation.toNode()
}

func (o *oldNode) toNode() *node {
	n := &node{old: o, below: map[string]*node{}}
	if n.hasValue = kjson.Unmarshal(o.Value, &n.value) == nil; n.hasValue {
		return n
	}
	for name, field := range o.Fields {
		if field != nil {
			n.below[nameStep(name)] = field.toNode()
		}
	}
	for i := range o.Items {
		o.Items[i].node = o.Items[i].toNode()
	}
	return n
}

// match finds the node of each item. An item without keys that is not found has been edited, or is
// new; it is taken for the one that had its place, if the list is as long as it was.
func (o *oldNode) match(items []any, keys []string) []*node {
	matches, ids, places := make([]*node, len(items)), make([]string, len(items)), map[string][]int{}
	for i, item := range items {
		text, _ := json.Marshal(keyOf(item, keys)) // it was JSON before
		sum := sha256.Sum256(text)
		ids[i] = hex.EncodeToString(sum[:8])
		places[ids[i]] = append(places[ids[i]], i)
	}
	free := func(i int) bool { return i >= 0 && i < len(items) && matches[i] == nil }
	var moved, edited []oldItem
	for _, k := range o.Items {
		if free(k.Index) && ids[k.Index] == k.ID {
			matches[k.Index] = k.node
		} else {
			moved = append(moved, k)
		}
	}
	for _, k := range moved {
		if at := slices.IndexFunc(places[k.ID], free); at >= 0 {
			matches[places[k.ID][at]], places[k.ID] = k.node, places[k.ID][at+1:]
		} else {
			edited = append(edited, k)
		}
	}
	for _, k := range edited {
		if keys == nil && o.Length == len(items) && free(k.Index) {
			matches[k.Index] = k.node
		}
	}
	return matches
}
