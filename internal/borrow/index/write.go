package index

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/prose"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/internal/withhold"
	"github.com/borrowscan/borrowscan/scanner"
)

// batchSize is how many bytes of text go into one transaction. It fits the page
// cache, so a search waits only for the commit, and a kill loses little work.
const batchSize = 6 << 20

// MaxFileSize is the most bytes of a file that is indexed. It bounds the memory that cutting one takes.
const MaxFileSize = 16 << 20

// file is a document to index. Its version is the hash that its bytes must have,
// followed in a mirror by whatever clearedVersion adds.
type file struct{ path, version string }

func (f file) hash() string {
	hash, _, _ := strings.Cut(f.version, " ")
	return hash
}

// contents is all that one source should hold.
type contents struct {
	key, stamp string
	// tag is searched like a folder above every path, so that a question can name a repository.
	tag   string
	files []file
	// read returns a file's bytes, or false if they no longer have its hash.
	read func(file) ([]byte, bool)
	// marker says what to withhold. A root has none.
	marker *quarantine.Marker
	// maxSections bounds one file.
	maxSections int
}

// document is what may be served of a file's content.
func document(marker *quarantine.Marker, path string, content []byte) *prose.Document {
	if marker == nil {
		return prose.Read(path, content, nil)
	}
	return prose.Read(path, content, withhold.Marked(marker, path, content))
}

// isText is false for an archive or a PDF too, whose findings lie in what it holds and not in its lines.
func isText(path string, content []byte) bool {
	return textenc.IsText(content) && !scanner.IsContainer(path, content)
}

// Change counts the files that an update touched.
type Change struct {
	Indexed, Removed int
	// TooLarge are the raw paths of new files that exceed MaxFileSize.
	TooLarge []string
}

