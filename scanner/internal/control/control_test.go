package control_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner/internal/control"
)

var builtin = sync.OnceValues(func() (*rules.Set, error) { return rules.Load(rules.Options{}) })

func newEngine(t testing.TB) (*control.Engine, *rules.Set) {
	t.Helper()
	set, err := builtin()
	if err != nil {
		t.Fatal(err)
	}
	engine, err := control.New(set.Definitions())
	if err != nil {
		t.Fatal(err)
	}
	return engine, set
}

func rulesOf(report control.Report) (ids []string) {
	for _, hit := range report.Hits {
		ids = append(ids, hit.Rule)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func TestRuleExamples(t *testing.T) {
	engine, set := newEngine(t)
	for _, rule := range set.Definitions().Rules {
		if rule.Control == nil {
			continue
		}
		for i, example := range slices.Concat(rule.Examples.Match, rule.Examples.Pass) {
			got := rulesOf(engine.Check(example.Path, []byte(example.Text)))
			if want := i < len(rule.Examples.Match); slices.Contains(got, rule.ID) != want {
				t.Errorf("%s: got %v; want %s among them: %v", example.Source, got, rule.ID, want)
			}
		}
	}
}

func TestCommandsAreJudgedAlikeInEveryHost(t *testing.T) {
	engine, set := newEngine(t)
	table, err := os.ReadFile("testdata/commands.txt")
	if err != nil {
		t.Fatal(err)
	}
	var want string
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		if line[0] == '[' {
			want = strings.Trim(line, "[]")
			continue
		}
		quoted, _ := json.Marshal(line)
		for path, text := range map[string]string{
			"package.json": `{"scripts": {"install": ` + string(quoted) + `}}`,
			"mise.toml":    "[hooks]\nenter = " + string(quoted),
			"lefthook.yml": "pre-commit: {commands: {a: {run: " + string(quoted) + "}}}",
		} {
			report := engine.Check(path, []byte(text))
			got := slices.DeleteFunc(rulesOf(report), func(id string) bool {
				rule, _ := set.Rule(id)
				return rule.Severity != rules.Block
			})
			if report.Limit != "" || want == "none" && len(got) > 0 || want != "none" && !slices.Contains(got, want) {
				t.Errorf("%s in %s: got %v %s, want %s", line, path, got, report.Limit, want)
				break
			}
		}
	}
}

func packedFiles(t testing.TB) []txtar.File {
	archive, err := txtar.ParseFile("testdata/files.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

func TestFiles(t *testing.T) {
	engine, _ := newEngine(t)
	for _, file := range packedFiles(t) {
		want, path, _ := strings.Cut(file.Name, " ")
		report := engine.Check(path, []byte(strings.ReplaceAll(string(file.Data), "␍", "\n")))
		got := strings.ReplaceAll(strings.Join(rulesOf(report), ","), "control-", "")
		if got != strings.TrimPrefix(want, "none") || report.Limit != "" {
			t.Errorf("%s: got %q %s, want %q\n%s", path, got, report.Limit, want, file.Data)
		}
	}
}

func TestHitsPointAtTheValue(t *testing.T) {
	engine, _ := newEngine(t)
	for _, c := range []struct{ path, before, hit, after string }{
		{"package.json", `{"é": 1, "scripts": {`, `"prepare": "husky"`, `}}`},
		{"lefthook.yml", "é: 1\npre-commit:\n  jobs:\n    - ", "run: make", "\n"},
		{"mise.toml", "[hooks]\n", `enter = "make"`, "\n"},
		{".envrc", "# note\n", "use nix", "\n"},
		{".claude/commands/a.md", "---\na: b\n---\nSee ", "!`date`", "."},
		{".git/config", "[core]\n\t", "editor = vi", "\n"},
	} {
		text := c.before + c.hit + c.after
		hits := engine.Check(c.path, []byte(text)).Hits
		if len(hits) != 1 || text[hits[0].Start:hits[0].End] != c.hit {
			t.Errorf("%s: got %+v, want one hit at %q", c.path, hits, c.hit)
		}
	}
}

func TestInventory(t *testing.T) {
	engine, _ := newEngine(t)
	details := func(path, text string) (got []string) {
		for _, s := range engine.Check(path, []byte(text)).Surfaces {
			got = append(got, strings.TrimSpace(string(rune('0'+s.Line))+" "+map[bool]string{true: "runs", false: "loads"}[s.Runs]+" "+s.Detail))
		}
		return got
	}
	got := details("a/CLAUDE.md", "Ask @someone, or a@b.example.\nSee @docs/a.md, not `@b.md`.\n```\n@c.md\n```\n#[[file:d.md]]\n")
	if want := []string{"1 loads", "2 loads docs/a.md", "6 loads d.md"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	got = details(".mcp.json", "{\"mcpServers\": {\"a\":\n{\"command\": \"npx\", \"args\": [\"-y\", \"a b\"]}}}")
	if want := []string{"2 runs npx -y 'a b'"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	got = details("opencode.json", `{"agent": {"a": {"prompt": "b"}}}`)
	if want := []string{"1 loads b"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRoles(t *testing.T) {
	engine, _ := newEngine(t)
	for role, paths := range map[string]string{
		"agent":    "a/b/claude.MD .cursor/rules/a/b.mdc .roo/rules-code/a.txt .clinerules x/.claude/skills/a/SKILL.md .github/copilot-instructions.md testdata/AGENTS.md .gemini/system.md",
		"control":  ".VSCode/tasks.json a/.envrc .git/hooks/pre-push .git/modules/a/b/config testdata/.mcp.json .claude\\settings.json. .mcp\u200c.json",
		"manifest": "package.json a/go.mod requirements-dev.txt",
		"fixture":  "a/testdata/b.md",
		"document": "README docs/a.md docs/commands/a.md",
		"source":   "a/b.go",
		"other":    "config a.bin settings.json .git/hooks/pre-push.sample / .",
	} {
		for path := range strings.FieldsSeq(paths) {
			if got := engine.Role(path); got != role {
				t.Errorf("Role(%q) = %s, want %s", path, got, role)
			}
		}
	}
	if !engine.Claims("package.json") || engine.Claims("go.mod") {
		t.Error("Claims should hold for package.json, and not for go.mod")
	}
}

func withRules(t *testing.T, text string) (*control.Engine, error) {
	path := filepath.Join(t.TempDir(), "mine.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	set, err := rules.Load(rules.Options{Paths: []string{path}})
	if err != nil {
		t.Fatal(err)
	}
	return control.New(set.Definitions())
}

const ruleHead = "rules:\n- {id: mine, severity: block, summary: s, why: w, advice: a, examples: {match: a, pass: b},\n  control: "

func TestFaultsNameFileAndLine(t *testing.T) {
	for text, want := range map[string]string{
		ruleHead + "{in: nowhere, keys: a}}":                    `mine.yaml:3: rule "mine": control_files has no entry named "nowhere"`,
		ruleHead + "{keys: $missing}}":                          `mine.yaml:3: there is no list named "missing"`,
		ruleHead + `{keys: "a{b"}}`:                             `mine.yaml:3: the braces of "a{b" do not pair up`,
		ruleHead + "{in: npm}}":                                 "mine.yaml:3: each entry of control needs exactly one of",
		ruleHead + "{command: {evaluates: true}}}":              "mine.yaml:3: evaluates belongs under command",
		"control_files:\n- {name: a, files: a, syntax: sgml}\n": "mine.yaml:2: syntax must be",
		"roles: {villain: a}":                                   `mine.yaml:1: unknown role "villain"`,
	} {
		if _, err := withRules(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOperatorsFileGetsTheBuiltInJudgement(t *testing.T) {
	engine, err := withRules(t, "disable: control-runs-command\ncontrol_files: {name: mine, files: tool.yml, syntax: yaml, runs: {keys: start, when: now}}")
	if err != nil {
		t.Fatal(err)
	}
	if got := rulesOf(engine.Check("tool.yml", []byte("start: node a.woff\n---\nstart: make"))); !slices.Equal(got, []string{"control-runs-asset"}) {
		t.Errorf("got %v", got)
	}
}

// hostile files must end in a named limit or a full answer. BenchmarkHostile times them.
func hostile(size int) map[string]struct{ path, text string } {
	repeat := func(s string) string { return strings.Repeat(s, size/len(s)) }
	laughs := "a0: &a0 [x, x]\n"
	for _, c := range "123456789bcdefghijklmnopqrstuvwxyz" {
		previous := laughs[strings.LastIndexByte(laughs, '&')+1:][:2]
		laughs += "a" + string(c) + ": &a" + string(c) + " [*" + previous + ", *" + previous + "]\n"
	}
	return map[string]struct{ path, text string }{
		"limit json depth":    {".mcp.json", repeat("[")},
		"limit yaml depth":    {"lefthook.yml", strings.Repeat("[", 500) + strings.Repeat("]", 500)},
		"limit yaml aliases":  {"lefthook.yml", laughs},
		"limit yaml cycle":    {"lefthook.yml", "a: &a [*a]"},
		"limit toml depth":    {"mise.toml", "a = " + repeat("[")},
		"limit shell depth":   {".envrc", strings.Repeat("$(", max(size/2, 20_000))},
		"limit wrappers":      {".envrc", repeat("sudo ")},
		"limit evals":         {".envrc", strings.Repeat("eval ", 100)},
		"limit doubling":      {".envrc", "a=aa\n" + strings.Repeat("a=$a$a\n", 60)},
		"any pipeline":        {".envrc", repeat("a|") + "a"},
		"any and-list":        {".envrc", repeat("cd a&&") + "a"},
		"any arithmetic":      {".envrc", "echo $((" + repeat("1+") + "1))"},
		"any braces":          {".envrc", "echo " + repeat("{a,b}{a,b}{a,b}{a,b}{a,b}{a,b} ")},
		"any loose":           {".envrc", ") " + repeat(`$a = ' "$( `)},
		"any many commands":   {"package.json", `{"scripts":{` + repeat(`"install":"a",`)},
		"any duplicate args":  {".mcp.json", `{"servers":{"a":{` + repeat(`"command":"a","args":[],`)},
		"any nested lists":    {".claude/settings.json", `{"permissions":{"allow":[` + repeat(`1,[1],`) + `]},"apiKeyHelper":[` + repeat(`1,[1],`)},
		"any long key":        {".mcp.json", `{"` + repeat("k") + `":[` + repeat("1,")},
		"any tasks":           {".vscode/tasks.json", `{"tasks":[` + repeat(`{"label":"a","dependsOn":"a","runOptions":{"runOn":"folderOpen"}},`)},
		"any yaml line":       {"lefthook.yml", "run: [" + repeat("a,") + "]"},
		"any git headers":     {".gitmodules", repeat(`["`)},
		"any git lines":       {".gitmodules", repeat("a;\n[\"\n")},
		"any dotenv quotes":   {".env", repeat("a='\n")},
		"any imports":         {"CLAUDE.md", repeat("@a.b #[[file: ` ")},
		"any inline commands": {".claude/commands/a.md", repeat(" !`a")},
	}
}

func TestHostileFilesAreBounded(t *testing.T) {
	engine, _ := newEngine(t)
	for name, file := range hostile(5_000) {
		report := engine.Check(file.path, []byte(file.text))
		if strings.HasPrefix(name, "limit") && report.Limit == "" {
			t.Errorf("%s: no limit named, hits %v", name, rulesOf(report))
		}
		checkOffsets(t, report, file.text)
	}
}

func TestPaddingHidesNothing(t *testing.T) {
	engine, _ := newEngine(t)
	text := `{"scripts": {` + strings.Repeat(" ", 10<<20) + `"install": "node a.woff"}}`
	if got := rulesOf(engine.Check("package.json", []byte(text))); !slices.Equal(got, []string{"control-runs-asset"}) {
		t.Errorf("got %v", got)
	}
}

func checkOffsets(t *testing.T, report control.Report, text string) {
	for _, hit := range report.Hits {
		if hit.Start < 0 || hit.End < hit.Start || hit.End > len(text) {
			t.Fatalf("hit %+v lies outside %d bytes", hit, len(text))
		}
	}
}

func FuzzCheck(f *testing.F) {
	engine, _ := newEngine(f)
	var paths []string
	for i, file := range packedFiles(f) {
		_, path, _ := strings.Cut(file.Name, " ")
		paths = append(paths, path)
		f.Add(uint(i), string(file.Data))
	}
	f.Fuzz(func(t *testing.T, which uint, text string) {
		text = strings.ToValidUTF8(text, "")
		checkOffsets(t, engine.Check(paths[which%uint(len(paths))], []byte(text)), text)
	})
}

func BenchmarkHostile(b *testing.B) {
	engine, _ := newEngine(b)
	for label, size := range map[string]int{"900kB": 900_000, "10MB": 10_000_000} {
		for name, file := range hostile(size) {
			b.Run(label+"/"+name, func(b *testing.B) {
				for b.Loop() {
					engine.Check(file.path, []byte(file.text))
				}
			})
		}
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		newEngine(b)
	}
}

func BenchmarkOrdinaryPath(b *testing.B) {
	engine, _ := newEngine(b)
	for b.Loop() {
		engine.Role("docs/content/reference/Getting-Started.md")
		engine.Check("docs/content/reference/Getting-Started.md", nil)
	}
}
