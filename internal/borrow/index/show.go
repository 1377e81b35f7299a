package index

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/prose"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/scanner"
)

// maxShown is about how many bytes of text one call of Show returns.
const maxShown = 16 << 10

// ErrWithheld is the cause when the marker of a cleared mirror keeps one file back.
var ErrWithheld = errors.New("the gate withholds this file")

var errNoSuchFile = errors.New("this source has no such file of prose; give the path as a search prints it")

// Place is some lines of one file of a source. An end that is 0 is open.
type Place struct {
	Tag, Path          string
	StartLine, EndLine int
}

// Show quotes a place, under the same rules as Search. It needs no index. For a
// mirror that is not cleared, its error is a LeftOut.
func Show(cfg *config.Config, scope Scope, at Place) (Answer, error) {
	o, err := scope.find(cfg, at.Tag)
	if err != nil {
		return Answer{}, err
	}
	var marker *quarantine.Marker
	if o.remote != nil {
		if marker, err = Check(cfg, *o.remote, scope.Scanner.Rules().Digest()); err != nil {
			return Answer{}, LeftOut{*o.remote, err}
		}
	}
	name, content, err := readServable(cfg, o, marker, path.Clean(at.Path))
	var part prose.Section
	var answer Answer
	if err == nil {
		part, answer, err = cut(document(marker, name, content), at)
	}
	switch {
	case errors.Is(err, errChanged):
		return Answer{}, LeftOut{*o.remote, err}
	case err != nil:
		return Answer{}, fmt.Errorf("%q: %w", quote.Datamark(quote.Excerpt(at.Path)), err)
	case part.EndLine == 0:
	case o.root != nil:
		answer.Quotations = append(answer.Quotations, ownQuotation(*o.root, name, part))
	default:
		q, _ := borrowed{part, *o.remote, marker, name}.quote(scope.Scanner)
		answer.Quotations = append(answer.Quotations, q)
	}
	return answer, nil
}

// readServable returns a file's exact name and its content, if a search may quote it.
func readServable(cfg *config.Config, o owner, marker *quarantine.Marker, given string) (name string, content []byte, err error) {
	if o.root != nil {
		name, content, err = readNote(cfg, *o.root, given)
	} else {
		name, content, err = readCleared(cfg.MirrorDir(*o.remote), marker, given)
	}
	switch {
	case err != nil:
	case len(content) > MaxFileSize:
		err = fmt.Errorf("it is larger than %d MiB", MaxFileSize>>20)
	case !isText(name, content):
		err = errNotText
	}
	return name, content, err
}

var (
	errNotText = errors.New("it is not text")
	errChanged = &quarantine.NotClearedError{Cause: quarantine.Stale, Detail: "the file has changed since the scan"}
)

func readCleared(dir string, marker *quarantine.Marker, given string) (string, []byte, error) {
	f, known := marker.File(given)
	// An agent has only the printed form of a path, which may be datamarked or spell a character out.
	for i := 0; !known && i < len(marker.Files); i++ {
		f = marker.Files[i]
		known = given == quotation.Delimit.Path(f.Path) || given == quotation.Datamark.Path(f.Path)
	}
	switch {
	case !known:
		return "", nil, errNoSuchFile
	case f.Status == quarantine.FileSkipped:
		return "", nil, errNotText
	case !marker.Clears(f.Path, f.SHA256):
		return "", nil, ErrWithheld
	}
	content, err := readBelow(dir, f.Path)
	if err != nil || quarantine.Hash(content) != f.SHA256 {
		return "", nil, errChanged
	}
	return f.Path, content, nil
}

// readNote reads only what listNotes would list.
func readNote(cfg *config.Config, root config.Root, given string) (string, []byte, error) {
	for _, name := range []string{given, strings.ReplaceAll(given, "·", " ")} {
		inDependency := slices.ContainsFunc(strings.Split(path.Dir(strings.ToLower(name)), "/"), isNotOwnWriting)
		isBelowRoot := filepath.IsLocal(name) && filepath.ToSlash(name) == name
		if !isBelowRoot || !prose.IsNote(name) || inDependency || !isOwn(cfg, root, name) {
			continue
		}
		if content, err := readBelow(root.Path, name); !errors.Is(err, fs.ErrNotExist) {
			return name, content, err
		}
	}
	return "", nil, errNoSuchFile
}

func readBelow(dir, name string) ([]byte, error) {
	folder, err := tree.Open(dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	return folder.ReadFile(name, scanner.MaxFileSize)
}

// cut returns as many of the wanted lines as one answer holds, and an answer that says what is left.
func cut(d *prose.Document, at Place) (part prose.Section, answer Answer, err error) {
	start, end := cmp.Or(at.StartLine, 1), min(cmp.Or(at.EndLine, d.Lines()), d.Lines())
	switch {
	case start < 1 || at.EndLine != 0 && at.EndLine < start:
		return part, answer, errors.New("lines count from 1, and the end cannot lie before the start")
	case d.Lines() == 0 && start == 1:
		answer.note("the file is empty")
		return part, answer, nil
	case start > d.Lines():
		return part, answer, fmt.Errorf("it ends at line %d", d.Lines())
	}
	part = prose.Section{StartLine: start, EndLine: d.Fit(start, end, maxShown)}
	if part.Text = d.Text(start, part.EndLine); part.EndLine == start && len(part.Text) > maxShown {
		part.Text = strings.ToValidUTF8(part.Text[:maxShown], "")
		answer.note("line %d is longer than one answer, and was cut; a search shows its other parts", start)
	}
	if part.EndLine < end {
		answer.NextLine = part.EndLine + 1
		answer.note("this answer ends at line %d of %d; go on from line %d", part.EndLine, d.Lines(), answer.NextLine)
	}
	return part, answer, nil
}
