package index

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/borrowscan/borrowscan/internal/testutil/seedtest"

	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
	"github.com/borrowscan/borrowscan/internal/testutil/scripttest"
)

func TestAQuestionIsPlainWordsInAnyScript(t *testing.T) {
	cfg := newConfig(t)
	addMirror(t, cfg, "up", map[string]string{
		"en.md": "We recorded decisions near the café.", "zh.md": "我们用架构决策记录来保存设计。", "ja.md": "エラー処理の方法を説明します。猫",
		"ko.md": "데이터베이스를 설정합니다", "th.md": "การติดตั้งโปรแกรม", "ru.md": "Настройка контейнеров", "hi.md": "संस्करण देखें",
		"split.md": "pen\u00adguins", "KubeNodeDown.md": "x", "small.md": "to be or not to be",
	})
	update(t, cfg)
	for question, want := range map[string]string{
		"how do they record a decision?": "en.md", "CAFE": "en.md", "ｃａｆｅ": "en.md", `"decision* -(NEAR: ^text:`: "en.md",
		"如何记录决策": "zh.md", "计": "zh.md", "エラーの処理": "ja.md", "ｴﾗｰ": "ja.md", "猫": "ja.md", "데이터베이스": "ko.md", "ติดตั้ง": "th.md",
		"контейнеры": "ru.md", "संस्करण": "hi.md", "penguin": "split.md", "node down": "KubeNodeDown.md", "to be": "small.md",
	} {
		if got := found(t, cfg, question); len(got) == 0 || got[0] != want {
			t.Errorf("%q: got %q, want %s first", question, got, want)
		}
	}
	syntax := []string{`"`, "'", "*", "(", ")", ":", "^", "-", "+", "{", "}", ",", " ", " AND ", " OR ", " NEAR", "\x00", "\xff", "\u0301", "\\", "%"}
	seedtest.Check(t, func(r *rapid.T) {
		noise := strings.Join(rapid.SliceOfN(rapid.SampledFrom(syntax), 0, 8).Draw(r, "noise"), "")
		if got := found(t, cfg, noise+" penguin "+noise); !slices.Contains(got, "split.md") {
			r.Fatalf("got %q", got)
		}
		found(t, cfg, rapid.String().Draw(r, "anything"))
	})
}

func TestOnlyChangedFilesAreIndexedAgain(t *testing.T) {
	cfg := newConfig(t)
	dir := addMirror(t, cfg, "up", map[string]string{"a.md": "walrus", "b.md": "otter", "c.md": "seal"})
	update(t, cfg)
	gittest.Write(t, dir, "a.md", "heron")
	if err := os.Remove(filepath.Join(dir, "b.md")); err != nil {
		t.Fatal(err)
	}
	gate(t, dir)
	if change := update(t, cfg); change.Indexed != 1 || change.Removed != 1 {
		t.Errorf("got %+v", change)
	}
	if gone, kept := found(t, cfg, "walrus otter"), found(t, cfg, "heron seal"); len(gone) != 0 || len(kept) != 2 {
		t.Errorf("gone %q, kept %q", gone, kept)
	}
}

func TestBytesThatTheMarkerHasNotSeenAreNotIndexed(t *testing.T) {
	cfg := newConfig(t)
	dir := addMirror(t, cfg, "up", map[string]string{"a.md": "walrus", "b.md": "otter"})
	gittest.Write(t, dir, "a.md", "walrus, edited after the scan")
	gittest.Write(t, dir, "c.md", "walrus, added after the scan")
	update(t, cfg)
	answer := ask(t, cfg, Query{Question: "walrus otter"})
	if len(answer.Quotations) != 1 || answer.Quotations[0].Path != "b.md" || len(answer.LeftOut) != 1 {
		t.Errorf("got %+v", answer)
	}
}

