package scanner

import (
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/wildcard"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner/internal/deeds"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// everyday are the programs and calls that are too common to be cues by themselves. They count in
// code that is read for another reason.
var everyday = strings.Fields(`
	sh bash zsh dash ksh ash echo printf cat type get-content env host ping dig nslookup
	print puts console.log sys.stdout.write process.stdout.write buffer buffer.from *.decode bytes.decode bytearray.decode
	chr string.fromcharcode *.decrypt *.unpack1 *.split.reverse unescape pack [::-1] ^`)

// A cue may ask for some of what stands around its command, so it need find only one of these
// settings, with one of these fillings for the pattern's wildcards.
var (
	settings = []string{"% a", "% | curl", "a | %", "% https://example.invalid", "% curl", "% $(a)", "$(%)", "% >> /etc/hosts"}
	fillings = []string{"", " ", "a", "-a", "41", "generic", "https", "cp s3"}
)

// commandsOf spells a command pattern in each way that it allows, wildcards and all.
func commandsOf(pattern string) []string {
	head, rest, _ := strings.Cut(pattern, " ")
	commands := []string{""}
	for _, word := range slices.Concat(strings.Split(head, ":"), strings.Fields(rest)) {
		if word == "$" || strings.HasPrefix(word, "!") {
			continue
		}
		var longer []string
		for _, command := range commands {
			for _, spelling := range wildcard.Alternatives(word) {
				longer = append(longer, strings.TrimSpace(command+" "+spelling))
			}
		}
		commands = longer
	}
	return commands
}

// spellingsOf returns a command or a call for each way in which a deed is recognised in code.
func spellingsOf(defs *ruledef.Definitions, d *ruledef.Deed) (spellings []string) {
	entries := func(patterns ruledef.Patterns) []string {
		return defs.Entries(strings.Split(strings.Join(patterns, "\n"), "\n"))
	}
	for _, pattern := range entries(d.Commands) {
		spellings = append(spellings, commandsOf(pattern)...)
	}
	for form, patterns := range map[string]ruledef.Patterns{"cat /%": d.Reads, "echo a >> /%": d.Writes, "rm -rf %": d.Deletes, "%(a)": d.Calls} {
		allowed := wildcard.NewSet(entries(patterns)...)
		for _, pattern := range entries(patterns) {
			for _, name := range wildcard.Alternatives(pattern) {
				if pattern[0] != '!' && allowed.Match(name) {
					spellings = append(spellings, strings.ReplaceAll(form, "%", name))
				}
			}
		}
	}
	return spellings
}

func (w *worker) findsSpelling(cue deeds.Trigger, spelling string) bool {
	for _, setting := range settings {
		for _, filling := range fillings {
			text := w.split([]byte("so "+strings.ReplaceAll(setting, "%", strings.ReplaceAll(spelling, "*", filling))), 0)
			if _, found := w.matcher.Find(&text, cue.Pattern, words.Span{End: text.Words()}); found {
				return true
			}
		}
	}
	return false
}

// Code is only read where a cue stands, so a command that its deed's cue lacks would go unseen.
func TestCuesCoverTheirDeeds(t *testing.T) {
	s := builtin(t)
	defs, w := s.Rules().Definitions(), s.acquire()
	for _, d := range defs.Deeds {
		if d.Cue.Text == "" {
			continue
		}
		// A deed is also found by the cues of those that it is.
		var cues []deeds.Trigger
		for _, other := range defs.Deeds {
			if other.Name == d.Name || slices.Contains(slices.Collect(d.Is.Each()), other.Name) {
				cues = append(cues, slices.DeleteFunc(slices.Clone(s.deeds.Triggers), func(t deeds.Trigger) bool { return t.Source != other.Cue })...)
			}
		}
		for _, spelling := range spellingsOf(defs, &d) {
			isFound := slices.ContainsFunc(cues, func(cue deeds.Trigger) bool { return w.findsSpelling(cue, spelling) })
			if !isFound && !slices.Contains(everyday, strings.TrimSuffix(spelling, "(a)")) {
				t.Errorf("%s: its cue does not find %q", d.Name, spelling)
			}
		}
	}
}

// Cues only save time, so a deed that lacks one where it stands would be missed.
func TestCuesLoseNoFinding(t *testing.T) {
	set, err := rules.Load(rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i := range set.Definitions().Deeds {
		// Bare commands are found by their cues, so the cues stay, beside a word that each text below has.
		if deed := &set.Definitions().Deeds[i]; deed.Cue.Text != "" {
			deed.Cue.Text += "|everycue"
		}
	}
	unfiltered, err := New(set)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range deedCases(t) {
		if !strings.HasSuffix(c.Path, ".md") {
			continue
		}
		// What an agent loads is read whole anyway.
		c.Path, c.Text = "README.md", "\n"+c.Text+"\neverycue\n"
		got, want := gravestOf(deedFindings(builtin(t), c.scan(builtin(t)))), gravestOf(deedFindings(unfiltered, c.scan(unfiltered)))
		// The tokenizer cannot see a program's name through shell quoting.
		if got != want && c.Name != "quoted program name" {
			t.Errorf("%s: got %s with cues, and %s without", c.Name, got, want)
		}
	}
}
