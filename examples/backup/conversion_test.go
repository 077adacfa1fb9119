// Package backup tests and measures the generated conversions of the example.
package backup

import (
	"os"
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