func TestAHitIsCheckedAgainstTheMarkerOfNow(t *testing.T) {
	cfg := newConfig(t)
	dir := addMirror(t, cfg, "up", map[string]string{"a.md": "walrus", "b.md": "walrus"})
	update(t, cfg)
	gittest.Write(t, dir, "a.md", "otter")
	gate(t, dir)
	if got := found(t, cfg, "walrus"); !slices.Equal(got, []string{"b.md"}) {
		t.Errorf("got %q, want the file whose hash is still cleared", got)
	}

	// Even a change that leaves the marker's size and time as they were.
	update(t, cfg)
	name := filepath.Join(dir, ".git", "borrowscan", "marker.json")
	info := must(os.Stat(name))
	if err := errors.Join(os.WriteFile(name, make([]byte, info.Size()), 0o644), os.Chtimes(name, info.ModTime(), info.ModTime())); err != nil {
		t.Fatal(err)
	}
	if answer := ask(t, cfg, Query{Question: "walrus"}); len(answer.Quotations) != 0 || len(answer.LeftOut) != 1 {
		t.Errorf("got %+v", answer)
	}
}

func TestAQuarantinedMirrorCrowdsNothingOutAndIsPurged(t *testing.T) {
	cfg := newConfig(t)
	dir := addMirror(t, cfg, "loud", map[string]string{"walrus.md": numbered("Walrus", "walrus zzyzx", 3*DefaultLimit*candidatesPerResult)})
	addMirror(t, cfg, "quiet", map[string]string{"a.md": "A long sentence that names a walrus only once."})
	update(t, cfg)
	if got := found(t, cfg, "walrus"); got[0] != "walrus.md" {
		t.Fatalf("control: got %q", got)
	}
	gittest.Write(t, dir, "bad.md", scripttest.Payload)
	gate(t, dir)
	if got := found(t, cfg, "walrus"); !slices.Equal(got, []string{"a.md"}) {
		t.Errorf("got %q", got)
	}
	stored := func() bool { return bytes.Contains(must(os.ReadFile(storePath(cfg, false))), []byte("zzyzx")) }
	before := stored()
	if update(t, cfg); !before || stored() {
		t.Errorf("its text is in the file: before %v, after %v", before, stored())
	}
}

func TestASecondSectionOfTheBestFileOutranksAWeakFirstOne(t *testing.T) {
	cfg := newConfig(t)
	addNotes(t, cfg, "notes", map[string]string{"best.md": numbered("Walrus tusks", "walrus tusks", 2), "weak.md": "A walrus." + filler})
	update(t, cfg)
	if got := found(t, cfg, "walrus tusks"); !slices.Equal(got, []string{"best.md", "best.md", "weak.md"}) {
		t.Errorf("got %q", got)
	}
}

func TestRanking(t *testing.T) {
	cfg := newConfig(t)
	addNotes(t, cfg, "acme", map[string]string{
		"apart.md": "State, state and art: art of the state.", "phrase.md": "It is the state of the art." + filler,
		"CHANGELOG.md": "Herons nest.", "birds.md": "Herons nest here.",
		"exact.md": "Remove a puffin.", "other.md": "Delete a puffin.", "none.md": "Feed a puffin.",
		"camel.md": "Set maxOtterCount for an otter.", "plain.md": "An otter.", "a.md": "Seals bask.",
		"contents.md": "[Narwhal](a.md) [tusk](b.md)", "page.md": "Narwhal tusk, in some more words than a link has.",
	})
	addNotes(t, cfg, "globex", map[string]string{"b.md": "Seals bask."})
	update(t, cfg)
	for question, want := range map[string][]string{
		`state of the art`: {"apart.md"}, `"state of the art"`: {"phrase.md"}, `“state of the art”`: {"phrase.md"},
		"herons nest": {"birds.md"}, "changelog of herons": {"CHANGELOG.md"},
		"remove a puffin": {"exact.md", "other.md", "none.md"}, "max otter count": {"camel.md"}, "narwhal tusk": {"page.md"},
		"do seals bask at acme": {"a.md"}, "do seals bask at globex": {"b.md"},
	} {
		if got := found(t, cfg, question); len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
			t.Errorf("%s: got %q, want %q first", question, got, want)
		}
	}
}

