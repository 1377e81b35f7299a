package evidence

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/tree"
	"github.com/borrowscan/borrowscan/scanner"
)

// File is a name that a listing shows. Path is a stranger's text, unescaped.
type File struct {
	Path string
	Role scanner.Role
}

// Files returns the names in the snapshot, for our own code to choose from. It
// shows an agent nothing, so it is neither budgeted nor logged.
func (r *Reader) Files() []File {
	files := make([]File, len(r.snapshot.files))
	for i, f := range r.snapshot.files {
		files[i] = File{f.Path, r.role(f.Path)}
	}
	return files
}

// List quotes the names under a path, one a line with size and role, and pages
// through them as Read does through a file.
func (r *Reader) List(under string, start, end int) (Answer, error) {
	return r.do(Request{Call: "list", Path: under, StartLine: start, EndLine: end}, func(c *call) error {
		files, err := r.under(under)
		if err != nil {
			return err
		}
		var lines []string
		for _, f := range files {
			if r.nameMayBeShown(f) {
				lines = append(lines, fmt.Sprintf("%s\t%s", quote.Line(f.Path), r.describe(f)))
			}
		}
		if hidden := len(files) - len(lines); hidden > 0 {
			c.note("Files left out, because their names are blocked or a marker does not clear them: %d.", hidden)
		}
		if len(lines) == 0 {
			c.note("There is no file to list.")
			return nil
		}
		return r.citeListing(c, under, lines, cmp.Or(start, 1), min(cmp.Or(end, len(lines)), len(lines)))
	})
}

// under is snapshot.below, with an error for a path that holds nothing.
func (r *Reader) under(name string) ([]*file, error) {
	files := r.snapshot.below(name)
	if len(files) == 0 && path.Clean(name) != "." {
		_, err := r.snapshot.find(name)
		return nil, err
	}
	return files, nil
}

// IsFolder reports whether the snapshot holds files under a path.
func (r *Reader) IsFolder(name string) bool {
	files := r.snapshot.below(name)
	return path.Clean(name) == "." || len(files) > 0 && files[0].Path != path.Clean(name)
}

func (r *Reader) nameMayBeShown(f *file) bool {
	return r.gates.check(f) == nil && !r.nameIsBlocked(f.Path)
}

func (r *Reader) describe(f *file) string {
	switch {
	case f.Kind == tree.Link:
		return "symbolic link, not followed"
	case f.Kind != tree.File || f.Err != nil:
		return "cannot be read"
	case f.size > scanner.MaxFileSize:
		return "too large to scan"
	}
	return fmt.Sprintf("%d bytes\t%s", f.size, uses[r.role(f.Path)].Name)
}

// citeListing adds as many of a listing's lines start to last as the budget holds.
func (r *Reader) citeListing(c *call, under string, lines []string, start, last int) error {
	if start < 1 || start > last {
		return fmt.Errorf("refused: the listing has the lines 1 to %d", len(lines))
	}
	end := start - 1
	for end < last && c.spend(len(lines[end])+1) {
		end++
	}
	if end < start {
		return ErrBudget
	}
	c.Quotations = append(c.Quotations, quotation.Quotation{
		Snapshot: r.Hash(), Path: path.Clean(under) + "/", StartLine: start, EndLine: end,
		Text: strings.Join(lines[start-1:end], "\n"), Role: &listingRole,
	})
	if end < last {
		c.NextLine = end + 1
		c.note("The byte budget ends this answer at line %d of %d. Go on from line %d.", end, len(lines), c.NextLine)
	}
	return nil
}
