package index

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
)

const (
	// DefaultLimit is how many passages a search returns unless told otherwise.
	DefaultLimit = 5
	// candidatesPerResult leaves room for the passages that are dropped after ranking.
	candidatesPerResult = 20
)

// ErrBehind is why a cleared mirror may be missing from an answer.
var ErrBehind = errors.New("the index is behind its mirror")

// Query is a question in plain words, and where to look.
type Query struct {
	Question string
	// Limit is the most results; zero means DefaultLimit.
	Limit int
	// TrustedOnly keeps to the roots and the trusted remotes.
	TrustedOnly bool
	// Private adds the private remotes. Only a flag of the command line may set it.
	Private bool
	// Tags, if not empty, keeps to these sources.
	Tags []string
	// Rerank, if not nil, returns a better list of passage ids than one store's
	// candidates, which may hold other ids. Sources and markers are checked after it.
	Rerank func(context.Context, Candidates) ([]int64, error)
}

// Candidates are what keywords found in one store.
type Candidates struct {
	Store    *Store
	Question string
	// IDs are passages, best first, and at most Limit of them.
	IDs   []int64
	Limit int
	// Admits reports whether a row of the table sources may answer.
	Admits func(source int64) bool
}

// Answer is what a search found.
type Answer struct {
	Quotations []quotation.Quotation
	// LeftOut are the mirrors that were not searched, or not in full, sorted by tag.
	LeftOut []LeftOut
	// RootsMissing is set if a root has not been indexed.
	RootsMissing bool
}

// LeftOut says why a mirror is silent: ErrBehind, or the error of Check.
type LeftOut struct {
	Remote config.Remote
	Why    error
}

func (l LeftOut) String() string {
	if errors.Is(l.Why, ErrBehind) {
		return fmt.Sprintf("parts of %s were left out (%v)", l.Remote.Tag, l.Why)
	}
	return fmt.Sprintf("%s was left out (%v)", l.Remote.Tag, l.Why)
}

// Search answers a question. A passage of a mirror is returned only if the
// marker, read now, clears the hash of the file that it was cut from.
func Search(ctx context.Context, cfg *config.Config, query Query) (Answer, error) {
	if err := checkTags(cfg, query); err != nil {
		return Answer{}, err
	}
	query.Limit = cmp.Or(query.Limit, DefaultLimit)
	s := &search{cfg: cfg, Query: query, markers: map[string]*quarantine.Marker{}, leftOut: map[string]LeftOut{}}
	var lists []*ranking
	for _, private := range []bool{false, true} {
		if private && !query.Private {
			break
		}
		store, err := Open(ctx, cfg, private)
		if errors.Is(err, fs.ErrNotExist) {
			s.admit(private, nil)
			continue
		} else if err != nil {
			return Answer{}, err
		}
		defer store.Close()
		list, err := s.rank(ctx, store)
		if err != nil {
			return Answer{}, err
		}
		lists = append(lists, list)
	}
	hits, err := merge(ctx, lists)
	if err != nil {
		return Answer{}, err
	}
	return s.answer(ctx, hits)
}

// checkTags answers for a private remote as for one that does not exist.
func checkTags(cfg *config.Config, query Query) error {
	for _, tag := range query.Tags {
		remote, ok := cfg.Remote(tag)
		isRoot := slices.ContainsFunc(cfg.Roots, func(root config.Root) bool { return strings.EqualFold(root.Tag, tag) })
		if !isRoot && (!ok || remote.Private && !query.Private) {
			return fmt.Errorf("no source in this search has the tag %q", tag)
		}
	}
	return nil
}

type search struct {
	Query
	cfg *config.Config
	// markers holds each mirror's that has been read, or nil if it is not cleared.
	markers      map[string]*quarantine.Marker
	leftOut      map[string]LeftOut
	rootsMissing bool
}

// ranking is one store's passages, best first.
type ranking struct {
	store  *Store
	owners map[int64]owner // of the sources that may answer
	terms  []term
	ids    []int64
}

type hit struct {
	from *ranking
	id   int64
}

func (s *search) rank(ctx context.Context, store *Store) (*ranking, error) {
	known, err := store.sources(ctx)
	if err != nil {
		return nil, err
	}
	r := &ranking{store: store, owners: s.admit(store.Private, known)}
	if len(r.owners) == 0 {
		return r, nil
	}
	var only []int64
	if len(r.owners) < len(known) {
		only = slices.Collect(maps.Keys(r.owners))
	}
	if r.terms, err = store.countTerms(ctx, termsOf(s.Question)); err != nil {
		return nil, err
	}
	r.ids, err = store.rank(ctx, r.terms, only, s.Limit*candidatesPerResult)
	if err == nil && s.Rerank != nil {
		admits := func(source int64) bool { _, ok := r.owners[source]; return ok }
		r.ids, err = s.Rerank(ctx, Candidates{store, s.Question, r.ids, s.Limit * candidatesPerResult, admits})
	}
	return r, err
}

