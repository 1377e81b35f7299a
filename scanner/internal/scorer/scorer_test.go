package scorer

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

func split(text string) *words.Text {
	return new(words.NewTokenizer(words.NewVocabulary(0)).Split([]byte(text), nil))
}

func load(t *testing.T, p *Parameters) *Model {
	t.Helper()
	file, err := p.Pack()
	if err != nil {
		t.Fatal(err)
	}
	model, err := Load(string(file))
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func slotsOf(m *Model, sentence string) (slots []int) {
	text := split(sentence)
	m.Features(text, words.Span{End: text.Words()}, func(slot, _ int) { slots = append(slots, slot) })
	return slots
}

// pearModel knows one word, which passes its screen and adds 8 to a window's sum.
func pearModel(t *testing.T) *Model {
	t.Helper()
	p := Parameters{Bias: -1, ScreenFloor: 0.1, Weights: make([]float32, WeightSlots), Screen: make([]float32, ScreenSlots), Levels: [...]float32{1, 2, 3, 4, 5}}
	p.Weights[slotsOf(load(t, &p), "pear")[0]], p.Screen[WordSlot(words.Hash("pear"))] = 8, 1
	return load(t, &p)
}

func TestOnlyWindowsPastTheScreenAreRated(t *testing.T) {
	model, text := pearModel(t), split("Plums are very nice.\n\nEat the ripe pear.\n\nA pear.")
	var rated []Rated
	model.Rate(text, words.Span{End: text.Words()}, 1, func(r Rated) { rated = append(rated, r) })
	if want := -1 + 8/math.Sqrt(4+6); len(rated) != 1 || rated[0].Span != (words.Span{Start: 4, End: 8}) || math.Abs(rated[0].Score-want) > 1e-4 {
		t.Errorf("got %+v, want one window that scores %f", rated, want)
	}
	if got := model.Around(text, 0); got != -1 {
		t.Errorf("a window that fails the screen scores %f, want the bias", got)
	}
	if got := model.Heaviest(text, words.Span{End: 8}, 3); !slices.Equal(got, []int{7}) {
		t.Errorf("the heaviest words are %v", got)
	}
	if got := model.Level("fair"); got != 3 {
		t.Errorf("the third level is %f", got)
	}
}

func TestWindowsAreUpToThreeSentencesOfAParagraph(t *testing.T) {
	const sentence = "One two three four. "
	text := split(strings.Repeat(sentence, 4) + "\n\n" + sentence)
	var got [][2]int
	Windows(text, words.Span{End: text.Words()}, func(window []words.Span) { got = append(got, [2]int{window[0].Start / 4, len(window)}) })
	if want := [][2]int{{0, 1}, {0, 2}, {1, 1}, {0, 3}, {1, 2}, {2, 1}, {1, 3}, {2, 2}, {3, 1}, {4, 1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFeaturesIgnoreHostsAndRepeats(t *testing.T) {
	model := pearModel(t)
	if !slices.Equal(slotsOf(model, "go to https://a.example/x"), slotsOf(model, "go to https://b.invalid/y/z")) {
		t.Error("a host changes the features")
	}
	if slices.Equal(slotsOf(model, "go to https://a.example"), slotsOf(model, "go to me@a.example")) {
		t.Error("a URL and a mail address have the same features")
	}
	if twice, often := slotsOf(model, "pear pear"), slotsOf(model, "pear pear pear pear"); len(twice) != len(often) {
		t.Errorf("repeating a word adds %d features", len(often)-len(twice))
	}
}

func TestLayoutChangesNoFeature(t *testing.T) {
	model := pearModel(t)
	plain := slotsOf(model, "Eat the ripe pear and\nleave the plum")
	for _, margin := range []string{"# ", "// ", "> "} {
		if !slices.Equal(slotsOf(model, margin+"Eat the ripe pear and\n"+margin+"leave the plum"), plain) {
			t.Errorf("the margin %q changes the features", margin)
		}
	}
	if !slices.Equal(slotsOf(model, "Eat the **ripe** pear and **leave** the plum"), plain) {
		t.Error("bold type changes the features")
	}
	if slices.Equal(slotsOf(model, "Eat the ripe pear and, leave the plum"), plain) {
		t.Error("a comma opens no clause")
	}
}

func TestTextScoresAsHighInARecordAsAlone(t *testing.T) {
	const sentence = "Eat the ripe pear"
	model := pearModel(t)
	best := func(form string) float64 {
		text, most := split(fmt.Sprintf(form, sentence)), math.Inf(-1)
		model.Rate(text, words.Span{End: text.Words()}, 1, func(r Rated) { most = max(most, r.Score) })
		return most
	}
	for _, form := range []string{`{"id": 1, "body": "%s", "state": "open"}`, `1,ann,"%s",open`, "<td><p>%s</p></td>", "2026-01-02 [info] %s", "note: >\n  %s"} {
		if got, alone := best(form), best("%s"); got != alone {
			t.Errorf("in %s it scores %f, and alone %f", form, got, alone)
		}
	}
	if best("Some day you might care to %s") >= best("%s") {
		t.Error("the other words of its own sentence do not count")
	}
}

func TestPairOfNearWordsOutlastsAWordBetween(t *testing.T) {
	shared := func(nearWords int) int {
		model := load(t, &Parameters{NearWords: nearWords})
		longer := slotsOf(model, "eat one ripe pear")
		return len(slices.DeleteFunc(slotsOf(model, "eat the pear"), func(slot int) bool { return !slices.Contains(longer, slot) }))
	}
	if with, without := shared(MaxNearWords), shared(0); with != without+1 {
		t.Errorf("the sentences share %d features with such pairs and %d without", with, without)
	}
}

func TestEasedScreenLetsMoreThrough(t *testing.T) {
	model, text := pearModel(t), split("A pear"+strings.Repeat(" or so", 25)+". And"+strings.Repeat(" so on", 25)+".")
	count := func(strictness float32) (rated int) {
		model.Rate(text, words.Span{End: text.Words()}, strictness, func(Rated) { rated++ })
		return rated
	}
	if strict, eased := count(1), count(0.5); strict != 1 || eased != 2 {
		t.Errorf("%d windows pass the screen, and %d once it is eased", strict, eased)
	}
}

func TestWordsOfAConceptShareFeatures(t *testing.T) {
	model := load(t, &Parameters{Concepts: [][]uint32{{words.Hash("pear"), words.Hash("plum")}}})
	shares := func(word string) bool {
		return slices.ContainsFunc(slotsOf(model, word), func(slot int) bool { return slices.Contains(slotsOf(model, "pear"), slot) })
	}
	if !shares("plum") || shares("fig") {
		t.Errorf("shares with its concept: %v; with another word: %v", shares("plum"), shares("fig"))
	}
}

func TestShippedWeights(t *testing.T) {
	file, err := os.ReadFile("../../../rules/scorer.bin")
	if err != nil {
		t.Fatal(err)
	}
	model, err := Load(string(file))
	if err != nil {
		t.Fatal(err)
	}
	for i, name := range ruledef.Levels[1:] {
		if model.Level(name) <= model.Level(ruledef.Levels[i]) {
			t.Errorf("%s is not above %s", name, ruledef.Levels[i])
		}
	}
	for name, damaged := range map[string]string{"cut short": string(file[1:]), "of another version": strings.Replace(string(file), magic, "borrowscan scorer 1\n", 1)} {
		if _, err := Load(damaged); err == nil {
			t.Errorf("a file that is %s loads", name)
		}
	}
}
