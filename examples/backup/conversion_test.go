// Package backup tests and measures the generated conversions of the example.
package backup

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"os"
	"strings"
	"testing"

	"apigen.dev/apigen/out/go/backup/conversion"
	backupv1 "apigen.dev/apigen/out/go/backup/v1"
)

func full(t testing.TB) *backupv1.Backup {
	text, err := os.ReadFile("manifests/valid/full.yaml")
	if err != nil {
		t.Fatal(err)
	}
	backup, err := backupv1.ParseBackup(text)
	if err != nil {
		t.Fatal(err)
	}
	return backup
}

func TestLaws(t *testing.T) { conversion.CheckLaws(t, full(t)) }

// Any client can write an annotation. None may fail a conversion, make the object invalid, or change what
// the client has written.
func FuzzAnnotations(f *testing.F) {
	const prefix = "conversion.apigen.dev/"
	alpha, err := conversion.BackupV1ToV1alpha1(full(f))
	if err != nil {
		f.Fatal(err)
	}
	for key, text := range alpha.Annotations {
		f.Add(strings.TrimPrefix(key, prefix), text, false)
	}
	for key, text := range map[string]string{
		"2.v1.spec.workers":         "17",
		"2.v1.spec.timeout":         `"999h"`,
		"2.v1.spec.bandwidth":       `"1e99999999"`,
		"2.v1.spec.interval":        `{"absent":true}`,
		"2.v1.spec.store.disk.path": `"/both"`,
		"2.v1.spec.hooks":           `{"ids":["a",1]}`,
		"2.v1.spec.exclude._a":      `{"value":"/a","rank":1}`,
		"2.v0.spec":                 `{"value":{"policy":"Allow"},"basis":"-"}`,
		"2.v1.spec.gzip":            "true,false",
		"2-0":                       `{"path":["v1","spec","tags","a/b"],"value":"c"}`,
		"2-packed":                  packed(`{"` + prefix + `2.v1.spec.workers":"2"}`),
		"v1":                        `{"format":1,"fields":{"spec":{"fields":{"workers":{"value":2},"hooks":{"items":[{"id":"a","index":-1}],"length":1}}}}}`,
	} {
		f.Add(key, text, false)
		f.Add(key, text, true)
	}
	f.Fuzz(func(t *testing.T, key, text string, alone bool) {
		in := alpha.DeepCopy()
		if alone {
			clear(in.Annotations)
		}
		in.Annotations[prefix+key] = text[:min(len(text), 1<<15)]
		out, err := conversion.BackupV1alpha1ToV1(in)
		if err != nil {
			t.Fatal(err)
		}
		if errs := out.Validate(); errs != nil {
			t.Error(errs)
		}
		if back, err := conversion.BackupV1ToV1alpha1(out); err != nil || !back.Spec.Equal(&alpha.Spec) {
			t.Errorf("the object came back as %+v, %v", back, err)
		}
	})
}

func packed(text string) string {
	var out bytes.Buffer
	zip := gzip.NewWriter(&out)
	_, _ = zip.Write([]byte(text)) // a buffer does not fail
	_ = zip.Close()
	return base64.StdEncoding.EncodeToString(out.Bytes())
}
