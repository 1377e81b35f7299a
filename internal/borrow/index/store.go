// Package index keeps the sections of cleared mirrors and of the user's notes in
// SQLite, and answers questions with quotations. An Updater writes, by the
// quarantine marker alone. Search and Show read: they check the marker again,
// and scan each quotation as it will be served.
package index

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
)

// formatVersion changes with the schema, the cutting of sections and their terms.
// Format 1 has the same tables, cut otherwise, so it can be searched as it is.
const formatVersion = 2

// schema keeps a section in a row of "passages", and a file's version in "hash".
const schema = `
CREATE TABLE sources (
	id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE,
	digest TEXT NOT NULL DEFAULT '', stamp TEXT NOT NULL DEFAULT '');
CREATE TABLE files (
	id INTEGER PRIMARY KEY, source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
	path BLOB NOT NULL, hash TEXT NOT NULL, UNIQUE (source, path));
CREATE TABLE passages (
	id INTEGER PRIMARY KEY AUTOINCREMENT, file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
	start_line INTEGER NOT NULL, end_line INTEGER NOT NULL, heading_lines TEXT NOT NULL,
	heading TEXT NOT NULL, text TEXT NOT NULL);
CREATE INDEX passages_by_file ON passages (file);
CREATE VIRTUAL TABLE terms USING fts5(path, heading, text, content='', contentless_delete=1,
	tokenize="porter unicode61 remove_diacritics 2 categories 'L* N* M*'");
INSERT INTO terms (terms, rank) VALUES ('hashsize', 8000000);
CREATE TRIGGER forget_terms AFTER DELETE ON passages BEGIN DELETE FROM terms WHERE rowid = old.id; END;`

const journalSuffix = "-journal"

// ErrDamaged is an index that cannot be read. Rebuilding it loses nothing.
var ErrDamaged = errors.New("the index is damaged")

// Store is one index file. Private remotes have their own, so that a search
// without them does not so much as open it.
type Store struct {
	// DB may hold further tables keyed by passages.id, which is never used twice.
	// With ON DELETE CASCADE their rows are purged with the section.
	DB      *sql.DB
	Private bool
	path    string
	version int
	// scratch is the folder of a copy that stands in for the file, if there is one.
	scratch string
}

func storePath(cfg *config.Config, private bool) string {
	if private {
		return filepath.Join(cfg.Index, "private.db")
	}
	return filepath.Join(cfg.Index, "public.db")
}

// Open opens an index that exists. If there is none, the error wraps fs.ErrNotExist.
func Open(ctx context.Context, cfg *config.Config, private bool) (*Store, error) {
	path := storePath(cfg, private)
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	store := &Store{Private: private, path: path}
	if err := store.connect(ctx, path); err != nil {
		return nil, store.explain(err)
	}
	return store, nil
}

func (s *Store) connect(ctx context.Context, file string) (err error) {
	if s.DB, err = sql.Open("sqlite", address(file)); err != nil {
		return err
	}
	if err = s.checkVersion(ctx); err != nil {
		_ = s.DB.Close()
	}
	return err
}

// address keeps SQLite's rollback journal: unlike WAL, it lets a sandboxed agent read without writing.
func address(path string) string {
	const options = "mode=rw&_txlock=immediate&_pragma=busy_timeout(30000)&_pragma=foreign_keys(1)&_pragma=secure_delete(1)&_pragma=cache_size(-32000)"
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}).String()
}

// Close releases the file.
func (s *Store) Close() error { return errors.Join(s.DB.Close(), os.RemoveAll(s.scratch)) }

func (s *Store) checkVersion(ctx context.Context) error {
	if err := s.DB.QueryRowContext(ctx, "PRAGMA user_version").Scan(&s.version); err != nil {
		return err
	}
	if s.version > formatVersion {
		return fmt.Errorf("the index has format %d and this program reads format %d: upgrade borrow, or run 'borrow index --rebuild'", s.version, formatVersion)
	}
	if s.version < 1 {
		return ErrDamaged
	}
	return nil
}

