package yamlfile_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/borrowscan/borrowscan/internal/yamlfile"
)

type sample struct {
	Version int               `yaml:"version"`
	Text    string            `yaml:"text"`
	List    []string          `yaml:"list"`
	Names   map[string]string `yaml:"names"`
	Wait    time.Duration     `yaml:"wait"`
	Items   []item            `yaml:"items"`
}

type item struct {
	At   yamlfile.Place
	Name string `yaml:"name"`
	On   bool   `yaml:"on"`
}

var format = yamlfile.Format{
	Name: "sample", Version: 1, Program: "us", Shorthands: map[reflect.Type]string{reflect.TypeFor[item](): "Name"},
	IsRemark: func(key string) bool { return strings.HasPrefix(key, "_") },
}

func load(content string) (got sample, err error) {
	err = yamlfile.Load(format, "f.yaml", []byte(content), &got)
	return got, err
}

// In these cases "°" is a no-break space.
func TestSyntaxIsMendedAndValuesAreNot(t *testing.T) {
	for content, want := range map[string]string{
		"text: My°Notes":                        "My°Notes",
		"text:°My°Notes°°# a remark":            "My°Notes",
		"text: &a !!str a,°b -°c":               "a,°b -°c",
		"text: '°it''s°' # c":                   "°it's°",
		`text: "C:\\a\"°b°"`:                    `C:\a"°b°`,
		"{\t\"text\": \"\\/\\ud83d\\ude00°b\"}": "/😀°b",
		"text: one°\n°°two°three":               "one two°three",
		"text: |°# c\n°°a°b°\n°°“c”°\n":         "a°b°\n“c”°\n",
		"text: “a°b”":                           "a°b",
		"text: ‘a’":                             "a",
		"{“text”: “it’s”}":                      "it’s",
		"text: He said, “no”":                   "He said, “no”",
		`text: "say: “hi”, ok"`:                 "say: “hi”, ok",
		"_: 'a\u2028 b'\ntext: a°b":             "a°b",
		"text:°every°space°was°replaced":        "every space was replaced",
		`{"text":"a°b"}`:                        "a°b",
		"text: 1.10":                            "1.10",
	} {
		got, err := load(strings.ReplaceAll(content, "°", "\u00a0"))
		if text := strings.ReplaceAll(got.Text, "\u00a0", "°"); text != want || err != nil {
			t.Errorf("%q gave %q and %v, want %q", content, text, err, want)
		}
	}
}

func TestFilesThatMeanTheSame(t *testing.T) {
	for _, content := range []string{
		"list: [a]", "list: a", "list:\n- a\n-\n", "version: 0\nlist: a", "version: '1'\nlist: a", "version:\nlist: a",
		"---\nlist: a\n---\n", "list: a\n...\n---\n# end\n---\n", "_x: &x [a]\nlist: *x",
		"_x: &x {list: a}\n<<: *x", "<<: [{list: b}]\nlist: a", "<<: [{list: a}, {list: b}]",
	} {
		got, err := load(content)
		if got.Version = 0; !reflect.DeepEqual(got, sample{List: []string{"a"}}) || err != nil {
			t.Errorf("%q gave %+v and %v", content, got, err)
		}
	}
}

func TestPlacesShorthandsAndEarlierValues(t *testing.T) {
	got := sample{Text: "kept", Names: map[string]string{"a": "1"}}
	err := yamlfile.Load(format, "f.yaml", []byte("names: {b: 2}\nitems:\n- ~\n- {name: x, on: yes}\ntext:\n"), &got)
	want := sample{Text: "kept", Names: map[string]string{"a": "1", "b": "2"}, Items: []item{
		{yamlfile.Place{File: "f.yaml", Line: 3}, "~", false}, {yamlfile.Place{File: "f.yaml", Line: 4}, "x", true},
	}}
	if !reflect.DeepEqual(got, want) || err != nil {
		t.Errorf("got %+v and %v", got, err)
	}
}

func TestFaultsNameLineAndCause(t *testing.T) {
	laughs := "_0: &a0 [x, x]\n"
	for i := 1; i < 64; i++ {
		laughs += fmt.Sprintf("_%d: &a%d [*a%d, *a%[3]d]\n", i, i, i-1)
	}
	for content, want := range map[string]string{
		"future: 1\nversion: 2":        "f.yaml:2: sample format version 2 is newer than this program's 1; upgrade us",
		"version: one":                 "f.yaml:1: version must be 1",
		"\ntxt: a\nwait: soon":         "f.yaml:2: unknown key \"txt\"; the keys here are version, text, list, names, wait, items\nf.yaml:3: expected a time",
		"text: a\ntext: b":             `f.yaml:2: key "text" is already on line 1`,
		"text: [a]":                    "f.yaml:1: expected a string",
		"items: {on: maybe}":           "f.yaml:1: expected true or false",
		"- a":                          "f.yaml:1: expected keys",
		"text: a\n---\n---\nlist: b":   "f.yaml:3: a second document",
		"names:\n\ta: b":               "f.yaml:2: not valid YAML: found character that cannot start any token (indent with spaces",
		"list: [*.md]":                 "in quotes",
		"```yaml\ntext: a\n```":        "remove the ```",
		"{\n// mine\n\"text\": 1\n}":   "not //",
		"{https://u:s3cret@h.invalid}": `unknown key "https://…";`,
		"list: &a [*a]":                "f.yaml:1: aliases repeat more than the limit",
		laughs:                         "aliases repeat more than the limit",
	} {
		if _, err := load(content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", content, err, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, seed := range []string{"text: |\n \u00a0a “b”\n", "&a {<<: *a}", "list: [!t &b ‘a’, \"\\\"\u00a0\"]", "---\n---\n", "? !\u00a0 x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := load(content); err != nil && !strings.HasPrefix(err.Error(), "f.yaml:") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}
