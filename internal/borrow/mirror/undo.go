package mirror

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/borrowscan/borrowscan/internal/git"
)

// earlierState is a clone's git directory before an update, so that a failed download leaves nothing behind.
type earlierState struct {
	repo    *git.Repo
	objects objectFiles
	files   []earlierFile
}

type earlierFile struct {
	name    string
	content []byte
	err     error
}

func remember(repo *git.Repo) earlierState {
	state := earlierState{repo: repo, objects: listObjects(repo)}
	// The record comes last: it says that the rest is in order.
	for _, name := range []string{"shallow", "FETCH_HEAD", "info/sparse-checkout", "info/attributes", "config", "config.worktree", recordName} {
		file := earlierFile{name: filepath.Join(repo.GitDir, name)}
		file.content, file.err = os.ReadFile(file.name)
		state.files = append(state.files, file)
	}
	return state
}

func (s earlierState) restore(ctx context.Context) error {
	// If this fails the clone is damaged, and the next update replaces it.
	_, _ = offline(s.repo.Root).Run(context.WithoutCancel(ctx), "update-ref", "-d", fetchedRef)
	for name := range listObjects(s.repo) {
		if _, old := s.objects[name]; !old {
			if err := os.RemoveAll(name); err != nil {
				return err
			}
		}
	}
	for _, file := range s.files {
		err := file.err
		if errors.Is(err, fs.ErrNotExist) {
			err = os.RemoveAll(file.name)
		} else if err == nil {
			err = replaceFile(file.name, file.content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
