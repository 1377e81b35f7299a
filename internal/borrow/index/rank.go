package index

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrow/prose"
)

const (
	// scoringBudget is how many passages a question may have BM25 computed for.
	scoringBudget = 4000
	// readingBudget is how many occurrences of its terms are weighed. The most frequent terms go first.
	readingBudget = 40000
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
	var headingLines []byte
	err := s.DB.QueryRowContext(ctx, `SELECT source, path, hash, start_line, end_line, heading_lines, heading, text
		FROM passages JOIN files ON files.id = file WHERE passages.id = ?`, id).
		Scan(&p.source, &p.Path, &p.Hash, &p.StartLine, &p.EndLine, &headingLines, &p.Heading, &p.Text)
	if err == nil && json.Unmarshal(headingLines, &p.HeadingLines) != nil {
		err = ErrOutdated
	}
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
	terms = slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return t.count == 0 })
	if len(terms) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(a.count, b.count) })
	// A plus sign keeps SQLite from running the match once for each id.
	query, order := "SELECT rowid FROM terms WHERE terms MATCH ?1", " ORDER BY bm25(terms, "+weights+"), rowid LIMIT ?2"
	if sources != nil {
		query += ` AND +rowid IN (SELECT passages.id FROM files JOIN passages ON file = files.id
			WHERE source IN (SELECT value FROM json_each(?3)))`
	}
	if likely := likelyPassages(terms); likely != "" {
		narrowed := query + " AND +rowid IN (SELECT rowid FROM terms WHERE terms MATCH ?4)" + order
		ids, err := s.ids(ctx, narrowed, anyOf(rarest(terms, readingBudget)), limit, jsonList(sources), likely)
		if err != nil || len(ids) == limit {
			return ids, err
		}
	}
	return s.ids(ctx, query+order, anyOf(terms), limit, jsonList(sources))
}

// likelyPassages matches the passages that are worth scoring, or is "" for all.
// One that has only a frequent word or two would not win anyway.
func likelyPassages(terms []term) string {
	rare, total := rarest(terms, scoringBudget), 0
	switch allFrequent := terms[0].count > 2*scoringBudget; {
	case allFrequent && len(terms) == 1:
		return "{path heading} : " + terms[0].query
	case allFrequent:
		return terms[0].query + " AND " + terms[1].query
	case len(rare) == len(terms):
		return ""
	}
	// The rarest may be a misspelling that two passages share.
	for _, t := range rare {
		total += t.count
	}
	if total < scoringBudget/10 {
		rare = terms[:len(rare)+1]
	}
	return anyOf(rare)
}

// rarest returns as many of the sorted terms as a budget of passages covers, and at least one.
func rarest(terms []term, budget int) []term {
	for i, t := range terms {
		if budget -= t.count; budget < 0 {
			return terms[:max(i, 1)]
		}
	}
	return terms
}

func anyOf(terms []term) string {
	queries := make([]string, len(terms))
	for i, t := range terms {
		queries[i] = t.query
	}
	return strings.Join(queries, " OR ")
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

func jsonList[T int | int64](numbers []T) string {
	list, _ := json.Marshal(numbers)
	return string(list)
}
