package fileset

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// lock waits until no other run reads or writes the project's outputs. The system releases the lock
// of a process that is killed.
//
// Locking the root folder itself leaves no file behind, and holds across users and containers.
// Windows and NFS cannot lock a folder, so there a file outside the project stands for it.
func lock(root string) (unlock func(), err error) {
	const patience, retry = time.Minute, 5 * time.Millisecond
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()

	held := flock.New(root, flock.SetFlag(os.O_RDONLY))
	if _, err = held.TryLockContext(ctx, retry); err != nil && ctx.Err() == nil {
		sum := sha256.Sum256([]byte(fold(root)))
		held = flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("apigen-%x.lock", sum[:8])), flock.SetPermissions(0o644))
		_, err = held.TryLockContext(ctx, retry)
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("another process has held the lock on %s for a minute; end it and try again", root)
	case err != nil:
		return nil, failure("lock", root, err)
	}
	return func() { _ = held.Unlock() }, nil
}