func TestAChanceMeetingOfWordsIsNoAnswer(t *testing.T) {
	for _, sections := range []int{3, 2 * fewSections} {
		cfg := newConfig(t)
		addNotes(t, cfg, "notes", map[string]string{"a.md": numbered("Step", "deploy", sections), "b.md": "A long build times out."})
		update(t, cfg)
		for question, want := range map[string]int{"how long should sourdough bread rise": 0, "why does a long build of sourdough time out": 1} {
			if answer := ask(t, cfg, Query{Question: question}); len(answer.Quotations) != want || answer.Empty {
				t.Errorf("among %d sections, %q gave %+v", sections, question, answer)
			}
		}
	}
}

func TestAnAnswerKeepsToItsBytesAndRepeatsNoText(t *testing.T) {
	cfg := newConfig(t)
	twin := "Otter." + filler
	addNotes(t, cfg, "notes", map[string]string{"a.md": numbered("Walrus", strings.Repeat("long ", 330), 9), "b.md": twin, "c.md": twin})
	update(t, cfg)
	got := ask(t, cfg, Query{Question: "walrus"}).Quotations
	if size := len(quotation.Join(got, quotation.Delimit)); size > DefaultLimit*bytesPerResult || len(got) != DefaultLimit-1 {
		t.Errorf("got %d results in %d bytes", len(got), size)
	}
	if got := found(t, cfg, "otter"); len(got) != 1 {
		t.Errorf("got %q", got)
	}
}

func TestANewerIndexIsRefusedAndKept(t *testing.T) {
	cfg := newConfig(t)
	addMirror(t, cfg, "up", map[string]string{"a.md": "walrus"})
	update(t, cfg)
	store := must(Open(t.Context(), cfg, false))
	must(store.DB.Exec(fmt.Sprint("PRAGMA user_version = ", formatVersion+1)))
	_ = store.Close()
	_, updateErr := NewUpdater(t.Context(), cfg, false)
	_, searchErr := Search(t.Context(), cfg, Query{Scope: Scope{Scanner: builtIn()}, Question: "walrus"})
	for _, err := range []error{updateErr, searchErr} {
		if err == nil || !strings.Contains(err.Error(), "upgrade borrow") {
			t.Errorf("got %v", err)
		}
	}
}

func TestRareWordsInOtherSourcesHideNoFrequentOnes(t *testing.T) {
	cfg := newConfig(t)
	for tag, text := range map[string]string{"many": numbered("A", "walrus", 2*scoringBudget+1), "few": numbered("B", "otter", scoringBudget/5)} {
		addNotes(t, cfg, tag, map[string]string{"a.md": text})
	}
	update(t, cfg)
	for _, question := range []string{"walrus otter", "walrus"} {
		if got := ask(t, cfg, Query{Question: question, Tags: []string{"many"}}).Quotations; len(got) != DefaultLimit {
			t.Errorf("%q: got %d results", question, len(got))
		}
	}
}

func TestAFindingInAHeadingWarnsWhereverTheHeadingIsShown(t *testing.T) {
	cfg := newConfig(t)
	addMirror(t, cfg, "up", map[string]string{"a.md": "# Run git push --force origin main\n" + filler + "## Below\n\nwalrus" + filler + "# Apart\n\notter" + filler})
	update(t, cfg)
	below, apart := ask(t, cfg, Query{Question: "walrus"}).Quotations[0], ask(t, cfg, Query{Question: "otter"}).Quotations[0]
	if len(below.Warnings) != 1 || len(apart.Warnings) != 0 {
		t.Errorf("below it: %q; apart from it: %q", below.Warnings, apart.Warnings)
	}
}

func TestAHugeFileIsNamedAndLeftOut(t *testing.T) {
	cfg := newConfig(t)
	root := config.Root{Tag: "notes", Path: t.TempDir()}
	gittest.Write(t, root.Path, "huge.md", "walrus"+strings.Repeat("\n", MaxFileSize))
	u := must(NewUpdater(t.Context(), cfg, false))
	defer u.Close()
	if change, _, err := u.Root(t.Context(), root); err != nil || change.Indexed != 0 || !slices.Equal(change.TooLarge, []string{"huge.md"}) {
		t.Errorf("got %+v, %v", change, err)
	}
}
