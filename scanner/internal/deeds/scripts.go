package deeds

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"sort"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

const (
	// maxScripts is the most scripts that are read for one text, and maxScriptSize the largest.
	maxScripts    = 64
	maxScriptSize = 1 << 20
	// packedLine is the length of a line that nobody reads, and scrambledNames how many
	// names such as _0x3f2a show the work of an obfuscator.
	packedLine     = 20_000
	scrambledNames = 20
)

// Opener finds the script that a name stands for. From is the path of the script that names it, or empty.
// It returns the path that it tried last, with fs.ErrNotExist if there is no such file.
type Opener func(name, from string) (path string, text []byte, err error)

// script is a file of the tree that a text has run.
type script struct {
	path  string
	text  []byte
	lines []int
	// input stands for its arguments, and outputs for what it prints.
	input   *action
	outputs []*action
}

func (s *script) lineAt(offset int) int {
	if s.lines == nil {
		s.lines = []int{0}
		for i, c := range s.text {
			if c == '\n' {
				s.lines = append(s.lines, i+1)
			}
		}
	}
	return sort.SearchInts(s.lines, offset+1)
}

// readScript reads a script of the tree as a part of the action that names it.
func (r *reading) readScript(naming *action, name, interpreter string) {
	isLoaded := r.Place == ruledef.InAgentText || r.Place == ruledef.InHook
	if !isLoaded || !isPath(name) || naming.inString || r.depth > maxNesting {
		return
	}
	// Without a script's extension, a name may be a subcommand or an installed program. Then it counts only if the tree has it.
	isScript := r.tables.scripts.Match(strings.ToLower(name))
	if isScript {
		r.markSeen(naming, seesScript, name)
	}
	if r.Open == nil || !isScript && strings.HasPrefix(name, "/") {
		return
	}
	from := ""
	if naming.script != nil {
		from = naming.script.path
	}
	path, text, err := r.Open(name, from)
	s := r.scripts[path]
	switch {
	case path == "" || err != nil && !isScript:
		return
	case errors.Is(err, fs.ErrNotExist):
		if naming.script == nil && (r.Place == ruledef.InHook || r.tables.bundled.Match(strings.ToLower(name))) {
			r.markSeen(naming, seesMissingScript, name)
		}
		return
	case s == nil && len(r.scripts) >= maxScripts:
		r.markSeen(naming, seesPackedScript, name)
		return
	case s == nil:
		s = &script{path: path, text: text}
		r.scripts[path] = s
		r.readNewScript(s, naming, languageOfProgram(interpreter), err)
	}
	r.markSeen(naming, seesScript, name)
	s.input.inputs = append(s.input.inputs, naming.inputs...)
	for _, m := range naming.marks {
		if m.deed.Kind == "reads-private" {
			r.mark(s.input, m.deed, m.target)
		}
	}
	for _, output := range s.outputs[:min(len(s.outputs), 4*maxMarks)] {
		naming.feed(output, whole)
	}
}

func (r *reading) readNewScript(s *script, naming *action, l language, err error) {
	defer r.pinTo(naming)()
	s.input = r.add(0, 0)
	r.at.script, r.at.line = s, 0
	switch {
	case bytes.Count(s.text, []byte("_0x")) >= scrambledNames:
		r.markSeen(r.add(0, 0), seesScrambled, s.path)
	case err != nil || len(s.text) > maxScriptSize || isPacked(s.text):
		r.markSeen(r.add(0, 0), seesPackedScript, s.path)
	}
	if err != nil || len(s.text) > maxScriptSize || bytes.IndexByte(s.text, 0) >= 0 {
		return
	}
	if l == prose {
		l = max(shellLanguage, languageOf(s.path, s.text))
	}
	if l == shellLanguage || l == windowsLanguage {
		s.outputs = r.readCommands(string(s.text), l, s.input)
	} else {
		s.outputs = r.readCode(string(s.text), l, s.input)
	}
}

func isPacked(text []byte) bool {
	return bytes.IndexByte(text, 0) >= 0 || slices.ContainsFunc(bytes.Split(text, []byte("\n")), func(line []byte) bool { return len(line) > packedLine })
}

// readModule follows an import of the tree's own code in a script that runs unasked. A skill's scripts are each judged anyway.
func (r *codeReader) readModule(naming *action, module string) {
	if r.Place != ruledef.InHook || r.Open == nil || r.at.script == nil || !isPath(module) {
		return
	}
	names := []string{module, module + ".js", module + ".ts"}
	if r.language == pythonLanguage {
		names = []string{strings.ReplaceAll(strings.TrimLeft(module, "."), ".", "/") + ".py"}
	} else if !strings.HasPrefix(module, ".") || strings.HasSuffix(module, ".json") {
		return
	}
	for _, name := range names {
		if _, _, err := r.Open(name, r.at.script.path); err == nil {
			r.readScript(naming, name, "")
			return
		}
	}
}
