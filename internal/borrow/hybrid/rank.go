package hybrid

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/borrowscan/borrowscan/internal/borrow/index"
	"github.com/borrowscan/borrowscan/internal/borrow/model"
)

const (
	// damping is the constant of reciprocal rank fusion, at the value that its authors give.
	damping = 60
	// questionPatience leaves a server time to load its model, and no more: keywords are at hand.
	questionPatience = 15 * time.Second
)

var (
	// ErrIncomplete says that some sections have no vector of the configured model.
	ErrIncomplete = errors.New("some sections have no vector yet, and are found by keywords alone")
	// ErrOtherSize says that the server now means another model by the same name.
	ErrOtherSize = errors.New("the stored vectors are not of the size that the model gives")
)

// Ranker fuses keyword and vector ranks. It is safe for concurrent use.
type Ranker struct {
	Client *model.Client
	// Warn hears why a search fell back on keywords, in whole or in part: once, until a search goes well again.
	Warn func(error)

	mutex  sync.Mutex
	warned bool
	// last spares a search of two stores a second request.
	last struct {
		question string
		vector   []float32
		err      error
		at       time.Time
	}
}

// Rerank is for index.Query. Trouble with the model is never an error: the keywords' order stands.
func (r *Ranker) Rerank(ctx context.Context, keywords index.Candidates) ([]int64, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	fused, err := r.rerank(ctx, keywords)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil && !r.warned {
		r.Warn(err)
	}
	r.warned = err != nil || r.warned && keywords.Store.Private
	return fused, nil
}

func (r *Ranker) rerank(ctx context.Context, keywords index.Candidates) ([]int64, error) {
	question, err := r.embed(ctx, keywords.Question)
	if err != nil {
		return keywords.IDs, err
	}
	scores, complete, err := score(ctx, keywords, r.Client.Model(), question)
	if err != nil {
		return keywords.IDs, err
	}
	if !complete {
		err = ErrIncomplete
	}
	return fuse(keywords.IDs, scores, keywords.Limit), err
}

func (r *Ranker) embed(ctx context.Context, question string) ([]float32, error) {
	if r.last.question != question || time.Since(r.last.at) > questionPatience {
		ctx, cancel := context.WithTimeout(ctx, questionPatience)
		defer cancel()
		prefix, _ := prefixes(r.Client.Model())
		vectors, err := r.Client.Embed(ctx, []string{prefix + question})
		r.last.question, r.last.vector, r.last.err, r.last.at = question, nil, err, time.Now()
		if err == nil {
			r.last.vector = vectors[0]
		}
	}
	return r.last.vector, r.last.err
}

// score compares the question with each section that may answer, and reports whether all have a vector.
func score(ctx context.Context, keywords index.Candidates, name string, question []float32) (scores map[int64]float64, complete bool, err error) {
	db := keywords.Store.DB
	var tables int
	if err := db.QueryRowContext(ctx, "SELECT count(*) FROM sqlite_schema WHERE name = 'vectors_1'").Scan(&tables); err != nil || tables == 0 {
		return nil, false, err
	}
	rows, err := db.QueryContext(ctx, `SELECT passages.id, source, coalesce(scale, 0), vector FROM passages INDEXED BY passages_by_file
		JOIN files ON files.id = file LEFT JOIN vectors_1 ON passage = passages.id AND model = ?`, name)
	if err != nil {
		return nil, false, err
	}
	defer rows.Close()
	scores, complete = map[int64]float64{}, true
	for rows.Next() {
		var id, source int64
		var scale float64
		var packed sql.RawBytes
		if err := rows.Scan(&id, &source, &scale, &packed); err != nil {
			return nil, false, err
		}
		switch {
		case !keywords.Admits(source):
		case len(packed) == 0:
			complete = false
		case len(packed) != len(question):
			return nil, false, ErrOtherSize
		default:
			scores[id] = similarity(question, packed, scale)
		}
	}
	return scores, complete, rows.Err()
}

// fuse orders sections by the sum of their reciprocal ranks, which needs no
// common scale for BM25 and cosines. A section with no vector has its keyword
// rank counted twice, so that an unfinished update does not bury it.
func fuse(keywords []int64, scores map[int64]float64, limit int) []int64 {
	sum := map[int64]float64{}
	for rank, id := range keywords {
		sum[id] = 1 / float64(damping+rank+1)
		if _, embedded := scores[id]; !embedded {
			sum[id] *= 2
		}
	}
	for rank, id := range best(scores, limit) {
		sum[id] += 1 / float64(damping+rank+1)
	}
	return best(sum, limit)
}

func best(scores map[int64]float64, limit int) []int64 {
	type scored struct {
		id    int64
		score float64
	}
	all := make([]scored, 0, len(scores))
	for id, score := range scores {
		all = append(all, scored{id, score})
	}
	slices.SortFunc(all, func(a, b scored) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.id, b.id)) })
	ids := make([]int64, min(limit, len(all)))
	for i := range ids {
		ids[i] = all[i].id
	}
	return ids
}
