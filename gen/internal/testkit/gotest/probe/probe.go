// Package probe reports what generated code does with objects. It is copied beside that code.
package probe

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime/debug"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// A Question is an object, and for an update the one that it replaces.
type Question struct {
	// Key comes from the function Key.
	Key    string
	Object json.RawMessage
	Old    json.RawMessage
	// Stored is an object as the server hands it out, and asks for Answer.WriteBack.
	Stored json.RawMessage
	// CountAllocations asks for Answer.Allocations.
	CountAllocations bool
}

// Key names a kind of one API in a module.
func Key(api, apiVersion, kind string) string { return api + " " + apiVersion + " " + kind }

// An Answer is what the generated code did.
type Answer struct {
	// Fault is a panic, or a call that changed what it should not.
	Fault string
	// Parse is the refusal of Parse<Kind>, and else Parsed is its result.
	Parse  []Error
	Parsed json.RawMessage
	// Decode is the error of plain decoding. After one, the rest is empty.
	Decode string
	// Plain and PlainOld are what the decoded objects marshal to. Validate is the verdict on those,
	// and on a creation if the old object cannot be decoded.
	Plain    json.RawMessage
	PlainOld json.RawMessage
	Validate []Error
	// These are what the fields marshal to, if they are zero.
	ZeroSpec, ZeroStatus, ZeroOldStatus json.RawMessage
	// Defaulted is Plain after Default, and Allocations is what Validate costs on that.
	Defaulted   json.RawMessage
	Allocations float64
	WriteBack   WriteBack
	// Spec is the verdict of the spec's own Validate, if SpecJudged.
	Spec       []Error
	SpecJudged bool
}

// Finalizer is what a write-back adds.
const Finalizer = "example.com/held"

// A WriteBack is what a controller sends after it has decoded an object and added its finalizer.
type WriteBack struct {
	// Decode is the error of decoding. After one, the rest is empty.
	Decode   string
	Object   json.RawMessage
	Validate []Error
}

// An Error is a field.Error, whose Message has all but the field.
type Error struct {
	Field   string
	Type    field.ErrorType
	Message string
}

// Errors converts a list.
func Errors(errs field.ErrorList) (list []Error) {
	for _, err := range errs {
		list = append(list, Error{err.Field, err.Type, err.ErrorBody()})
	}
	return list
}

type object[T any] interface {
	*T
	metav1.ObjectMetaAccessor
	DeepCopy() *T
	Default()
	ValidateUpdate(*T) field.ErrorList
}

// Kinds are the answerers by key.
type Kinds map[string]func(Question) Answer

// Of returns the answerer for the kind that has the given parser.
func Of[T any, P object[T]](parse func([]byte) (*T, error)) func(Question) Answer {
	return func(q Question) (a Answer) {
		defer func() {
			if r := recover(); r != nil {
				a.Fault = fmt.Sprintf("%v\n%s", r, debug.Stack())
			}
		}()
		if parsed, err := parse(q.Object); err != nil {
			a.Parse = causes(err)
		} else {
			a.Parsed = must(json.Marshal(parsed))
		}
		if q.Stored != nil {
			a.WriteBack = writeBack[T, P](q.Stored)
		}
		obj, old := new(T), (*T)(nil)
		if before := new(T); q.Old != nil && decode(q.Old, before) == nil {
			old, a.PlainOld, a.ZeroOldStatus = before, must(json.Marshal(before)), zeroField(before, "Status")
		}
		if err := decode(q.Object, obj); err != nil {
			a.Decode = err.Error()
		} else {
			exercise[T, P](obj, old, q.CountAllocations, &a)
		}
		return a
	}
}

func writeBack[T any, P object[T]](stored []byte) WriteBack {
	old := P(new(T))
	if err := kjson.Unmarshal(stored, old); err != nil {
		return WriteBack{Decode: err.Error()}
	}
	obj := P(old.DeepCopy())
	meta := obj.GetObjectMeta()
	meta.SetFinalizers(append(meta.GetFinalizers(), Finalizer))
	return WriteBack{Object: must(json.Marshal(obj)), Validate: Errors(obj.ValidateUpdate(old))}
}

