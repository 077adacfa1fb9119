package test

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"apigen.dev/apigen/gen"
	backupv1 "apigen.dev/apigen/out/go/backup/v1"
	backupv1alpha1 "apigen.dev/apigen/out/go/backup/v1alpha1"
	monitoringv1 "apigen.dev/apigen/out/go/monitoring/v1"
)

// parsers has each kind's Parse function.
var parsers = map[schema.GroupVersionKind]func([]byte) error{
	backupv1.GroupVersion.WithKind("Backup"):             parser(backupv1.ParseBackup),
	backupv1alpha1.GroupVersion.WithKind("Backup"):       parser(backupv1alpha1.ParseBackup),
	monitoringv1.GroupVersion.WithKind("PrometheusRule"): parser(monitoringv1.ParsePrometheusRule),
}

func parser[T any](parse func([]byte) (T, error)) func([]byte) error {
	return func(data []byte) error {
		_, err := parse(data)
		return err
	}
}

// testVerdicts has the server, Parse<Kind>, Validate and apigen itself judge each example manifest,
// or each one in the folder APIGEN_MANIFESTS. A manifest must be accepted unless its first line is
// "# refused at PATH".
func (c *cluster) testVerdicts(t *testing.T) {
	pattern := filepath.Join(root, "examples/*/manifests/*/*.yaml")
	if dir := os.Getenv("APIGEN_MANIFESTS"); dir != "" {
		pattern = filepath.Join(dir, "*.yaml")
	}
	files, err := filepath.Glob(pattern)
	must(t, err)
	judged := 0
	for _, file := range files {
		for _, document := range documents(t, file) {
			object := &unstructured.Unstructured{}
			must(t, utilyaml.Unmarshal(document, &object.Object))
			if !c.Scheme().IsGroupRegistered(object.GroupVersionKind().Group) {
				continue
			}
			if parsers[object.GroupVersionKind()] == nil {
				t.Logf("%s: %v is not among the examples", file, object.GroupVersionKind())
				continue
			}
			judged++
			t.Run(filepath.Base(file), func(t *testing.T) { c.testVerdict(t, document, object) })
		}
	}
	if judged == 0 {
		t.Fatalf("no manifest of the example kinds matches %s", pattern)
	}
}

var refusedAt = regexp.MustCompile(`^# refused at (\S+)`)

func (c *cluster) testVerdict(t *testing.T, document []byte, object *unstructured.Unstructured) {
	var want []string
	if match := refusedAt.FindSubmatch(document); match != nil {
		want = []string{string(match[1])}
	}
	object.SetNamespace(namespace)
	serverErr := c.Create(t.Context(), object.DeepCopy(), client.DryRunAll)
	verdicts := map[string][]string{
		"the server":      refusedPaths(t, serverErr),
		"Parse":           refusedPaths(t, parsers[object.GroupVersionKind()](document)),
		"apigen validate": apigenPaths(t, document),
	}
	// Validate cannot see what the Go type has no place for, such as a misspelt field.
	typed, err := c.Scheme().New(object.GroupVersionKind())
	must(t, err)
	if yaml.UnmarshalStrict(document, typed) == nil {
		verdicts["Validate"] = errorPaths(typed.(interface{ Validate() field.ErrorList }).Validate())
	}
	for judge, got := range verdicts {
		if !slices.Equal(got, want) {
			t.Errorf("%s refuses %q, want %q\nthe server says: %v", judge, got, want, serverErr)
		}
	}
}

func documents(t *testing.T, file string) (all [][]byte) {
	data, err := os.ReadFile(file)
	must(t, err)
	reader := utilyaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(data)))
	for {
		document, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return all
		}
		must(t, err)
		all = append(all, document)
	}
}

func apigenPaths(t *testing.T, document []byte) (paths []string) {
	tally, findings, err := gen.Validate(root, gen.ValidateOptions{Paths: []string{"-"}, Stdin: bytes.NewReader(document)})
	must(t, err)
	if tally.Valid+tally.Invalid != 1 {
		t.Fatalf("apigen judged %+v, want one object: %v", tally, findings)
	}
	for _, finding := range findings {
		if finding.Severity == gen.Error {
			paths = append(paths, finding.Field)
		}
	}
	return outermost(paths)
}

// The server names the field only in its message for an unknown field and for a union.
var pathInMessage = regexp.MustCompile(`unknown field "([^"]+)"|"([^"]+)" must validate`)

// refusedPaths returns the fields that an error of the server or of Parse<Kind> blames.
func refusedPaths(t *testing.T, err error) (paths []string) {
	t.Helper()
	if err == nil {
		return nil
	}
	for _, match := range pathInMessage.FindAllStringSubmatch(err.Error(), -1) {
		paths = append(paths, match[1]+match[2])
	}
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok && apierrors.IsInvalid(err) {
		for _, cause := range status.Status().Details.Causes {
			if cause.Field != "" && cause.Field != "<nil>" {
				paths = append(paths, cause.Field)
			}
		}
	}
	if paths == nil {
		t.Fatalf("an error without a field: %v", err)
	}
	return outermost(paths)
}

func errorPaths(errs field.ErrorList) (paths []string) {
	for _, err := range errs {
		paths = append(paths, err.Field)
	}
	return outermost(paths)
}

// outermost sorts paths, and drops those within another. For a union the server also gives the
// errors of the branch that came closest.
func outermost(paths []string) (kept []string) {
	for _, path := range slices.Sorted(slices.Values(paths)) {
		if !slices.ContainsFunc(kept, func(outer string) bool { return strings.HasPrefix(path+".", outer+".") }) {
			kept = append(kept, path)
		}
	}
	return kept
}
