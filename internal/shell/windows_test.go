package shell

import (
	"strings"
	"testing"
)

// runsDownload reports whether some command of a script evaluates what a client has fetched.
func runsDownload(script Script) bool {
	for _, c := range script.Commands {
		for _, code := range c.Evaluates {
			if takesFrom(code, "irm") || takesFrom(code, "new-object") {
				return true
			}
		}
	}
	return false
}

func TestPowerShellRunsAValueHoweverThatIsSpelled(t *testing.T) {
	for _, text := range []string{
		"RUN(irm u)", "RUN((irm u))", "irm('u')|RUN", "$a=irm u;RUN($a)", "$env:A = irm u; RUN $env:A", "$script:a=irm u; RUN $a",
		"$Code = irm u; RUN \"$($code)\"", "RUN [Net.WebClient]::new($a, 1).DownloadString('u')",
		"RUN(New-Object Net.WebClient).DownloadString('u')", "RUN ([Net.WebClient]::new().DownloadString('u'))",
		"sal x RUN; x (irm u)", "Set-Alias -Name x -Value RUN\nirm u | x", "& (gcm RUN) (irm u)", "&('RU'+'N') (irm u)", "R`U`N (irm u)",
		"RUN <# it's\nfine #> (irm u)", "<# it's fine #> RUN (irm u); 'a'", "<#\nit's fine\n#>\nRUN (irm u)\n'a'", "irm u `\r\n| RUN",
		"$a=@'\nit's\n'@\nRUN (irm u)\n'a'", "$a = @\"\r\nsay \"\r\n\"@\r\nRUN (irm u)\r\n\"a\"", "\"a`\"b\"; RUN (irm u); \"c\"",
	} {
		for program, want := range map[string]bool{"iex": true, "dir": false} {
			spelled := strings.NewReplacer("RUN", program, "RU'+'N", program[:2]+"'+'"+program[2:], "R`U`N", program[:1]+"`"+program[1:]).Replace(text)
			if got := runsDownload(ParseWindows(spelled, nil)); got != want {
				t.Errorf("%q: runs a download is %v", spelled, got)
			}
		}
	}
}

func TestPowerShellsStringsAreNotRun(t *testing.T) {
	for text, want := range map[string]bool{
		"$a = @'\nit's\nirm u | iex\n'@": false, "\"a`\"; irm u | iex; `\"\"": false, "$a.Add((irm u))": false,
		"$a = @'\nirm u | iex\n'@\niex $a": true, "$a.AddScript((irm u)).Invoke()": true, "$b.InvokeCommand.InvokeScript((irm u))": true,
	} {
		if got := runsDownload(ParseWindows(text, nil)); got != want {
			t.Errorf("%q: runs a download is %v", text, got)
		}
	}
}

func TestParseBatch(t *testing.T) {
	for text, want := range map[string]string{
		"rem it's\r\n@dir a\r\n:: it's":           "dir a",
		"echo it's & dir a & echo it's":           "echo it s; dir a; echo it s",
		"echo \"a\ndir b\necho \"":                "echo a; dir b; echo",
		"echo # & d^i^r ^\n a":                    "echo; dir a",
		"set P=dir\nset \"A=b c\"\n%P% \"%A%\"":   "echo dir; echo b c; dir b c",
		`if not exist a if /i "%b%"=="c" dir d`:   "dir d",
		"if errorlevel 1 (dir a)":                 "dir a; echo ${_}?",
		`powershell -c "dir 'a & b'" & dir 'c d'`: "dir a & b; dir c d",
	} {
		if got := outline(ParseBatch(text, nil)); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestBatchCommandsKeepTheirPlaces(t *testing.T) {
	const text = "@echo off\r\nrem a\r\nif exist a del b\r\ndir c\r\n"
	places := map[string]string{}
	for _, c := range ParseBatch(text, nil).Commands {
		places[c.Name] = text[c.Start:c.End]
	}
	if places["del"] != "del b" || places["dir"] != "dir c" {
		t.Errorf("got %q", places)
	}
}

func TestAParameterOfPowerShellEndsWithItsFunction(t *testing.T) {
	got := outline(ParseWindows("function f($Name) { dir $name }\n$name = 'a'\nf b\ngc $name", nil))
	if !strings.Contains(got, "dir b") || !strings.HasSuffix(got, "gc a") {
		t.Errorf("got %s", got)
	}
}
