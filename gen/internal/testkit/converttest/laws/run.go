package laws

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
)

// Group is that of all chains.
const Group = "laws.example.com"

// A Subject is the generated code of one chain.
type Subject struct {
	Seed    int
	Webhook http.Handler
	// Typed is by source and target. From a version to itself it is a Go client that changes nothing.
	Typed [3][3]Conversion
}

// A Conversion is a function on Go types, with decoding before it and encoding after.
type Conversion func(object) object

// Typed returns the Conversion of a generated function.
func Typed[In, Out any](convert func(*In) (*Out, error)) Conversion {
	return func(obj object) object { return recode[object](must(convert(recode[*In](obj)))) }
}

// Client returns the Conversion of a Go client.
func Client[T any]() Conversion { return Typed(func(in *T) (*T, error) { return in, nil }) }

// Counts say how much a run has tried.
type Counts struct{ Sequences, Reads, Annotated, Edits, Moves int }

// Run runs the sequences with the given numbers on the subjects in turn, and returns the first failure.
func Run(subjects []Subject, first, sequences int) (counts Counts, err error) {
	chains := make([]*Chain, len(subjects))
	for i, subject := range subjects {
		chains[i] = Draw(subject.Seed)
	}
	for n := first; n < first+sequences && err == nil; n++ {
		i := n % len(subjects)
		s := &sequence{Subject: subjects[i], Chain: chains[i], Rand: rand.New(rand.NewPCG(uint64(n), 5)), counts: &counts}
		if err = s.run(); err != nil {
			err = fmt.Errorf("sequence %d: %w\n\n%s\n%s%s%s", n, err, s.log(), s.CUE(0), s.CUE(1), s.CUE(2))
		}
		counts.Sequences++
	}
	return counts, err
}

// A sequence is the life of one object on a server.
type sequence struct {
	Subject
	*Chain
	*rand.Rand
	counts *Counts
	ids    int
	steps  []step

	storage int
	// etcd has the object, in the version in which it was last stored.
	etcd object
	// world is what the object says. seen is what it said when the webhook last saw a write: a write in
	// the stored version passes it by, so several of those count as one.
	world, seen world
	manner      manner
}

type step struct {
	what string
	obj  object
}

func (s *sequence) log() (text string) {
	for _, step := range s.steps {
		text += fmt.Sprintf("%s %s\n", step.what, encode(step.obj))
	}
	return text
}

func (s *sequence) run() (err error) {
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("%v", problem)
		}
	}()
	s.storage = s.IntN(3)
	v := s.IntN(3)
	metadata := object{"name": "a", "uid": "7", "managedFields": []any{object{"manager": "test"}}}
	s.write(editor{s.Rand, v, adding, &s.ids}.fill(s.root, object{"apiVersion": Group + "/" + Versions[v], "kind": s.Kind, "metadata": metadata}))
	s.seen = s.world
	if v == s.storage {
		s.manner = manner(s.IntN(3))
	}
	for range 5 {
		switch v := s.IntN(3); s.IntN(6) {
		case 0:
			s.storage = v
			s.counts.Moves++
		case 1:
			s.inspect(s.read(v))
		default:
			s.edit(v)
		}
	}
	for v := range Versions {
		s.read(v)
	}
	return nil
}

func versionOf(obj object) int {
	return slices.Index(Versions[:], strings.TrimPrefix(obj["apiVersion"].(string), Group+"/"))
}

// read holds laws 2, 3 and 4: each version shows the world, whatever is stored.
func (s *sequence) read(v int) object {
	obj := s.convert(s.etcd, v, s.IntN(4) == 0)
	s.steps = append(s.steps, step{"read", obj})
	s.root.check(s.world, obj, v)
	s.counts.Reads++
	return obj
}

func (s *sequence) edit(v int) {
	obj := recode[object](s.read(v))
	if versionOf(s.etcd) != v {
		s.seen, s.manner = s.world, manner(s.IntN(3))
	}
	for range s.IntN(4) {
		editor{s.Rand, v, s.manner, &s.ids}.edit(s.root, obj)
	}
	if s.IntN(3) == 0 {
		obj = s.Typed[v][v](obj)
	}
	s.write(obj)
	s.counts.Edits++
}

func (s *sequence) write(obj object) {
	s.world = s.root.write(s.seen, obj, versionOf(obj))
	s.etcd = s.convert(obj, s.storage, s.IntN(4) == 0)
	s.steps = append(s.steps, step{"write", obj}, step{"stored", s.etcd})
	if versionOf(obj) != s.storage {
		s.seen, s.manner = s.world, manner(s.IntN(3))
	}
}

// inspect holds laws 1 and 5, to the letter.
func (s *sequence) inspect(obj object) {
	v := versionOf(obj)
	other, third := (v+1)%3, (v+2)%3
	if s.IntN(2) == 0 {
		other, third = third, other
	}
	there := s.convert(obj, other, false)
	back := s.convert(there, v, false)
	sameBody("there and back", back, obj)
	sameBody("by way of another version", s.convert(there, third, false), s.convert(obj, third, false))
	typed := s.Typed[v][v](obj)
	sameBody("there and back in Go", s.Typed[other][v](s.Typed[v][other](typed)), typed)

	// Go would drop an empty status, so that may need a note which the webhook can do without.
	if status, has := there["status"].(object); there["metadata"].(object)["annotations"] == nil || has && len(status) == 0 {
		return
	}
	s.counts.Annotated++
	bare := maps.Clone(there)
	bare["metadata"] = object{"name": "a"}
	needless := func(v int) bool {
		return reflect.DeepEqual(body(s.convert(bare, v, false)), body(s.convert(there, v, false)))
	}
	if needless(v) && needless(third) {
		panic(fmt.Sprintf("an annotation without need: %s", encode(there)))
	}
}

func body(obj object) object {
	rest := maps.Clone(obj)
	delete(rest, "metadata")
	return rest
}

// sameBody takes an empty status for none, as Go does.
func sameBody(law string, got, want object) {
	a, b := body(got), body(want)
	for _, obj := range []object{a, b} {
		if status, _ := obj["status"].(object); len(status) == 0 {
			delete(obj, "status")
		}
	}
	if !reflect.DeepEqual(a, b) {
		panic(fmt.Sprintf("%s:\n got %s\nwant %s", law, encode(got), encode(want)))
	}
}

func (s *sequence) convert(obj object, to int, typed bool) object {
	if from := versionOf(obj); from == to {
		return obj
	} else if typed {
		return s.Typed[from][to](obj)
	}
	review := object{"request": object{"uid": "1", "desiredAPIVersion": Group + "/" + Versions[to], "objects": []object{obj}}}
	answer := httptest.NewRecorder()
	s.Webhook.ServeHTTP(answer, must(http.NewRequest(http.MethodPost, "/", bytes.NewReader(encode(review)))))
	var result struct {
		Response struct{ ConvertedObjects []object }
	}
	if decode(answer.Body.Bytes(), &result); len(result.Response.ConvertedObjects) != 1 {
		panic(answer.Body.String())
	}
	return result.Response.ConvertedObjects[0]
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func encode(v any) []byte { return must(json.Marshal(v)) }

func decode(data []byte, into any) { must(0, json.Unmarshal(data, into)) }

func recode[T any](v any) (out T) {
	decode(encode(v), &out)
	return out
}

func sortedKeys(m object) []string { return slices.Sorted(maps.Keys(m)) }
