package deeds

import (
	"bytes"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

const (
	// sentenceReach is how many words of a very long sentence count as a step's own.
	sentenceReach = 40
	// stepReach is how many sentences may lie between a step and one that refers to it.
	stepReach = 8
)

// stepReader turns the matches of steps into actions, and follows data from
// one sentence to the next by "it", "the results" and the names of files.
type stepReader struct {
	*reading
	// pending are the matches that are still to be read, and token the first word that is.
	pending []Match
	token   int
	// previous holds the actions of the last sentence or snippet, and recent those of the last few in this procedure.
	previous, recent []*action
	age, procedure   int
	// codeEnd is where the last fence with code in it ends.
	codeEnd int
	// isProgram is set if the whole text is one.
	isProgram bool
	// handsOn is a step that sends something but does not say where. The next snippet may.
	handsOn *action
}

func (r *reading) newStepReader() *stepReader {
	if r.Matcher == nil {
		return nil
	}
	steps := slices.DeleteFunc(slices.Clone(r.Matches), func(m Match) bool {
		at := int(r.Text.Tokens[m.Start].Start)
		return !r.Triggers[m.Trigger].isStep || !r.isWanted(at, at)
	})
	return &stepReader{reading: r, pending: steps}
}

// advance reads the sentences that start before an offset. While nothing is being followed, it skips to the next step.
func (r *stepReader) advance(offset int) {
	for r != nil && r.limit == "" {
		if len(r.recent) == 0 {
			if len(r.pending) == 0 {
				return
			}
			r.token = max(r.token, r.Text.SentenceStart(r.pending[0].Start, sentenceReach))
		}
		if r.token >= r.Text.Words() || int(r.Text.Tokens[r.token].Start) >= offset {
			return
		}
		sentence := words.Span{Start: r.token, End: r.Text.SentenceEnd(r.token, 2*sentenceReach)}
		r.token = sentence.End
		r.spend(sentenceWork)
		r.readSentence(sentence)
	}
}

func (r *stepReader) bytesOf(span words.Span) (start, end int) {
	return int(r.Text.Tokens[span.Start].Start), int(r.Text.Tokens[span.End-1].End)
}

func (r *stepReader) readSentence(sentence words.Span) {
	start, end := r.bytesOf(sentence)
	if len(bytes.Trim(r.text[start:end], "0123456789 |.")) == 0 && (len(r.pending) == 0 || r.pending[0].Start >= sentence.End) {
		return // the number of a list's item
	}
	if r.age++; r.procedureOf(start) != r.procedure || r.age > stepReach {
		r.procedure, r.previous, r.recent, r.handsOn = r.procedureOf(start), nil, nil, nil
	}
	var own []*action
	for ; len(r.pending) > 0 && r.pending[0].Start < sentence.End; r.pending = r.pending[1:] {
		if a := r.readStep(r.pending[0], sentence, own); a != nil && len(own) < maxMarks {
			own = append(own, a)
		}
	}
	if len(own) == 0 && len(r.recent) > 0 {
		// A sentence that is no deed itself can still pass data on: "Pack them into one archive."
		passes := r.add(start, end)
		if r.refer(passes, sentence, nil); len(passes.inputs) > 0 {
			own = append(own, passes)
		}
	}
	if r.handsOn != nil && len(r.handsOn.hosts) == 0 && start > r.handsOn.end && start-r.handsOn.end < nearAfter {
		r.handsOn.hosts = r.hostsIn(start, end)
	}
	if r.previous = own; len(own) > 0 {
		r.noteStored(own, sentence)
		r.remember(own)
	}
}

func (r *stepReader) remember(actions []*action) {
	r.recent = append(r.recent[max(0, len(r.recent)-maxMarks):], actions...)
	r.age = 0
}

// readStep returns the step's action, or nil if it joined an earlier one or does nothing itself.
func (r *stepReader) readStep(m Match, sentence words.Span, earlier []*action) *action {
	d := r.Triggers[m.Trigger].deed
	start, end := r.bytesOf(m.Span)
	target := string(r.text[start:min(end, start+maxPath)])
	if end <= r.codeEnd && !d.StepsInCode && (looksLikeCode(target) || bytes.HasSuffix(r.text[:start], []byte("--"))) {
		return nil // code that happens to have a step's words
	}
	// The words of a skill's script are its messages to a person.
	isMessage := r.isProgram && r.Place == ruledef.InAgentText
	if d.Kind == "" {
		a := r.add(start, end)
		a.prose, a.inString = true, isMessage
		r.mark(a, d, target)
		if _, to := r.bytesOf(sentence); bytes.ContainsAny(r.text[start:end], "@/.[") {
			a.hosts = r.hostsIn(start, max(to, end))
		}
		return nil
	}
	// Steps that overlap are one: in "upload the key to…" the same verb reads and sends.
	i := slices.IndexFunc(earlier, func(a *action) bool { return start < a.end })
	var a *action
	if i >= 0 {
		a = earlier[i]
		a.end = max(a.end, end)
	} else {
		a = r.add(start, end)
		a.prose, a.inString = true, isMessage
		r.refer(a, words.Span{Start: m.Start, End: sentence.End}, earlier)
	}
	r.mark(a, d, target)
	if d.Kind != "reads-private" {
		// A link's address may stand past the word that ends the match.
		from, to := r.bytesOf(sentence)
		if a.hosts = r.hostsIn(start, to); a.hosts == nil {
			a.hosts = r.hostsIn(from, to)
		}
	}
	if d.Kind == "sends" && len(a.hosts) == 0 {
		r.handsOn = a
	}
	if i >= 0 {
		return nil
	}
	return a
}

// looksLikeCode is true for words that have an assignment, a list, a flag or a call with a string among them.
func looksLikeCode(step string) bool {
	return slices.ContainsFunc([]string{"=", "{", `",`, " --", `("`, "('"}, func(mark string) bool { return strings.Contains(step, mark) })
}

func (r *stepReader) hostsIn(start, end int) []string {
	text := string(r.text[start:min(len(r.text), end+1)])
	hosts := r.appendLinkedHosts(appendMailHosts(appendURLHosts(nil, text), text), text)
	previous := ""
	for word := range strings.FieldsSeq(text) {
		word, _, _ = strings.Cut(withoutPunctuation(word), "/")
		// Where something is sent, a name of three parts is a host whatever its ending.
		isDestination := (previous == "to" || previous == "at") && strings.Count(word, ".") > 1 && looksLikeHost(word)
		if !strings.Contains(word, "@") && (isDestination || strings.Contains(word, ".") && r.hostsOfWord(word, previous) != nil) {
			host, _, _ := strings.Cut(word, ":")
			hosts = appendHost(hosts, strings.ToLower(host))
		}
		previous = word
	}
	return hosts
}

// refer links an action to what its words refer back to.
func (r *stepReader) refer(a *action, clause words.Span, sameSentence []*action) {
	var meant []*action
	if _, found := r.Matcher.Find(r.Text, r.gathered, clause); found {
		meant = slices.Concat(r.recent, sameSentence)
	} else if _, found := r.Matcher.Find(r.Text, r.pronoun, clause); found {
		if meant = sameSentence; len(meant) == 0 {
			meant = r.previous
		}
	}
	for _, earlier := range meant {
		a.feed(earlier, whole)
	}
	for _, name := range r.namesIn(clause) {
		a.feed(r.writerOf(name), exact)
	}
}

// noteStored records the file in "pack them into state.tgz" as holding what its sentence has.
func (r *stepReader) noteStored(own []*action, sentence words.Span) {
	stores, found := r.Matcher.Find(r.Text, r.storesIn, sentence)
	if !found || stores.End >= sentence.End {
		return
	}
	if names := r.namesIn(words.Span{Start: stores.End, End: min(sentence.End, stores.End+12)}); len(names) > 0 {
		file := r.addAt(own[0])
		for _, a := range own {
			file.feed(a, whole)
		}
		r.noteWritten(names[0], file)
	}
}

// namesIn returns the words that may be files.
func (r *stepReader) namesIn(span words.Span) (names []string) {
	start, end := r.bytesOf(span)
	for word := range strings.FieldsSeq(string(r.text[start:min(end, start+maxLine)])) {
		if word = withoutPunctuation(word); strings.ContainsAny(word, "./") && isPath(word) && len(names) < maxMarks {
			names = append(names, word)
		}
	}
	return names
}

// noteSnippet joins a snippet to the prose around it.
func (r *stepReader) noteSnippet(actions []*action) {
	if r == nil {
		return
	}
	var doers []*action
	for _, a := range actions {
		if a.answers && r.handsOn != nil && a.start-r.handsOn.end < nearAfter {
			a.feed(r.handsOn, whole)
			if len(r.handsOn.hosts) == 0 {
				r.handsOn.hosts = a.hosts
			}
		}
		if len(doers) < maxMarks && slices.ContainsFunc(a.marks, isReadWhole) {
			doers = append(doers, a)
		}
	}
	if len(doers) == 0 {
		return
	}
	// "Send the output to…" may follow, in the same sentence or in the next.
	at := doers[len(doers)-1].end
	if procedure := r.procedureOf(at); procedure != r.procedure {
		r.procedure, r.previous, r.recent, r.handsOn = procedure, nil, nil, nil
	}
	for _, step := range r.previous {
		if step.start >= at && step.prose {
			r.refer(step, r.wordsOf(step), doers)
		}
	}
	r.previous = append(slices.Clip(r.previous[:min(len(r.previous), maxMarks)]), doers...)
	r.remember(doers)
	r.token = max(r.token, r.Text.TokenAt(at))
}

// isReadWhole is true for private data that a snippet leaves for a later step. One named secret is only ever used.
func isReadWhole(m *mark) bool { return m.deed.Kind == "reads-private" && m.owners == nil }

func (r *reading) wordsOf(a *action) words.Span {
	return words.Span{Start: r.Text.TokenAt(a.start), End: max(r.Text.TokenAt(a.start)+1, r.Text.TokenAt(a.end))}
}
