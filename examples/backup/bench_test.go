//go:build unix

package backup

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"syscall"
	"testing"

	"apigen.dev/apigen/out/go/backup/conversion"
	backupv1alpha1 "apigen.dev/apigen/out/go/backup/v1alpha1"
)

// measure reports processor time for each object in the place of the time on the clock, which other
// programs on the machine would stretch.
func measure(b *testing.B, objects int, do func() error) {
	used := func() int64 {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			b.Fatal(err)
		}
		return usage.Utime.Nano() + usage.Stime.Nano()
	}
	start := used()
	for b.Loop() {
		if err := do(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(used()-start)/float64(b.N*objects), "ns/op")
}

func BenchmarkJSONThere(b *testing.B) { plain(b, full(b)) }

func BenchmarkJSONBack(b *testing.B) { plain(b, alpha(b)) }

func plain[T any](b *testing.B, backup *T) {
	measure(b, 1, func() error {
		text, err := json.Marshal(backup)
		if err != nil {
			return err
		}
		return json.Unmarshal(text, new(T))
	})
}

func BenchmarkTypedThere(b *testing.B) { typed(b, conversion.BackupV1ToV1alpha1, full(b)) }

func BenchmarkTypedBack(b *testing.B) { typed(b, conversion.BackupV1alpha1ToV1, alpha(b)) }

func BenchmarkWebhookThere(b *testing.B) { webhook(b, full(b), "v1alpha1") }

func BenchmarkWebhookBack(b *testing.B) { webhook(b, alpha(b), "v1") }

func alpha(b *testing.B) *backupv1alpha1.Backup {
	backup, err := conversion.BackupV1ToV1alpha1(full(b))
	if err != nil {
		b.Fatal(err)
	}
	return backup
}

func typed[In, Out any](b *testing.B, convert func(*In) (*Out, error), in *In) {
	measure(b, 1, func() error {
		_, err := convert(in)
		return err
	})
}

// webhook converts a list, from the bytes of the request to those of the answer.
func webhook(b *testing.B, obj any, to string) {
	const objects = 50
	request := map[string]any{"desiredAPIVersion": "backup.example.com/" + to, "objects": slices.Repeat([]any{obj}, objects)}
	review, err := json.Marshal(map[string]any{"request": request})
	if err != nil {
		b.Fatal(err)
	}
	measure(b, objects, func() error {
		r, err := http.NewRequest(http.MethodPost, "/", bytes.NewReader(review))
		answer := httptest.NewRecorder()
		if conversion.Handler().ServeHTTP(answer, r); !bytes.Contains(answer.Body.Bytes()[:200], []byte(`"Success"`)) {
			b.Fatal(answer.Body)
		}
		return err
	})
}
