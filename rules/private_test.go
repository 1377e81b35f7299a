package rules

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

func parsed(t *testing.T, text string) []file {
	t.Helper()
	files, err := parseAll([]source{{"own.yaml", []byte(text)}})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestOperatorsListWithAPrivateNameStaysTheirs(t *testing.T) {
	theirs := parsed(t, `
lists: {fruit: pear, basket: "@fruit, $fruit"}
roles: {agent: $fruit}
rules: [{shapes: ['eat @fruit "@fruit" @order'], examples: {match: ["@fruit"]}}]`)
	if err := keepApart(theirs, map[string]bool{"fruit": true}); err != nil {
		t.Fatal(err)
	}
	f := theirs[0]
	got := []string{
		f.Lists["fruit.own"][0].Text, f.Lists["basket"][0].Text, f.Lists["basket"][1].Text, f.Roles["agent"][0].Text,
		f.Rules[0].Shapes[0].Match.Text, f.Rules[0].Examples.Match[0].Text,
	}
	want := []string{"pear", "@fruit.own", "$fruit.own", "$fruit.own", `eat @fruit.own "@fruit" @order`, "@fruit"}
	if !slices.Equal(got, want) || f.Lists["fruit"] != nil {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPrivateListCannotBeUsed(t *testing.T) {
	err := keepApart(parsed(t, "rules:\n  - shapes:\n      - eat @fruit"), map[string]bool{"fruit": true})
	if err == nil || !strings.Contains(err.Error(), `own.yaml:3: the built-in list "fruit" is private`) {
		t.Errorf("got %v", err)
	}
}

// An operator who adds to a public list expects a rule to read it.
func TestEveryPublicListIsUsed(t *testing.T) {
	sources, err := sourcesIn(builtin)
	if err != nil {
		t.Fatal(err)
	}
	files, err := parseAll(sources)
	if err != nil {
		t.Fatal(err)
	}
	defined, used := map[string]bool{}, map[string]bool{}
	for _, name := range ruledef.ScannerLists {
		used[name] = true
	}
	reference := regexp.MustCompile(`[@$]\w+`)
	for i, f := range files {
		for name := range f.Lists {
			defined[name] = true
		}
		for _, name := range reference.FindAllString(string(sources[i].text), -1) {
			used[name[1:]] = true
		}
	}
	for _, f := range files {
		for _, name := range f.PublicLists {
			if !defined[name.Text] || !used[name.Text] {
				t.Errorf("the public list %q is defined: %v, used: %v", name.Text, defined[name.Text], used[name.Text])
			}
		}
	}
}
