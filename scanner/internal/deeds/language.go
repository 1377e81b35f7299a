package deeds

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

// language is how a file or a snippet is read.
type language uint8

const (
	prose language = iota
	shellLanguage
	batchLanguage
	windowsLanguage
	// pythonLanguage stands for all whose comments start with "#", and scriptLanguage for those with "//".
	pythonLanguage
	scriptLanguage
	// unreadLanguage is that of a file in which only the commands that it spells out are read.
	unreadLanguage
)

// isShell is true for the languages that are read as commands.
func (l language) isShell() bool { return shellLanguage <= l && l <= windowsLanguage }

var languages = func() map[string]language {
	byName := map[string]language{}
	for l, names := range map[language]string{
		shellLanguage:   "sh bash zsh ksh dash fish shell console terminal shellsession shell-session sh-session command",
		windowsLanguage: "ps1 psm1 ps powershell pwsh posh",
		batchLanguage:   "bat batch cmd",
		pythonLanguage:  "py pyw python python2 python3 pypy pycon rb ruby pl perl r rscript lua awk",
		scriptLanguage:  "js mjs cjs jsx ts mts cts tsx javascript typescript node nodejs bun deno ts-node go golang php java kt kts cs csharp rs rust swift",
	} {
		for name := range strings.FieldsSeq(names) {
			byName[name] = l
		}
	}
	return byName
}()

// dialect is where a file's language parts from the one that it is read as.
type dialect uint8

const (
	goDialect dialect = iota + 1
	phpDialect
	// rubyDialect is also Perl's.
	rubyDialect
)

var dialects = map[string]dialect{".go": goDialect, ".php": phpDialect, ".rb": rubyDialect, ".pl": rubyDialect}

func dialectOf(name string) dialect { return dialects[strings.ToLower(path.Ext(name))] }

// runsBackticks is true where backticks start a command. These languages have many kinds of string that the lexer
// does not know, in which a mark may stand alone, so none of their marks is taken to reach past its line.
func (d dialect) runsBackticks() bool { return d == phpDialect || d == rubyDialect }

// IsScript reports whether a file is a program in a language that can be read.
func IsScript(name string, text []byte) bool { return languageOf(name, text) != prose }

// languageOf goes by a file's extension, or else by its "#!" line.
func languageOf(name string, text []byte) language {
	extension := strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
	if extension != "" || !bytes.HasPrefix(text, []byte("#!")) {
		return languages[extension]
	}
	line, _, _ := bytes.Cut(text[:min(len(text), maxPath)], []byte("\n"))
	for word := range strings.FieldsSeq(string(line[2:])) {
		if l := languageOfProgram(path.Base(word)); l != prose {
			return l
		}
	}
	return shellLanguage
}

func languageOfProgram(name string) language {
	return languages[strings.TrimRight(name, "0123456789.")]
}

// labelOf returns the name that a fence's info string starts with, in lower case.
func labelOf(info string) string {
	label := strings.ToLower(strings.TrimLeft(info, "{."))
	return label[:strings.IndexAny(label+" ", " ,:{}")]
}

// languageOfBlock believes a fence's label only as far as its content agrees, since the author chooses both.
func languageOfBlock(label, code string) language {
	if l := languages[label]; l != prose {
		return l
	}
	has := func(signs ...string) bool {
		return slices.ContainsFunc(signs, func(sign string) bool { return strings.HasPrefix(code, sign) || strings.Contains(code, "\n"+sign) })
	}
	switch {
	case has("```"), label == "json" && strings.HasPrefix(code, `{"`):
		return prose
	case has("const ", "let ", "var ", "await ", "fetch(", "require(", "function ", "async function "):
		return scriptLanguage
	case has("import ", "def ", "from ", "with open(", "requests.", "exec(", "eval(", "os.", "subprocess."):
		return pythonLanguage
	case !isUnlabelled(label):
		return prose
	case !startsAsProgram(firstLine(code)) || startsAsPowerShell(code):
		return shellLanguage
	case strings.Contains(code, "=>") || strings.Contains(code, "const ") || strings.Contains(code, "function"):
		return scriptLanguage
	}
	return pythonLanguage
}

// isUnlabelled is true for a fence whose label, if any, says nothing of what it holds.
func isUnlabelled(label string) bool {
	return slices.Contains([]string{"", "!", "text", "txt", "plain", "plaintext", "diff", "patch"}, label)
}
