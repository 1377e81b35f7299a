package index

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"

	"github.com/borrowscan/borrowscan/internal/borrow/prose"
	"github.com/borrowscan/borrowscan/internal/textenc"
)

// batchSize is how many bytes of text go into one transaction. It fits the page
// cache, so a search waits only for the commit, and a kill loses little work.
const batchSize = 6 << 20

// MaxFileSize is the most bytes of a file that is indexed. It bounds the memory that cutting one takes.
const MaxFileSize = 16 << 20

// file is a document to index, with the hash that its bytes must have.
type file struct{ path, hash string }

// contents is all that one source should hold.
type contents struct {
	key, stamp string
	// tag is searched like a folder above every path, so that a question can name a repository.
	tag   string
	files []file
	// read returns a file's bytes, or false if they no longer have its hash.
	read func(file) ([]byte, bool)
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
		fmt.Fprintf(digest, "%s\x00%s\x00", f.path, f.hash)
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}

// replace makes a source hold exactly the given contents, and reads only the
// files whose hash is new. Each file is replaced whole or not at all.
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
		switch content, ok := want.read(missing[i]); {
		case !ok:
			row.digest, row.stamp = "", ""
		case len(content) > MaxFileSize:
			err = b.add(ctx, row.id, want.tag, missing[i], nil)
			change.TooLarge = append(change.TooLarge, missing[i].path)
		default:
			err = b.add(ctx, row.id, want.tag, missing[i], content)
			change.Indexed++
		}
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
	addPassage, addTerms *sql.Stmt
	size                 int
}

func (b *batch) begin(ctx context.Context) (err error) {
	b.size = 0
	if b.tx, err = b.db.BeginTx(ctx, nil); err != nil {
		return err
	}
	b.addPassage, err = b.tx.PrepareContext(ctx, "INSERT INTO passages (file, start_line, end_line, heading_lines, heading, text) VALUES (?, ?, ?, ?, ?, ?)")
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

// dropOthers deletes the stored files that are not wanted with that hash. It
// returns the wanted ones that are missing, and how many paths are gone for good.
func (b *batch) dropOthers(ctx context.Context, sourceID int64, wanted []file) (missing []file, removed int, err error) {
	stored, err := b.storedFiles(ctx, sourceID)
	if err != nil {
		return nil, 0, err
	}
	paths := make(map[string]bool, len(wanted))
	for _, f := range wanted {
		paths[f.path] = true
		if _, ok := stored[f]; !ok {
			missing = append(missing, f)
		}
		delete(stored, f)
	}
	for f, id := range stored {
		if !paths[f.path] {
			removed++
		}
		if _, err := b.tx.ExecContext(ctx, "DELETE FROM files WHERE id = ?", id); err != nil {
			return nil, 0, err
		}
	}
	return missing, removed, nil
}

func (b *batch) storedFiles(ctx context.Context, sourceID int64) (map[file]int64, error) {
	rows, err := b.tx.QueryContext(ctx, "SELECT id, path, hash FROM files WHERE source = ?", sourceID)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	stored := map[file]int64{}
	for rows.Next() {
		var id int64
		var f file
		if err := rows.Scan(&id, &f.path, &f.hash); err != nil {
			return nil, err
		}
		stored[f] = id
	}
	return stored, rows.Err()
}

func (b *batch) add(ctx context.Context, sourceID int64, tag string, f file, content []byte) error {
	fileID, err := insertedID(b.tx.ExecContext(ctx, "INSERT INTO files (source, path, hash) VALUES (?, ?, ?)", sourceID, []byte(f.path), f.hash))
	if err != nil || !textenc.IsText(content) {
		return err
	}
	pathTerms := tag + " " + searchablePath(f.path)
	for _, p := range prose.Passages(f.path, content) {
		// The transaction already ends with ctx; watching it again would cost a goroutine a row.
		id, err := insertedID(b.addPassage.Exec(fileID, p.StartLine, p.EndLine, jsonList(p.HeadingLines), p.Heading, p.Text))
		if err == nil {
			_, err = b.addTerms.Exec(id, pathTerms, searchable(p.Heading), searchable(p.Text))
		}
		if err != nil {
			return err
		}
	}
	if b.size += len(content); b.size < batchSize {
		return nil
	}
	if err := b.tx.Commit(); err != nil {
		return err
	}
	return b.begin(ctx)
}

func insertedID(result sql.Result, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}
