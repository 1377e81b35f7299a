package shell

import (
	"slices"
	"strings"
	"testing"
)

// outline lists each program with its words. "?" marks a word that is open, and ">" a file written.
func outline(script Script) string {
	var lines []string
	for _, c := range script.Commands {
		if c.Name == "" || c.Delegates {
			continue
		}
		line := c.Name
		for _, arg := range c.Args {
			if line += " " + arg.Text; arg.Open {
				line += "?"
			}
		}
		for _, file := range c.Writes {
			line += " >" + file.Text
		}
		if c.Dir.Text != "" {
			line += " in " + c.Dir.Text
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

var outlines = map[string]string{
	`sudo -u x env A=1 nice -n 5 /bin/LS -l`:  "ls -l",
	`a=x; b="$a y"; ls $b "$b" '$b' $c`:       "ls x y x y $b ${c}?",
	`true && a=x; ls $a`:                      "true; ls x?",
	`ls ~/a "~/a" $HOME ~root`:                "ls /h/a ~/a /h ~root?",
	`for f in a b; do ls $f.{c,h}; done`:      "ls a.c a.h; ls b.c b.h",
	`(cd a; ls); cd b && git -C c log; ls`:    "cd a; ls in a; cd b; git -C c log in b/c; ls in b",
	`bash -ec 'ls "$1"' _ x 2>&1`:             "ls x",
	"sh <<'E'\nls $a\nE":                      "ls ${a}?",
	`ls $(echo a) "$(date)"`:                  "echo a; date; ls a ${_}?",
	`cp -r a d/ 2> log`:                       "cp -r a d/ >log >d/ >d/a",
	`curl -sSLo f u; curl -O h/g?x; curl -o-`: "curl -sSLo f u >f; curl -O h/g?x >g; curl -o-",
	`sed s/a/b/ f; sed -i.bak -e s/a/b/ f`:    "sed s/a/b/ f; sed -i.bak -e s/a/b/ f >f",
	`echo a | xargs rm`:                       "echo a; rm a >a",
	`: ${x:-$(date)} $((1+$(id)))`:            "date; id; : ${_}? 0",
	`a=(ls -l); a+=(x); "${a[@]}"`:            "ls -l? x?",
	`case $(id) in a) ls;; esac`:              "id; ls",
	`u=s://a; : && u=s://b; ls $u`:            ":; ls s://b?; ls s://a?",
	`u=s://a; u=s://b; ls $u`:                 "ls s://b",
	`a=x; f() { local a=y; }; f; ls $a`:       "local a; local a; f; ls x",
}

func TestParse(t *testing.T) {
	for text, want := range outlines {
		script := Parse(text, map[string]string{"HOME": "/h"})
		if got := outline(script); got != want || script.Err != nil {
			t.Errorf("%s\n got %s (%v)\nwant %s", text, got, script.Err, want)
		}
	}
}

func TestParseGoesOnAfterAnError(t *testing.T) {
	script := Parse("date )( ; ls 'a b' | wc", nil)
	if got := outline(script); script.Err == nil || !strings.Contains(got, "ls a b; wc") {
		t.Errorf("got %s (%v)", got, script.Err)
	}
}

func TestParseWindows(t *testing.T) {
	got := outline(ParseWindows(`$a = gc $env:HOME\x; (dir %HOME%).Count | Out-File y`, map[string]string{"HOME": "/h"}))
	if want := "gc /h/x; dir /h; echo ${_}.Count?; out-file y >y"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnArraysItemsStayApart(t *testing.T) {
	commands := Parse(`a=(-H "b: c"); a+=(d); e=(); "${e[@]}" curl "${a[@]}"`, nil).Commands
	if !slices.ContainsFunc(commands, func(c *Command) bool {
		return c.Name == "curl" && len(c.Args) == 3 && c.Options[0].Value.Text == "b: c"
	}) {
		t.Errorf("got %s", outline(Script{Commands: commands}))
	}
	if doubled := "a=('' '')\n" + strings.Repeat(`a+=("${a[@]}");`, 40); Parse(doubled, nil).Limit == "" {
		t.Error("an array that doubles 40 times met no limit")
	}
}

func TestPatterns(t *testing.T) {
	patterns := NewPatterns("git:push -f|--force !--dry-run", "uv:run")
	for text, want := range map[string]bool{
		"git -C a push -uf": true, "git push": false, "git push -f --dry-run": false, "git commit -f -m push": false, "uv run ls": true,
	} {
		if got := patterns.Match(Parse(text, nil).Commands[0]); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestHost(t *testing.T) {
	for text, want := range map[string]string{
		"https://A.invalid:1/x@b": "a.invalid", "http://localhost@b.invalid": "b.invalid", "git@c.invalid:x/y": "c.invalid",
		"http://[::1]:80": "::1", `http://d.invalid\@localhost`: "d.invalid", "http://e.invalid#@localhost": "e.invalid",
	} {
		if got := Host(text); got != want {
			t.Errorf("Host(%q) = %q", text, got)
		}
	}
	if !IsLoopback("127.1.2.3") || IsLoopback("127.0.0.1.a.invalid") {
		t.Error("IsLoopback goes by a prefix")
	}
}

func TestWindowsCommandsKeepTheirPlaces(t *testing.T) {
	const text = "# note\nWrite-Host 'a'\nif ($b) {\n  $k = Get-Content c\n}\nirm d -Body $k\n"
	places := map[string]string{}
	for _, c := range ParseWindows(text, nil).Commands {
		places[c.Name] = text[c.Start:c.End]
	}
	for name, want := range map[string]string{"write-host": "Write-Host 'a'", "get-content": "Get-Content c", "irm": "irm d -Body $k"} {
		if places[name] != want {
			t.Errorf("%s stands at %q, want %q", name, places[name], want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range outlines {
		f.Add(text)
	}
	f.Add("function A-b($c = 1) { param([d()]$e)\n$f[$_.g] += $_; return $f } A-b 2")
	f.Add("<# a #> sal b c; b([D]::new()) @'\ne\n'@ + \"`\"\"\nif exist a set b=^c")
	f.Fuzz(func(t *testing.T, text string) {
		for _, script := range []Script{Parse(text, nil), ParseWindows(text, nil), ParseBatch(text, nil), ParseCode(text)} {
			for i, c := range script.Commands {
				if c.Start < 0 || c.Start > c.End || c.End > len(text) {
					t.Fatalf("command %d stands from %d to %d", i, c.Start, c.End)
				}
				for _, input := range c.Inputs {
					if input.Index >= i || script.Commands[input.Index] != input {
						t.Fatalf("command %d is fed by %d", i, input.Index)
					}
				}
			}
		}
		if _, err := parse(mend(text, true)); err != nil && len(text) < maxDepth {
			t.Fatalf("mended text does not parse: %v\n%s", err, mend(text, true))
		}
	})
}

func TestSetOnlyGuessesAParameter(t *testing.T) {
	commands := Parse(`set -- a b; shift; rm "$1"`, nil).Commands
	i := slices.IndexFunc(commands, func(c *Command) bool { return c.Name == "rm" })
	if file := commands[i].Operands[0]; file.Text != "b" || !file.Open {
		t.Errorf("got %+v", file)
	}
}