// decode reads an object as the server would hand it out, which has 1 where 1.0 was sent.
func decode[T any](data []byte, obj *T) error {
	if bytes.Contains(data, []byte(".0")) {
		var tree any
		must(0, kjson.Unmarshal(data, &tree))
		data = must(json.Marshal(tree))
	}
	return kjson.Unmarshal(data, obj)
}

func exercise[T any, P object[T]](obj P, old *T, countAllocations bool, a *Answer) {
	a.Plain = must(json.Marshal(obj))
	a.ZeroSpec, a.ZeroStatus = zeroField[T](obj, "Spec"), zeroField[T](obj, "Status")
	a.Validate = Errors(obj.ValidateUpdate(old))
	defaulted := P(obj.DeepCopy())
	if !bytes.Equal(a.Plain, must(json.Marshal(defaulted))) {
		a.Fault = "the deep copy differs"
	}
	defaulted.Default()
	a.Defaulted = must(json.Marshal(defaulted))
	if countAllocations {
		a.Allocations = testing.AllocsPerRun(20, func() { defaulted.ValidateUpdate(nil) })
	}
	if fault := tryMethods[T, P](obj, old, a); fault != "" {
		a.Fault = fault
	}
	scramble(reflect.ValueOf(defaulted))
	if !bytes.Equal(a.Plain, must(json.Marshal(obj))) {
		a.Fault = "Validate, or a change to a deep copy, changed the object"
	}
}

// tryMethods holds the methods that settings add, if they are there, against those of the kind.
func tryMethods[T any, P object[T]](obj P, old *T, a *Answer) (fault string) {
	if equal, has := any(obj).(interface{ Equal(*T) bool }); has {
		if !equal.Equal(obj.DeepCopy()) || equal.Equal(nil) {
			return "Equal does not know a copy from nil"
		}
		if old != nil && equal.Equal(old) != any(old).(interface{ Equal(*T) bool }).Equal(obj) {
			return "Equal depends on the order"
		}
	}
	spec := reflect.ValueOf(obj).Elem().FieldByName("Spec")
	if spec.Kind() != reflect.Struct || spec.IsZero() {
		return ""
	}
	for i := range spec.Addr().NumMethod() {
		if m := spec.Addr().Type().Method(i); strings.HasPrefix(m.Name, "Get") && m.Type.NumIn() == 1 && spec.FieldByName(m.Name[3:]).IsValid() {
			m.Func.Call([]reflect.Value{spec.Addr()})
			m.Func.Call([]reflect.Value{reflect.Zero(spec.Addr().Type())})
		}
	}
	if part, has := spec.Addr().Interface().(interface{ Validate() field.ErrorList }); has && old == nil {
		a.Spec, a.SpecJudged = Errors(part.Validate()), true
	}
	return ""
}

func zeroField[T any](obj *T, name string) json.RawMessage {
	if v := reflect.ValueOf(obj).Elem().FieldByName(name); v.Kind() == reflect.Struct && v.IsZero() {
		return must(json.Marshal(v.Addr().Interface()))
	}
	return nil
}

// scramble clears all the memory that v reaches through exported fields.
func scramble(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			scramble(v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				scramble(v.Field(i))
			}
		}
	case reflect.Slice:
		for i := range v.Len() {
			scramble(v.Index(i))
		}
	case reflect.Map:
		for _, key := range v.MapKeys() {
			scramble(v.MapIndex(key))
		}
		v.Clear()
	default:
	}
	if v.CanSet() {
		v.SetZero()
	}
}

func causes(err error) (list []Error) {
	var refusal *apierrors.StatusError
	if !errors.As(err, &refusal) {
		return []Error{{Message: err.Error()}}
	}
	for _, cause := range refusal.ErrStatus.Details.Causes {
		list = append(list, Error{cause.Field, field.ErrorType(cause.Type), cause.Message})
	}
	return list
}

// Main answers each list of questions on standard input with a list on standard output, in gob.
func Main(kinds Kinds) {
	in, out := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	for {
		var questions []Question
		if err := in.Decode(&questions); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			panic(err)
		}
		answers := make([]Answer, len(questions))
		for i, q := range questions {
			answers[i] = kinds[q.Key](q)
		}
		must(0, out.Encode(answers))
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
