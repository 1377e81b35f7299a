package index

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrow/prose"
)

const (
	// scoringBudget is how many sections a question may have BM25 computed for.
	scoringBudget = 4000
	// readingBudget is how many occurrences of its terms are weighed. The most frequent terms go first.
	readingBudget = 40000
	// weights are those of a match in the path, the titles and the text.
	weights = "2.0, 3.0, 1.0"
)

// stored is a section as the index has it. Its strings are raw, and no marker has been checked for it.
type stored struct {
	prose.Section
	file
	id, source int64
}

// sections returns the sections with some ids, in that order. An update may have just removed one.
func (s *Store) sections(ctx context.Context, ids []int64) ([]stored, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	rows, err := s.DB.QueryContext(ctx, `SELECT passages.id, source, files.path, hash, start_line, end_line, heading_lines, heading, text
		FROM json_each(?) AS wanted CROSS JOIN passages ON passages.id = wanted.value CROSS JOIN files ON files.id = file`, jsonList(ids))
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	var sections []stored
	for rows.Next() {
		var p stored
		var headingLines []byte
		if err := rows.Scan(&p.id, &p.source, &p.path, &p.version, &p.StartLine, &p.EndLine, &headingLines, &p.Heading, &p.Text); err != nil {
			return nil, s.explain(err)
		}
		if json.Unmarshal(headingLines, &p.HeadingLines) != nil {
			return nil, s.explain(ErrDamaged)
		}
		sections = append(sections, p)
	}
	return sections, s.explain(rows.Err())
}

// counted is an FTS5 query, and how many sections of one store it matches.
type counted struct {
	query string
	count int
}

// count adds a store's share to the count of each of a question's terms. It
// returns what to search that store for, rarest first, and how many sections it has.
func (s *Store) count(ctx context.Context, q *question) (terms []counted, sections int, err error) {
	countOf := func(query string) (n int) {
		if err == nil {
			err = s.DB.QueryRowContext(ctx, "SELECT count(*) FROM terms WHERE terms MATCH ?", query).Scan(&n)
		}
		if n > 0 {
			terms = append(terms, counted{query, n})
		}
		return n
	}
	for i, t := range q.terms {
		n := countOf(t.query())
		if n == 0 {
			// The pages may have another word for it.
			for _, other := range synonyms()[stem(t.word)] {
				n += countOf(quoted(other))
			}
		}
		q.terms[i].count += n
	}
	if err == nil {
		err = s.DB.QueryRowContext(ctx, "SELECT count(*) FROM passages").Scan(&sections)
	}
	slices.SortStableFunc(terms, func(a, b counted) int { return cmp.Compare(a.count, b.count) })
	return terms, sections, s.explain(err)
}

// finder picks the sections of one store that are worth a close look, by SQLite's BM25.
type finder struct {
	*Store
	// sources, if not nil, are the only ones to look in.
	sources []int64
	limit   int
}

// candidates returns the best sections for the terms, and the best of those that hold a phrase.
func (f finder) candidates(ctx context.Context, terms []counted, phrases [][]string) ([]stored, error) {
	if len(terms) == 0 {
		return nil, nil
	}
	var ids []int64
	var err error
	if likely := likelySections(terms); likely != "" {
		ids, err = f.best(ctx, anyOf(rarest(terms, readingBudget)), likely)
	}
	if err == nil && len(ids) < f.limit {
		ids, err = f.best(ctx, anyOf(terms), "")
	}
	if err == nil && len(phrases) > 0 {
		queries := make([]counted, len(phrases))
		for i, phrase := range phrases {
			queries[i].query = quoted(phrase...)
		}
		var more []int64
		more, err = f.best(ctx, anyOf(rarest(terms, readingBudget)), anyOf(queries))
		ids = append(ids, more...)
	}
	if err != nil {
		return nil, f.explain(err)
	}
	slices.Sort(ids)
	return f.sections(ctx, slices.Compact(ids))
}

// best ranks the sections that match a query, and also among, unless that is "".
func (f finder) best(ctx context.Context, query, among string) ([]int64, error) {
	// A plus sign keeps SQLite from running the match once for each id.
	statement := "SELECT rowid FROM terms WHERE terms MATCH ?1"
	if f.sources != nil {
		statement += ` AND +rowid IN (SELECT passages.id FROM files JOIN passages ON file = files.id
			WHERE source IN (SELECT value FROM json_each(?2)))`
	}
	if among != "" {
		statement += " AND +rowid IN (SELECT rowid FROM terms WHERE terms MATCH ?3)"
	}
	rows, err := f.DB.QueryContext(ctx, statement+" ORDER BY bm25(terms, "+weights+"), rowid LIMIT ?4", query, jsonList(f.sources), among, f.limit)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var ids []int64
	for rows.Next() {
		var id int64
		if err := rows.Scan(&id); err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, rows.Err()
}

// likelySections matches the sections that are worth scoring, or is "" for all.
// One that has only a frequent word or two would not win anyway.
func likelySections(terms []counted) string {
	rare, total := rarest(terms, scoringBudget), 0
	switch allFrequent := terms[0].count > 2*scoringBudget; {
	case allFrequent && len(terms) == 1:
		return "{path heading} : " + terms[0].query
	case allFrequent:
		return terms[0].query + " AND " + terms[1].query
	case len(rare) == len(terms):
		return ""
	}
	// The rarest may be a misspelling that two sections share.
	for _, t := range rare {
		total += t.count
	}
	if total < scoringBudget/10 {
		rare = terms[:len(rare)+1]
	}
	return anyOf(rare)
}

// rarest returns as many of the sorted terms as a budget of sections covers, and at least one.
func rarest(terms []counted, budget int) []counted {
	for i, t := range terms {
		if budget -= t.count; budget < 0 {
			return terms[:max(i, 1)]
		}
	}
	return terms
}

func anyOf(terms []counted) string {
	queries := make([]string, len(terms))
	for i, t := range terms {
		queries[i] = t.query
	}
	return strings.Join(queries, " OR ")
}

func jsonList[T int | int64](numbers []T) string {
	list, _ := json.Marshal(numbers)
	return string(list)
}