// admit returns the sources of one store that may answer, and notes the mirrors that may not.
func (s *search) admit(private bool, known map[string]source) map[int64]owner {
	owners := map[int64]owner{}
	for key, o := range sourcesOf(s.cfg, private) {
		if !s.wants(o) {
			continue
		}
		row, indexed := known[key]
		if o.remote != nil && (row.stamp == "" || row.stamp != markerStamp(s.cfg, *o.remote)) {
			marker := s.marker(*o.remote)
			if marker == nil {
				continue
			}
			if row.digest != digestOf(clearedFiles(marker)) {
				s.leftOut[o.remote.Tag] = LeftOut{*o.remote, ErrBehind}
			}
		}
		if indexed {
			owners[row.id] = o
		} else if o.root != nil {
			s.rootsMissing = true
		}
	}
	return owners
}

func (s *search) wants(o owner) bool {
	var tag string
	switch {
	case o.root != nil:
		tag = o.root.Tag
	case s.TrustedOnly && !o.remote.Trusted():
		return false
	default:
		tag = o.remote.Tag
	}
	return len(s.Tags) == 0 || slices.ContainsFunc(s.Tags, func(wanted string) bool { return strings.EqualFold(wanted, tag) })
}

// marker returns nil for a mirror that is not cleared, and notes why.
func (s *search) marker(remote config.Remote) *quarantine.Marker {
	marker, read := s.markers[remote.Tag]
	if !read {
		var err error
		if marker, err = Check(s.cfg, remote); err != nil {
			marker, s.leftOut[remote.Tag] = nil, LeftOut{remote, err}
		}
		s.markers[remote.Tag] = marker
	}
	return marker
}

// merge keeps each store's order. BM25 scores of two stores cannot be compared,
// so it takes next whichever passage holds more of the question.
func merge(ctx context.Context, lists []*ranking) ([]hit, error) {
	lists = slices.DeleteFunc(lists, func(r *ranking) bool { return len(r.ids) == 0 })
	covered := map[*ranking]map[int64]float64{}
	for i := 0; len(lists) == 2 && i < 2; i++ {
		var err error
		r := lists[i]
		if covered[r], err = r.store.coverage(ctx, r.ids, r.terms, rarity(lists[0].terms, lists[1].terms)); err != nil {
			return nil, err
		}
	}
	var hits []hit
	for len(lists) > 0 {
		best := slices.MaxFunc(lists, func(a, b *ranking) int { return cmp.Compare(covered[a][a.ids[0]], covered[b][b.ids[0]]) })
		hits, best.ids = append(hits, hit{best, best.ids[0]}), best.ids[1:]
		lists = slices.DeleteFunc(lists, func(r *ranking) bool { return len(r.ids) == 0 })
		slices.Reverse(lists) // ties take turns
	}
	return hits, nil
}

// answer takes each file's best passage first, so that one long file does not fill the answer.
func (s *search) answer(ctx context.Context, hits []hit) (Answer, error) {
	var firsts, further []quotation.Quotation
	seen := map[[2]string]bool{}
	for i := 0; i < len(hits) && len(firsts) < s.Limit; i++ {
		passage, err := hits[i].from.store.Passage(ctx, hits[i].id)
		if errors.Is(err, sql.ErrNoRows) {
			continue // an update has just removed it
		} else if err != nil {
			return Answer{}, err
		}
		q, ok := s.quote(hits[i].from.owners[passage.source], passage)
		if name := [2]string{q.Tag, q.Path}; ok && seen[name] {
			further = append(further, q)
		} else if ok {
			firsts, seen[name] = append(firsts, q), true
		}
	}
	all := slices.Concat(firsts, further)
	leftOut := slices.SortedFunc(maps.Values(s.leftOut), func(a, b LeftOut) int { return cmp.Compare(a.Remote.Tag, b.Remote.Tag) })
	return Answer{all[:min(len(all), s.Limit)], leftOut, s.rootsMissing}, nil
}

// quote is the one way from a stored passage to a result.
func (s *search) quote(o owner, p Passage) (quotation.Quotation, bool) {
	q := quotation.Quotation{Path: p.Path, StartLine: p.StartLine, EndLine: p.EndLine, Heading: p.Heading, Text: p.Text}
	if o.root != nil && !liesInBorrowed(s.cfg, filepath.Dir(filepath.Join(o.root.Path, p.Path))) {
		q.Tag, q.Origin = o.root.Tag, quotation.Own
		return q, true
	}
	if o.remote == nil {
		return quotation.Quotation{}, false
	}
	marker := s.marker(*o.remote)
	if marker == nil || !marker.Clears(p.Path, p.Hash) {
		return quotation.Quotation{}, false
	}
	q.Tag, q.URL, q.Commit, q.Warnings = o.remote.Tag, o.remote.PublicURL(), marker.Commit, warningsFor(marker, p)
	if o.remote.Trusted() {
		q.Origin = quotation.Trusted
	}
	return q, true
}