func digestOf(files []file) string {
	digest := sha256.New()
	for _, f := range files {
		fmt.Fprintf(digest, "%s\x00%s\x00", f.path, f.version)
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}

// replace makes a source hold exactly the given contents, and reads only the
// files whose version is new. Each file is replaced whole or not at all.
func (s *Store) replace(ctx context.Context, want contents) (Change, source, error) {
	b := batch{db: s.DB}
	defer b.abandon()
	row := source{digest: digestOf(want.files), stamp: want.stamp}
	if err := b.begin(ctx); err != nil {
		return Change{}, row, err
	}
	err := b.tx.QueryRowContext(ctx, `INSERT INTO sources (key) VALUES (?)
		ON CONFLICT (key) DO UPDATE SET digest = '', stamp = '' RETURNING id`, want.key).Scan(&row.id)
	if err != nil {
		return Change{}, row, err
	}
	missing, removed, err := b.dropOthers(ctx, row.id, want.files)
	change := Change{Removed: removed}
	for i := 0; err == nil && i < len(missing); i++ {
		f := missing[i]
		content, ok := want.read(f)
		var sections []prose.Searchable
		switch {
		case !ok:
			row.digest, row.stamp, f.version = "", "", ""
		case len(content) > MaxFileSize:
			change.TooLarge = append(change.TooLarge, f.path)
		case isText(f.path, content):
			sections = document(want.marker, f.path, content).Sections()
			change.Indexed++
		}
		if len(sections) > want.maxSections {
			cause := quotation.Datamark.Path(f.path) + " has " + strconv.Itoa(len(sections)) + " sections"
			return Change{}, row, &config.LimitError{Name: "sections", Value: strconv.Itoa(want.maxSections), Cause: cause}
		}
		err = b.put(ctx, row.id, want.tag, f, sections)
	}
	if err == nil {
		_, err = b.tx.ExecContext(ctx, "UPDATE sources SET digest = ?, stamp = ? WHERE id = ?", row.digest, row.stamp, row.id)
	}
	if err == nil {
		err = b.tx.Commit()
	}
	return change, row, err
}

// batch is a transaction that commits and begins again when it has grown large.
type batch struct {
	db                   *sql.DB
	tx                   *sql.Tx
	addSection, addTerms *sql.Stmt
	size                 int
}

func (b *batch) begin(ctx context.Context) (err error) {
	b.size = 0
	if b.tx, err = b.db.BeginTx(ctx, nil); err != nil {
		return err
	}
	b.addSection, err = b.tx.PrepareContext(ctx, "INSERT INTO passages (file, start_line, end_line, heading_lines, heading, text) VALUES (?, ?, ?, ?, ?, ?)")
	if err == nil {
		b.addTerms, err = b.tx.PrepareContext(ctx, "INSERT INTO terms (rowid, path, heading, text) VALUES (?, ?, ?, ?)")
	}
	return err
}

func (b *batch) abandon() {
	if b.tx != nil {
		_ = b.tx.Rollback()
	}
}

// dropOthers deletes the stored files whose paths are not wanted, and counts them.
// It returns the wanted ones that are missing or in another version.
func (b *batch) dropOthers(ctx context.Context, sourceID int64, wanted []file) (missing []file, removed int, err error) {
	stored, err := b.storedVersions(ctx, sourceID)
	if err != nil {
		return nil, 0, err
	}
	for _, f := range wanted {
		if stored[f.path] != f.version {
			missing = append(missing, f)
		}
		delete(stored, f.path)
	}
	for path := range stored {
		if _, err := b.tx.ExecContext(ctx, "DELETE FROM files WHERE source = ? AND path = ?", sourceID, []byte(path)); err != nil {
			return nil, 0, err
		}
	}
	return missing, len(stored), nil
}

func (b *batch) storedVersions(ctx context.Context, sourceID int64) (map[string]string, error) {
	rows, err := b.tx.QueryContext(ctx, "SELECT path, hash FROM files WHERE source = ?", sourceID)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	stored := map[string]string{}
	for rows.Next() {
		var f file
		if err := rows.Scan(&f.path, &f.version); err != nil {
			return nil, err
		}
		stored[f.path] = f.version
	}
	return stored, rows.Err()
}

// wording is what makes a section the same one in another version of its file.
type wording struct{ heading, text string }

// storedSections returns the ids of a file's sections.
func (b *batch) storedSections(ctx context.Context, fileID int64) (map[wording][]int64, error) {
	rows, err := b.tx.QueryContext(ctx, "SELECT id, heading, text FROM passages WHERE file = ?", fileID)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	stored := map[wording][]int64{}
	for rows.Next() {
		var id int64
		var w wording
		if err := rows.Scan(&id, &w.heading, &w.text); err != nil {
			return nil, err
		}
		stored[w] = append(stored[w], id)
	}
	return stored, rows.Err()
}

// put makes a file hold exactly these sections. One that it had already keeps its id.
func (b *batch) put(ctx context.Context, sourceID int64, tag string, f file, sections []prose.Searchable) error {
	fileID, old, err := b.putFile(ctx, sourceID, f)
	pathTerms := tag + " " + searchablePath(f.path)
	for i := 0; err == nil && i < len(sections); i++ {
		var id int64
		if id, err = b.putSection(fileID, sections[i].Section, old); err == nil {
			_, err = b.addTerms.Exec(id, pathTerms, searchable(sections[i].Titles), searchable(sections[i].Body))
		}
		b.size += len(sections[i].Text)
	}
	if gone := slices.Concat(slices.Collect(maps.Values(old))...); err == nil && len(gone) > 0 {
		_, err = b.tx.ExecContext(ctx, "DELETE FROM passages WHERE id IN (SELECT value FROM json_each(?))", jsonList(gone))
	}
	if err != nil || b.size < batchSize {
		return err
	}
	if err := b.tx.Commit(); err != nil {
		return err
	}
	return b.begin(ctx)
}

// putFile returns a file's row, and the sections that it had. It is no upsert,
// because that opens a savepoint, at each of which FTS5 writes out all that it has gathered.
func (b *batch) putFile(ctx context.Context, sourceID int64, f file) (id int64, old map[wording][]int64, err error) {
	err = b.tx.QueryRowContext(ctx, "SELECT id FROM files WHERE source = ? AND path = ?", sourceID, []byte(f.path)).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		id, err = insertedID(b.tx.ExecContext(ctx, "INSERT INTO files (source, path, hash) VALUES (?, ?, ?)", sourceID, []byte(f.path), f.version))
		return id, nil, err
	}
	if err == nil {
		_, err = b.tx.ExecContext(ctx, "UPDATE files SET hash = ? WHERE id = ?", f.version, id)
	}
	if err == nil {
		old, err = b.storedSections(ctx, id)
	}
	return id, old, err
}

// putSection takes the row of an equal section out of old, or adds one. Either way the row has
// no terms yet. It needs no context: the transaction ends with its own, and watching that again
// would cost a goroutine a row.
func (b *batch) putSection(fileID int64, s prose.Section, old map[wording][]int64) (int64, error) {
	same := wording{s.Heading, s.Text}
	ids := old[same]
	if len(ids) == 0 {
		return insertedID(b.addSection.Exec(fileID, s.StartLine, s.EndLine, jsonList(s.HeadingLines), s.Heading, s.Text))
	}
	old[same] = ids[1:]
	_, err := b.tx.Exec("UPDATE passages SET start_line = ?, end_line = ?, heading_lines = ? WHERE id = ?", s.StartLine, s.EndLine, jsonList(s.HeadingLines), ids[0])
	if err == nil {
		_, err = b.tx.Exec("DELETE FROM terms WHERE rowid = ?", ids[0])
	}
	return ids[0], err
}

func insertedID(result sql.Result, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}
