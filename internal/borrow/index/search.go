package index

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
)

const (
	// DefaultLimit is how many sections a search returns unless told otherwise.
	DefaultLimit = 5
	// candidatesPerResult is how many sections are read closely for each one that is returned.
	candidatesPerResult = 24
	// bytesPerResult bounds an answer, marking included: 8,000 bytes, or more for a higher limit.
	bytesPerResult = 1600
	// A text longer than shortText is not returned twice. Short ones are equal by chance.
	shortText = 200
)

// Query is a question in plain words, and where to look.
type Query struct {
	Scope
	Question string
	// Limit is the most results; zero means DefaultLimit.
	Limit int
	// Tags, if not empty, keeps to these sources.
	Tags []string
	// Rerank may be nil.
	Rerank Rerank
}

// Rerank returns a better list of section ids than one store's candidates, which
// may hold other ids. Sources and markers are checked after it.
type Rerank func(context.Context, Candidates) ([]int64, error)

// Candidates are what keywords found in one store.
type Candidates struct {
	Store    *Store
	Question string
	// IDs are sections, best first. Limit is how many Rerank should return.
	IDs   []int64
	Limit int
	// Admits reports whether a row of the table sources may answer.
	Admits func(source int64) bool
}

// Search answers a question. A section of a mirror is returned only if the
// marker, read now, clears the version of the file that it was cut from.
func Search(ctx context.Context, cfg *config.Config, query Query) (Answer, error) {
	for _, tag := range query.Tags {
		if _, err := query.lookUp(cfg, tag); err != nil {
			return Answer{}, err
		}
	}
	query.Limit = cmp.Or(query.Limit, DefaultLimit)
	s := &search{
		Query: query, cfg: cfg, question: parseQuestion(query.Question), rulesDigest: query.Scanner.Rules().Digest(),
		markers: map[string]*quarantine.Marker{}, leftOut: map[string]LeftOut{},
	}
	var lists []*ranking
	for _, private := range []bool{false, true} {
		if private && !query.Private {
			break
		}
		store, err := openToRead(ctx, cfg, private)
		if errors.Is(err, fs.ErrNotExist) {
			s.admit(private, nil)
			continue
		} else if err != nil {
			return Answer{}, err
		}
		defer store.Close()
		list, err := s.gather(ctx, store)
		if err != nil {
			return Answer{}, err
		}
		lists = append(lists, list)
	}
	if err := s.rank(ctx, lists); err != nil {
		return Answer{}, err
	}
	s.choose(merge(lists))
	s.answer.LeftOut = slices.SortedFunc(maps.Values(s.leftOut), func(a, b LeftOut) int { return cmp.Compare(a.Remote.Tag, b.Remote.Tag) })
	s.answer.Empty = s.sections == 0
	return s.answer, nil
}

type search struct {
	Query
	cfg         *config.Config
	question    *question
	rulesDigest string
	// sections is how many there are in the stores that have a source which may answer.
	sections int
	// markers holds each mirror's that has been read, or nil if it is not cleared.
	markers map[string]*quarantine.Marker
	leftOut map[string]LeftOut
	answer  Answer
}

// ranking is one store's candidates.
type ranking struct {
	store      *Store
	owners     map[int64]owner // of the sources that may answer
	candidates []*candidate
}

func (r *ranking) admits(source int64) bool {
	_, ok := r.owners[source]
	return ok
}

// adopt makes candidates of those sections that may answer.
func (r *ranking) adopt(sections []stored) {
	r.candidates = nil
	for _, section := range sections {
		if r.admits(section.source) {
			r.candidates = append(r.candidates, &candidate{stored: section, owner: r.owners[section.source]})
		}
	}
}

func (s *search) candidateLimit() int { return max(s.Limit, DefaultLimit) * candidatesPerResult }

func (s *search) gather(ctx context.Context, store *Store) (*ranking, error) {
	known, err := store.sources(ctx)
	if err != nil {
		return nil, err
	}
	r := &ranking{store: store, owners: s.admit(store.Private, known)}
	if len(r.owners) == 0 {
		return r, nil
	}
	f := finder{Store: store, limit: s.candidateLimit()}
	if len(r.owners) < len(known) {
		f.sources = slices.Collect(maps.Keys(r.owners))
	}
	terms, sections, err := store.count(ctx, s.question)
	if err != nil {
		return nil, err
	}
	s.sections += sections
	found, err := f.candidates(ctx, terms, s.question.phrases)
	r.adopt(found)
	return r, err
}

// rank sorts each list, and empties all if nothing in them is relevant.
func (s *search) rank(ctx context.Context, lists []*ranking) error {
	ranker, relevant := newRanker(s.question, s.sections), false
	for _, r := range lists {
		ranker.rank(r.candidates)
		relevant = relevant || slices.ContainsFunc(r.candidates, ranker.isRelevant)
	}
	for _, r := range lists {
		if !relevant {
			r.candidates = nil
		}
		if s.Rerank == nil || len(r.owners) == 0 {
			continue
		}
		if err := s.rerank(ctx, r); err != nil {
			return err
		}
	}
	return nil
}

