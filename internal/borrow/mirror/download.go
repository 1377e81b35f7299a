package mirror

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/git"
)

// fetchedRef is one fixed name, because a branch "a" and a later "a/b" could not both be stored.
const fetchedRef = "refs/borrow/fetched"

const (
	// blockSize is the least that a file or a folder takes of a disk.
	blockSize = 4096
	// bytesPerPath is how much of a path counts as one, since git holds them all in memory.
	bytesPerPath = 256
)

// download brings into a clone all that a checkout will need, and measures it before
// any file is written: a few small objects can stand for more than a disk holds.
type download struct {
	cloner
	repo *git.Repo
	// before is what the clone stored when the download began.
	before objectFiles
}

func (c cloner) download(repo *git.Repo) download { return download{c, repo, listObjects(repo)} }

// commit fetches the target into fetchedRef.
func (d download) commit(ctx context.Context, how economy) error {
	args := []string{"--refmap="}
	if how.blobless {
		args = append(args, "--filter=blob:none")
	}
	if how.shallow {
		args = append(args, "--depth=1")
	}
	return d.fetch(ctx, d.network.runner(d.repo.Root, d.remote), append(args, "origin", "+"+d.target.ref+":"+fetchedRef))
}

// files fetches those of a revision's files that the mirror's patterns select.
func (d download) files(ctx context.Context, revision string) error {
	sizes, err := d.blobSizes(ctx)
	if err != nil {
		return err
	}
	if err := d.checkPaths(ctx, revision); err != nil {
		return err
	}
	selected, consulted, err := d.selectFiles(ctx, revision)
	if err != nil {
		return err
	}
	// What is known already may be too much.
	missing, err := d.checkSizes(selected, sizes)
	for _, id := range consulted {
		if _, present := sizes[id]; !present {
			missing = append(missing, id)
		}
	}
	if err != nil || len(missing) == 0 {
		return err
	}
	// This is the request that a checkout would make by itself.
	r := d.network.runner(d.repo.Root, d.remote)
	r.Config, r.Stdin = append(r.Config, "fetch.negotiationAlgorithm=noop"), strings.NewReader(strings.Join(missing, "\n")+"\n")
	if err := d.fetch(ctx, r, []string{"--filter=blob:none", "--no-write-fetch-head", "--stdin", "origin"}); err != nil {
		return err
	}
	if sizes, err = d.blobSizes(ctx); err != nil {
		return err
	}
	if missing, err = d.checkSizes(selected, sizes); len(missing) > 0 {
		return errors.New("the remote did not send all the files that were asked for")
	}
	return err
}

// blobSizes returns the size of each blob that the clone holds.
func (d download) blobSizes(ctx context.Context) (map[string]config.Size, error) {
	sizes := map[string]config.Size{}
	// Git could not even list the paths of larger trees without holding them in memory.
	roomForTrees := config.Size(max(d.limits.Paths, config.DefaultLimits.Paths)) * bytesPerPath
	err := offline(d.repo.Root).EachRecord(ctx, '\n', func(line string) error {
		id, rest, _ := strings.Cut(line, " ")
		kind, number, _ := strings.Cut(rest, " ")
		size, _ := strconv.ParseInt(number, 10, 64)
		switch kind {
		case "blob":
			sizes[id] = config.Size(size)
		case "tree":
			if roomForTrees -= config.Size(size); roomForTrees < 0 {
				return d.tooManyPaths()
			}
		}
		return nil
	}, "cat-file", "--batch-all-objects", "--unordered", "--batch-check")
	return sizes, err
}

func (d download) checkPaths(ctx context.Context, revision string) error {
	count := 0
	return offline(d.repo.Root).EachRecord(ctx, 0, func(name string) error {
		if count += 1 + len(name)/bytesPerPath; count > d.limits.Paths {
			return d.tooManyPaths()
		}
		return nil
	}, "ls-tree", "-r", "-t", "-z", "--name-only", revision+"^{commit}")
}

func (d download) tooManyPaths() error {
	return &config.LimitError{Name: "paths", Value: strconv.Itoa(d.limits.Paths), Cause: "its commit has too many files and folders"}
}

// selectFiles has git apply the patterns, in an index and an empty work tree of their own.
// It also returns the blobs that a checkout reads whether or not they are selected.
func (d download) selectFiles(ctx context.Context, revision string) (selected []git.File, consulted []string, err error) {
	scratch := d.folder.scratch("select-" + d.remote.Tag)
	defer os.RemoveAll(scratch)
	r := offline(d.repo.Root)
	r.Dir, r.Config = filepath.Join(scratch, "empty"), []string{"core.splitIndex=false"}
	r.Env = append(r.Env, "GIT_WORK_TREE="+r.Dir, "GIT_INDEX_FILE="+filepath.Join(scratch, "index"))
	if err := os.MkdirAll(r.Dir, 0o700); err != nil {
		return nil, nil, err
	}
	for _, args := range [][]string{{"read-tree", revision}, {"sparse-checkout", "reapply"}} {
		if _, err := r.Run(ctx, args...); err != nil {
			return nil, nil, err
		}
	}
	err = r.EachRecord(ctx, 0, func(record string) error {
		about, name, _ := strings.Cut(record, "\t")
		const kept, submodule = "H", "160000"
		switch fields := strings.Fields(about); {
		case len(fields) != 4 || fields[1] == submodule:
		case fields[0] == kept:
			selected = append(selected, git.File{Path: name, ID: fields[2]})
		case path.Base(name) == ".gitattributes" || name == ".gitmodules":
			consulted = append(consulted, fields[2])
		}
		return nil
	}, "ls-files", "-t", "--stage", "-z")
	return selected, consulted, err
}

// checkSizes adds up what the files would take on disk, and returns the blobs whose size is not known.
func (d download) checkSizes(files []git.File, sizes map[string]config.Size) (missing []string, err error) {
	var total config.Size
	unknown, folders := map[string]bool{}, map[string]bool{".": true}
	for _, file := range files {
		size, known := sizes[file.ID]
		if !known {
			unknown[file.ID] = true
		}
		if size > d.limits.File {
			return nil, d.fileTooLarge(quotation.Datamark.Path(file.Path))
		}
		total += max(1, (size+blockSize-1)/blockSize) * blockSize
		for folder := path.Dir(file.Path); !folders[folder]; folder = path.Dir(folder) {
			folders[folder], total = true, total+blockSize
		}
		if total > d.limits.Mirror {
			return nil, d.mirrorTooLarge()
		}
	}
	return slices.Sorted(maps.Keys(unknown)), nil
}

func (d download) fileTooLarge(name string) error {
	return &config.LimitError{Name: "file", Value: d.limits.File.String(), Cause: fmt.Sprintf("%s is too large", name)}
}

func (d download) mirrorTooLarge() error {
	return &config.LimitError{Name: "mirror", Value: d.limits.Mirror.String(), Cause: "its files are too large together"}
}