// migrate has the next update of each source cut its files again. A section that
// comes out the same keeps its row, and so its vector, which can take a model hours to remake.
func (s *Store) migrate(ctx context.Context) error {
	if s.version == formatVersion {
		return nil
	}
	_, err := s.DB.ExecContext(ctx, fmt.Sprintf(`BEGIN IMMEDIATE; UPDATE files SET hash = '';
		UPDATE sources SET digest = '', stamp = ''; PRAGMA user_version = %d; COMMIT`, formatVersion))
	return s.explain(err)
}

// Health reads both index files whole, and returns what is wrong with them. One that does not exist is sound.
func Health(ctx context.Context, cfg *config.Config) error {
	var faults []error
	for _, private := range []bool{false, true} {
		store, err := openToRead(ctx, cfg, private)
		if err == nil {
			err = errors.Join(store.checkPages(ctx), store.Close())
		}
		if !errors.Is(err, fs.ErrNotExist) {
			faults = append(faults, err)
		}
	}
	return errors.Join(faults...)
}

func (s *Store) checkPages(ctx context.Context) error {
	var verdict string
	err := s.DB.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict)
	if err == nil && verdict != "ok" {
		err = ErrDamaged
	}
	return s.explain(err)
}

// explain names the file, and turns SQLite's words for damage into ErrDamaged.
func (s *Store) explain(err error) error {
	if err == nil {
		return nil
	}
	if hasCode(err, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) {
		err = ErrDamaged
	}
	return fmt.Errorf("%s: %w", s.path, err)
}

// forbidsPlayback is true for each way in which SQLite fails on a journal that it may not play back or delete.
func forbidsPlayback(err error) bool {
	return hasCode(err, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR)
}

func hasCode(err error, codes ...int) bool {
	cause, ok := errors.AsType[*sqlite.Error](err)
	return ok && slices.Contains(codes, cause.Code()&0xff)
}

// create replaces an index by an empty one, which appears whole or not at all.
func create(ctx context.Context, cfg *config.Config, private bool) (*Store, error) {
	path := storePath(cfg, private)
	fresh := path + ".new"
	if err := errors.Join(discard(path), discard(fresh), os.WriteFile(fresh, nil, 0o600)); err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite", address(fresh))
	if err != nil {
		return nil, err
	}
	_, err = db.ExecContext(ctx, fmt.Sprintf("PRAGMA page_size = 16384; BEGIN; %s PRAGMA user_version = %d; COMMIT", schema, formatVersion))
	if err := errors.Join(err, db.Close()); err != nil {
		return nil, fmt.Errorf("creating %s: %w", path, err)
	}
	if err := os.Rename(fresh, path); err != nil {
		return nil, err
	}
	return Open(ctx, cfg, private)
}

func discard(path string) error {
	for _, name := range []string{path, path + journalSuffix} {
		if err := os.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// source is what a store remembers of one mirror or root.
type source struct {
	id int64
	// digest covers the names and versions of its files. It is empty while they are being replaced.
	digest string
	// stamp is the stampOf a mirror when it was indexed.
	stamp string
}

func (s *Store) sources(ctx context.Context) (map[string]source, error) {
	rows, err := s.DB.QueryContext(ctx, "SELECT key, id, digest, stamp FROM sources")
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	sources := map[string]source{}
	for rows.Next() {
		var key string
		var row source
		if err := rows.Scan(&key, &row.id, &row.digest, &row.stamp); err != nil {
			return nil, s.explain(err)
		}
		sources[key] = row
	}
	return sources, s.explain(rows.Err())
}

// A key changes with the URL or folder, so old text is never served under a new name.
func mirrorKey(remote config.Remote) string { return "mirror " + remote.Tag + " " + remote.PublicURL() }
func rootKey(root config.Root) string       { return "root " + root.Path }