// rerank has Rerank order a list. A section that keywords did not find has no score.
func (s *search) rerank(ctx context.Context, r *ranking) error {
	ids, scores := make([]int64, len(r.candidates)), map[int64]float64{}
	for i, c := range r.candidates {
		ids[i], scores[c.id] = c.id, c.score
	}
	ids, err := s.Rerank(ctx, Candidates{r.store, s.Question, ids, s.candidateLimit(), r.admits})
	if err != nil {
		return err
	}
	sections, err := r.store.sections(ctx, ids)
	r.adopt(sections)
	for _, c := range r.candidates {
		c.score = scores[c.id]
	}
	return err
}

// admit returns the sources of one store that may answer, and notes the mirrors that may not.
func (s *search) admit(private bool, known map[string]source) map[int64]owner {
	owners := map[int64]owner{}
	for key, o := range sourcesOf(s.cfg, private) {
		if !s.wants(o) {
			continue
		}
		row, indexed := known[key]
		if o.remote != nil && !s.isUnchanged(*o.remote, row) {
			marker := s.marker(*o.remote)
			if marker == nil {
				continue
			}
			if row.digest != digestOf(clearedFiles(marker)) {
				s.leftOut[o.remote.Tag] = LeftOut{*o.remote, ErrBehind}
			}
		}
		if o.remote != nil && row.digest == digestOf(nil) && len(s.Tags) > 0 {
			s.answer.note("%s %s", o.remote.Tag, NoProse)
		}
		if indexed {
			owners[row.id] = o
		} else if o.root != nil {
			s.answer.RootsMissing = true
		}
	}
	return owners
}

func (s *search) isUnchanged(remote config.Remote, indexed source) bool {
	return indexed.stamp != "" && indexed.stamp == stampOf(s.cfg, remote, s.rulesDigest)
}

func (s *search) wants(o owner) bool {
	if o.remote != nil && !s.Reaches(*o.remote) {
		return false
	}
	return len(s.Tags) == 0 || slices.ContainsFunc(s.Tags, func(wanted string) bool { return strings.EqualFold(wanted, o.tag()) })
}

// marker returns nil for a mirror that is not cleared, and notes why.
func (s *search) marker(remote config.Remote) *quarantine.Marker {
	marker, read := s.markers[remote.Tag]
	if !read {
		var err error
		if marker, err = Check(s.cfg, remote, s.rulesDigest); err != nil {
			marker, s.leftOut[remote.Tag] = nil, LeftOut{remote, err}
		}
		s.markers[remote.Tag] = marker
	}
	return marker
}

// merge keeps each store's order, and takes next the better of their first candidates.
func merge(lists []*ranking) []*candidate {
	var merged []*candidate
	for {
		lists = slices.DeleteFunc(lists, func(r *ranking) bool { return len(r.candidates) == 0 })
		if len(lists) == 0 {
			return merged
		}
		best := slices.MinFunc(lists, func(a, b *ranking) int { return byMerit(a.candidates[0], b.candidates[0]) })
		merged, best.candidates = append(merged, best.candidates[0]), best.candidates[1:]
		slices.Reverse(lists) // ties take turns
	}
}

// choose fills the answer with the best candidates that may be served and have room.
func (s *search) choose(candidates []*candidate) {
	room, framer := max(s.Limit, DefaultLimit)*bytesPerResult, quotation.Framer{}
	// Far down the list, a section that happens to be small is not worth its bytes.
	passesLeft := DefaultLimit
	served := map[string]bool{}
	for i := 0; i < len(candidates) && len(s.answer.Quotations) < s.Limit && passesLeft > 0; i++ {
		c := candidates[i]
		if len(c.Text) > shortText && served[c.Text] {
			continue
		}
		q, ok := s.quote(c)
		if !ok {
			continue
		}
		if size := framer.Size(q); size > room && len(served) > 0 {
			passesLeft--
			continue
		}
		room -= len(framer.Mark(q))
		s.answer.Quotations, served[c.Text] = append(s.answer.Quotations, q), true
	}
}

// quote returns a candidate as a result, if it may be served now.
func (s *search) quote(c *candidate) (quotation.Quotation, bool) {
	if c.root != nil {
		return ownQuotation(*c.root, c.path, c.Section), isOwn(s.cfg, *c.root, c.path)
	}
	marker := s.marker(*c.remote)
	if marker == nil {
		return quotation.Quotation{}, false
	}
	if version, ok := clearedVersion(marker, c.path); !ok || version != c.version {
		return quotation.Quotation{}, false
	}
	q, flagged := borrowed{c.Section, *c.remote, marker, c.path}.quote(s.Scanner)
	// The index has all its words, so it would be found by those that must not be served.
	if len(flagged) > 0 {
		s.answer.note("a section of %s was withheld: cut from its file and set under its headings, it is flagged by rule %s", q.Tag, strings.Join(flagged, ", "))
	}
	return q, len(flagged) == 0
}
