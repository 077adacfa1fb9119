package backup

import (
	"encoding/json"
	"strings"
	"testing"

	backupv1 "apigen.dev/apigen/out/go/backup/v1"
)

// Parse has a fast path for plain JSON, which a byte order mark avoids. Both paths must give the same.
func FuzzParseJSON(f *testing.F) {
	backup := full(f)
	backup.Spec.AgentConfig = nil // untyped JSON never takes the fast path
	seed, err := json.Marshal(backup)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(seed))
	for _, member := range []string{
		`"gzip":true`, `"gzip":null`, `"Gzip":true`, `"gzip":1,"gzip":true`, `"\u0067zip":true`, `"verify":""`,
		`"workers":1.0`, `"workers":17`, `"bandwidth":"1024Mi"`, `"bandwidth":"1e99999999"`, `"tags":{"a":"\ud800"}`,
	} {
		f.Add(`{"apiVersion":"backup.example.com/v1", "kind":"Backup", "metadata":{"name":"a"},
			"spec":{"volume":"a","store":{"disk":{"path":"/"}},"interval":"1h","agent":"1.2.3",` + member + `}}`)
	}
	f.Add(strings.Replace(string(seed), `"spec":`, `"status":{},"spec":`, 1))
	f.Fuzz(func(t *testing.T, text string) {
		fast, fastErr := backupv1.ParseBackup([]byte(text))
		if !json.Valid([]byte(text)) {
			return
		}
		slow, slowErr := backupv1.ParseBackup([]byte("\uFEFF" + text))
		if (fastErr == nil) != (slowErr == nil) || !fast.Equal(slow) {
			t.Errorf("got %+v, %v\nwant %+v, %v", fast, fastErr, slow, slowErr)
		}
	})
}
