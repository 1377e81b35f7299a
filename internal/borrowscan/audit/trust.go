package audit

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrowscan/userconfig"
	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/ignore"
	"github.com/borrowscan/borrowscan/internal/tree"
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
	// ignoreFiles holds what nearest found for each path at which it looked.
	ignoreFiles map[string]*ignoreFile
}

type ignoreFile struct {
	folder   string
	patterns ignore.Patterns
	// above is the next file of the same name on the way to the top.
	above *ignoreFile
}

func (a *Audit) ownRepoOf(absolute string, isDir bool) (*ownRepo, error) {
	if !isDir {
		absolute = filepath.Dir(absolute)
	}
	dir := topOf(absolute)
	if known := a.ownRepos[dir]; known != nil {
		return known, nil
	}
	own := &ownRepo{dir: dir, ignoreFiles: map[string]*ignoreFile{}}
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
	if top, ok := workTreeOf(dir); ok {
		return top
	}
	if here, err := locate(".", true); err == nil && !exists(filepath.Join(dir, repoConfigName)) && holds(here, dir) {
		return here
	}
	return dir
}

// workTreeOf finds the top of a work tree without believing anything in its git directory.
func workTreeOf(dir string) (string, bool) {
	for ; !git.IsWorkTreeTop(dir); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return "", false
		}
	}
	return dir, true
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
		file, err := r.nearest(folderOf(path), name)
		if err != nil {
			return "", fmt.Errorf("reading an ignore file: %w", err)
		}
		// As in git, the file nearest to the path has the last word.
		for ; file != nil; file = file.above {
			if ignored, matched := file.patterns.Judge(path[len(file.folder):], isDir); ignored {
				return "ignored by " + name, nil
			} else if matched {
				return "", nil
			}
		}
	}
	return "", nil
}

// folderOf returns path up to its last "/", or "" at the top.
func folderOf(path string) string { return path[:strings.LastIndexByte(path, '/')+1] }

// nearest returns the ignore file of a name in folder or else above it, or nil.
func (r *ownRepo) nearest(folder, name string) (file *ignoreFile, err error) {
	if file, known := r.ignoreFiles[folder+name]; known {
		return file, nil
	}
	if folder != "" {
		if file, err = r.nearest(folderOf(folder[:len(folder)-1]), name); err != nil {
			return nil, err
		}
	}
	// Like git, pass over an ignore file that is a link or no file at all.
	if info, err := os.Lstat(filepath.Join(r.dir, folder+name)); err == nil && info.Mode().IsRegular() {
		content, err := r.read(folder+name, ignore.MaxSize)
		if err != nil && !errors.Is(err, tree.ErrLink) {
			return nil, err
		}
		file = &ignoreFile{folder, ignore.Parse(content), file}
	}
	r.ignoreFiles[folder+name] = file
	return file, nil
}
