package ignore_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/ignore"
)

var paths = []string{
	"a", "b.md", "ab.md", "c.txt", "A.MD", "d/a", "d/a.md", "d/b.md", "d/e/a.md", "d/e/f/b", "x/d/a.md", "x/a/b.md",
	"d.md/a", "a+b", "(a)", "x|", "a$", "^a", "{a}", "#a", "!a", "a b", "a ", "[a]", "a*", "a?", `a\`, "é.md", "-", "]", "1",
}

var patternSets = []string{
	"*.md", "*.md\n!b.md", "d/\n!d/a.md", "d/*\n!d/a.md", "d/a.md", "/a", "a", "a/", "d/e/", "/d", "**/a.md", "d/**", "d/**/a.md",
	"**/d/**", "**", "*", "*/", "/*", "/*\n!/d", "*\n!*/\n!*.md", "d/*.md", "d/*/a.md", "a**", "**.md", "d/***/b", "d/**\n!d/e/",
	"?", "?.md", "??.md", "d?a", "[ab].md", "[!a].md", "[^a].md", "[a-c].*", "[c-a].*", "[]]", "[!]]", "[a-]", "[[:upper:]]*", "[[:digit:]a]",
	"[[:nope:]]", "d[/]a", "d[!x]a", "[a", `\[a\]`, `[\]]`, "a+b", "(a)", "x|", "a$", "^a", "{a}", "a.md", "#a", `\#a`, `\!a`, "!a",
	"a b", "a ", `a\ `, " a", `a\*`, `a\?`, `a\\`, `a\`, "é.*", "\ufeff*.md", "*.md\r\n!b.md\r", "/", "!", "//a", "./a", "d//",
}

func randomSets(count int) []string {
	pieces := []string{"a", "b", "d", "e", ".md", "/", "/", "*", "*", "/**/", "?", "[a-d]", "[!b]", "\n", "\n!"}
	random := rand.New(rand.NewPCG(1, 2))
	var sets []string
	for len(sets) < count {
		set := ""
		for range 1 + random.IntN(7) {
			set += pieces[random.IntN(len(pieces))]
		}
		// Versions of git differ on "**" that touches a name.
		if !strings.Contains(strings.ReplaceAll(set, "/**/", "/"), "**") {
			sets = append(sets, set)
		}
	}
	return sets
}

// Each set gets a folder of its own, so that git is run once.
func TestAgreesWithGit(t *testing.T) {
	dir, sets := t.TempDir(), slices.Concat(patternSets, randomSets(250))
	var asked strings.Builder
	for i, set := range sets {
		folder := filepath.Join(dir, strconv.Itoa(i))
		if err := os.Mkdir(folder, 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, ".gitignore"), []byte(set+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		for _, path := range paths {
			asked.WriteString(strconv.Itoa(i) + "/" + path + "\x00")
		}
	}
	git := func(args ...string) string {
		cmd := exec.Command("git", append([]string{"-c", "core.ignoreCase=false"}, args...)...)
		cmd.Dir, cmd.Stdin, cmd.Env = dir, strings.NewReader(asked.String()), []string{"HOME=" + dir, "GIT_CONFIG_NOSYSTEM=1"}
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("git %s: %v", args[0], err)
		}
		return string(out)
	}
	git("init", "-q")
	ignoredByGit := map[string]bool{}
	for path := range strings.SplitSeq(git("check-ignore", "--no-index", "--stdin", "-z"), "\x00") {
		ignoredByGit[path] = true
	}
	for i, set := range sets {
		patterns := ignore.Parse([]byte(set + "\n"))
		for _, path := range paths {
			if got := patterns.Match(path, false); got != ignoredByGit[strconv.Itoa(i)+"/"+path] {
				t.Errorf("%q on %q: ignored is %v, and git disagrees", set, path, got)
			}
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, content := range map[string]string{
		"CR":                 "x\rcafé\r",
		"UTF-16":             "\xff\xfec\x00a\x00f\x00\xe9\x00\r\x00\n\x00",
		"Windows-1252":       "caf\xe9\r\n",
		"non-breaking space": "café\u00a0\n",
	} {
		if patterns := ignore.Parse([]byte(content)); !patterns.Match("docs/café", false) || patterns.Match("cafe", false) {
			t.Errorf("%s is misread", name)
		}
	}
}

func TestNewRefusesWhatCanNeverMatch(t *testing.T) {
	for _, pattern := range []string{"", "[a", `a\`} {
		if _, err := ignore.New([]string{pattern}); err == nil {
			t.Errorf("%q was taken", pattern)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, set := range patternSets {
		f.Add(set, "d/a.md")
	}
	f.Fuzz(func(t *testing.T, set, path string) {
		if ignore.Parse([]byte(set)).Match(path, true) && !ignore.Parse([]byte(set)).Match(path+"/below", false) {
			t.Errorf("%q ignores the folder %q but not its content", set, path)
		}
	})
}
