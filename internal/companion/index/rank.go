package index

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/companion/prose"
)

const (
	// scoringBudget is how many passages a question may have BM25 computed for.
	scoringBudget = 6000
	// weights are those of a match in the path, the heading trail and the text.
	weights = "2.0, 2.0, 1.0"
)

// Passage is a stored passage. Its strings are raw, and no marker has been checked for it.
type Passage struct {
	prose.Passage
	Path, Hash string
	source     int64
}

// Passage returns the passage with an id, or sql.ErrNoRows.
func (s *Store) Passage(ctx context.Context, id int64) (Passage, error) {
	var p Passage
	err := s.DB.QueryRowContext(ctx, `SELECT source, path, hash, start_line, end_line, heading, text
		FROM passages JOIN files ON files.id = file WHERE passages.id = ?`, id).
		Scan(&p.source, &p.Path, &p.Hash, &p.StartLine, &p.EndLine, &p.Heading, &p.Text)
	return p, s.explain(err)
}

// term is one word of a question, and how many passages hold it.
type term struct {
	query string
	count int
}

func (s *Store) countTerms(ctx context.Context, queries []string) ([]term, error) {
	terms := make([]term, len(queries))
	for i, query := range queries {
		terms[i].query = query
		if err := s.DB.QueryRowContext(ctx, "SELECT count(*) FROM terms WHERE terms MATCH ?", query).Scan(&terms[i].count); err != nil {
			return nil, s.explain(err)
		}
	}
	return terms, nil
}

// rank returns the ids of the best passages by BM25. If sources is not nil, it takes only theirs.
func (s *Store) rank(ctx context.Context, terms []term, sources []int64, limit int) ([]int64, error) {
	match := matchExpression(terms)
	if match == "" {
		return nil, nil
	}
	query := "SELECT rowid FROM terms WHERE terms MATCH ?1"
	if sources != nil {
		// The plus sign keeps SQLite from running the match once for each id.
		query += ` AND +rowid IN (SELECT passages.id FROM files JOIN passages ON file = files.id
			WHERE source IN (SELECT value FROM json_each(?3)))`
	}
	query += " ORDER BY bm25(terms, " + weights + "), rowid LIMIT ?2"
	return s.ids(ctx, query, match, limit, jsonList(sources))
}

// matchExpression scores by every term, but takes only passages with one of the
// rarer terms: a passage with nothing but frequent words would not win anyway.
func matchExpression(terms []term) string {
	terms = slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return t.count == 0 })
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(a.count, b.count) })
	var all []string
	rare, passages := 0, 0
	for _, t := range terms {
		all = append(all, t.query)
		if passages += t.count; passages <= scoringBudget || rare == 0 {
			rare++
		}
	}
	if rare == len(all) {
		return strings.Join(all, " OR ")
	}
	return "(" + strings.Join(all[:rare], " OR ") + ") AND (" + strings.Join(all, " OR ") + ")"
}

// coverage returns how much of a question each passage holds, by the given weight of each term.
func (s *Store) coverage(ctx context.Context, ids []int64, terms []term, weight []float64) (map[int64]float64, error) {
	covered := map[int64]float64{}
	for i, t := range terms {
		holders, err := s.ids(ctx, "SELECT rowid FROM terms WHERE terms MATCH ? AND +rowid IN (SELECT value FROM json_each(?))", t.query, jsonList(ids))
		if err != nil {
			return nil, err
		}
		for _, id := range holders {
			covered[id] += weight[i]
		}
	}
	return covered, nil
}

// rarity weighs each term by how few passages of all the stores hold it.
func rarity(counts ...[]term) []float64 {
	weight := make([]float64, len(counts[0]))
	for i := range weight {
		total := 0
		for _, terms := range counts {
			total += terms[i].count
		}
		weight[i] = 1 / math.Log(float64(2+total))
	}
	return weight
}

func (s *Store) ids(ctx context.Context, query string, args ...any) ([]int64, error) {
	rows, err := s.DB.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	var ids []int64
	for rows.Next() {
		var id int64
		if err := rows.Scan(&id); err != nil {
			return nil, s.explain(err)
		}
		ids = append(ids, id)
	}
	return ids, s.explain(rows.Err())
}

func jsonList(ids []int64) string {
	list, _ := json.Marshal(ids)
	return string(list)
}
