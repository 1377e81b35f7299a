package index

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
)

// openToRead is Open for a process that may have no right to write, as in an
// agent's sandbox. An update that was killed leaves a journal, which must be played
// back before the file can be read. Where that is not allowed, it is done to a copy.
func openToRead(ctx context.Context, cfg *config.Config, private bool) (*Store, error) {
	store, err := Open(ctx, cfg, private)
	if err == nil || !forbidsPlayback(err) {
		return store, err
	}
	store = &Store{Private: private, path: storePath(cfg, private)}
	if _, statErr := os.Stat(store.path + journalSuffix); statErr != nil {
		return nil, err
	}
	if err := store.connectToCopy(ctx); err != nil {
		_ = os.RemoveAll(store.scratch)
		// An update may have played the journal back meanwhile.
		if mended, again := Open(ctx, cfg, private); again == nil {
			return mended, nil
		}
		// The cause is not wrapped: a missing scratch folder is not a missing index.
		return nil, fmt.Errorf("%s: an update was interrupted, and this process may neither repair the file nor copy it (%s); run 'borrow index' where it may write", store.path, err.Error())
	}
	return store, nil
}

func (s *Store) connectToCopy(ctx context.Context) error {
	before, err := os.Stat(s.path + journalSuffix)
	if err != nil {
		return err
	}
	// Only its owner can open a temporary folder, so a private index stays private.
	if s.scratch, err = os.MkdirTemp("", "borrow-index-"); err != nil {
		return err
	}
	copied := filepath.Join(s.scratch, filepath.Base(s.path))
	if err := errors.Join(copyFile(copied+journalSuffix, s.path+journalSuffix), copyFile(copied, s.path)); err != nil {
		return err
	}
	if after, err := os.Stat(s.path + journalSuffix); err != nil || !after.ModTime().Equal(before.ModTime()) {
		return errors.New("it changed while it was copied")
	}
	return s.connect(ctx, copied)
}

func copyFile(to, from string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
