// Package hybrid adds meaning to keyword search. Update stores a vector for each
// section of the index, and a Ranker fuses their ranks with BM25's. It chooses
// sections only: the index still checks every hit against the marker.
package hybrid

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"math"
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/index"
	"github.com/borrowscan/borrowscan/internal/borrow/model"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
)

// The table's name holds its format's version. A purged section takes its vector along.
const schema = `CREATE TABLE IF NOT EXISTS vectors_1 (
	passage INTEGER PRIMARY KEY REFERENCES passages ON DELETE CASCADE,
	model TEXT NOT NULL, scale REAL NOT NULL, vector BLOB NOT NULL)`

// batchSize sections go in one request and one transaction, so an interrupted update loses little.
const batchSize = 16

// prefixes returns what a model was trained to see before a question and before a section.
func prefixes(name string) (question, section string) {
	switch name = strings.ToLower(name); {
	case strings.Contains(name, "nomic-embed"):
		return "search_query: ", "search_document: "
	case strings.Contains(name, "e5-"):
		return "query: ", "section: "
	}
	return "", ""
}

// Update embeds the sections that have no vector of the client's model yet, and
// tells progress of each batch. What it has stored stays if it fails.
func Update(ctx context.Context, cfg *config.Config, client *model.Client, progress func(sections int)) error {
	for _, private := range []bool{false, true} {
		store, err := index.Open(ctx, cfg, private)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		if err := errors.Join(updateStore(ctx, store.DB, client, progress), store.Close()); err != nil {
			return err
		}
	}
	return nil
}

func updateStore(ctx context.Context, db *sql.DB, client *model.Client, progress func(int)) error {
	if _, err := db.ExecContext(ctx, schema); err != nil {
		return err
	}
	for after := int64(0); ; {
		ids, texts, err := missing(ctx, db, client.Model(), after)
		if err != nil || len(ids) == 0 {
			return err
		}
		vectors, err := client.Embed(ctx, texts)
		if err != nil {
			return err
		}
		if err := save(ctx, db, client.Model(), ids, vectors); err != nil {
			return err
		}
		after = ids[len(ids)-1]
		progress(len(ids))
	}
}

func missing(ctx context.Context, db *sql.DB, name string, after int64) (ids []int64, texts []string, err error) {
	rows, err := db.QueryContext(ctx, `SELECT passages.id, path, heading, text FROM passages JOIN files ON files.id = file
		WHERE passages.id > ? AND NOT EXISTS (SELECT 1 FROM vectors_1 WHERE passage = passages.id AND model = ?)
		ORDER BY passages.id LIMIT ?`, after, name, batchSize)
	if err != nil {
		return nil, nil, err
	}
	defer rows.Close()
	_, prefix := prefixes(name)
	for rows.Next() {
		var id int64
		var path, heading, text string
		if err := rows.Scan(&id, &path, &heading, &text); err != nil {
			return nil, nil, err
		}
		ids, texts = append(ids, id), append(texts, prefix+quotation.Clean(path+"\n"+heading+"\n"+text))
	}
	return ids, texts, rows.Err()
}

func save(ctx context.Context, db *sql.DB, name string, ids []int64, vectors [][]float32) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	for i, id := range ids {
		packed, scale := pack(vectors[i])
		// The section may have been purged while the model worked.
		_, err := tx.ExecContext(ctx, "INSERT OR REPLACE INTO vectors_1 SELECT id, ?, ?, ? FROM passages WHERE id = ?", name, scale, packed, id)
		if err != nil {
			return err
		}
	}
	return tx.Commit()
}

// pack keeps one byte a dimension, since every question reads every vector.
func pack(vector []float32) (packed []byte, scale float64) {
	for _, x := range vector {
		scale = max(scale, math.Abs(float64(x))/math.MaxInt8)
	}
	packed = make([]byte, len(vector))
	for i, x := range vector {
		packed[i] = byte(int8(math.Round(float64(x) / scale)))
	}
	return packed, scale
}

// similarity is the cosine between a vector of length 1 and a packed one of the same size.
func similarity(vector []float32, packed []byte, scale float64) float64 {
	var sum float32
	for i, x := range packed {
		sum += vector[i] * float32(int8(x))
	}
	return float64(sum) * scale
}
