package audit

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ignore"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/internal/userconfig"
	"github.com/borrowscan/borrowscan/scanner"
)

const repoConfigName = ".borrowscan.yaml"

// ignoreNames are the ignore files, the stronger first.
var ignoreNames = [...]string{".borrowscanignore", ".gitignore"}

// ownRepo is a tree that the operator lets steer the scan, with --trust-repo.
type ownRepo struct {
	dir     string
	scanner *scanner.Scanner
	exclude ignore.Patterns
	// ignoreFiles holds each file that was looked for, by path.
	ignoreFiles map[string]ignore.Patterns
}

func (a *Audit) ownRepoOf(absolute string, isDir bool) (*ownRepo, error) {
	if !isDir {
		absolute = filepath.Dir(absolute)
	}
	dir := topOf(absolute)
	if known := a.ownRepos[dir]; known != nil {
		return known, nil
	}
	own := &ownRepo{dir: dir, ignoreFiles: map[string]ignore.Patterns{}}
	content, err := own.read(repoConfigName, userconfig.MaxSize)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, repoConfigName)
	config, err := userconfig.Parse(path, content)
	if err != nil {
		return nil, err
	}
	if own.exclude, err = ignore.New(config.Exclude); err != nil {
		return nil, tree.PathError(path, err)
	}
	if own.scanner, err = a.newScanner(a.options.Config.Merge(config)); err != nil {
		return nil, err
	}
	a.ownRepos[dir] = own
	return own, nil
}

// topOf returns the top of the work tree that holds dir. Outside git it is dir
// if that has a config, or else the working directory if that holds dir.
func topOf(dir string) string {
	for above := dir; ; above = filepath.Dir(above) {
		if exists(filepath.Join(above, ".git")) {
			return above
		}
		if above == filepath.Dir(above) {
			break
		}
	}
	if here, err := locate(".", true); err == nil && !exists(filepath.Join(dir, repoConfigName)) {
		if _, holds := relative(here, dir); holds {
			return here
		}
	}
	return dir
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// read returns a settings file, or nothing if there is none.
func (r *ownRepo) read(name string, limit int) ([]byte, error) {
	root, err := tree.Open(r.dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	content, err := root.ReadFile(name, limit)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return content, userconfig.CheckSize(filepath.Join(r.dir, name), content, limit)
}

// whyNot returns why the repository leaves out a path, or "". The folders above it have been judged.
func (r *ownRepo) whyNot(path string, isDir bool) (string, error) {
	if ignored, _ := r.exclude.Judge(path, isDir); ignored {
		return "excluded by " + repoConfigName, nil
	}
	for _, name := range ignoreNames {
		// As in git, the file nearest to the path has the last word.
		for end := len(path); end >= 0; {
			end = strings.LastIndexByte(path[:end], '/')
			patterns, err := r.patterns(path[:end+1] + name)
			if err != nil {
				return "", err
			}
			if ignored, matched := patterns.Judge(path[end+1:], isDir); ignored {
				return "ignored by " + name, nil
			} else if matched {
				return "", nil
			}
		}
	}
	return "", nil
}

func (r *ownRepo) patterns(file string) (ignore.Patterns, error) {
	patterns, known := r.ignoreFiles[file]
	if known {
		return patterns, nil
	}
	// Like git, pass over an ignore file that is a link or no file at all.
	if info, err := os.Lstat(filepath.Join(r.dir, file)); err == nil && info.Mode().IsRegular() {
		content, err := r.read(file, ignore.MaxSize)
		if err != nil && !errors.Is(err, tree.ErrLink) {
			return patterns, fmt.Errorf("reading an ignore file: %w", err)
		}
		patterns = ignore.Parse(content)
	}
	r.ignoreFiles[file] = patterns
	return patterns, nil
}
