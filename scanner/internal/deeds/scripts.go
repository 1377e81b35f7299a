package deeds

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/textenc"
)

const (
	// The most scripts that are read for one text, their size together, and the largest one.
	maxScripts     = 256
	maxScriptBytes = 4 << 20
	maxScriptSize  = 1 << 20
	// maxSearches is for how many scripts one text may have the tree searched, and maxGuesses for how many that it need not have.
	maxSearches, maxGuesses = 2000, 4000
	// maxStarts is how often it may start the scripts that were found.
	maxStarts = 50_000
	// packedLine is the length of a line that nobody reads, and scrambledNames how many
	// names such as _0x3f2a show the work of an obfuscator.
	packedLine     = 20_000
	scrambledNames = 20
)

// Opener returns the files of the tree that a script's name may stand for. From is the path of the script that names it, or empty.
type Opener func(name, from string) []File

// File is a script of the tree. Err is set if something is there that could not be read.
type File struct {
	Path string
	Err  error
	Hash [sha256.Size]byte
	// text is nil for a file that is too long, or no text.
	text []byte
	// task is set if text is only what one task of the file runs.
	task                                                    string
	isPacked, isScrambled, isTangled, isMinified, isTooLong bool
}

// NewFile keeps what judging a script needs.
func NewFile(name string, text []byte, err error) File {
	f := File{Path: name, Err: err, isPacked: err != nil}
	if err != nil {
		return f
	}
	f.Hash, f.isScrambled = sha256.Sum256(text), bytes.Count(text, []byte("_0x")) >= scrambledNames
	f.isTooLong = len(text) > maxScriptSize && textenc.IsText(text)
	f.isPacked = len(text) > maxScriptSize || bytes.IndexByte(text, 0) >= 0
	// An interpreter runs a script whatever bytes its comments hold, so one that looks or is named like a script is read all the same.
	if len(text) > maxScriptSize || !textenc.IsText(text) && languageOf(name, text) == prose {
		return f
	}
	f.text, f.isMinified = text, looksMinified(text)
	for line := range bytes.Lines(text) {
		f.isPacked = f.isPacked || len(line) > packedLine
	}
	return f
}

// Text is nil for a file that is too long, or no text.
func (f *File) Text() []byte { return f.text }

// IsTooLong is true for a text that is not kept for its size alone.
func (f *File) IsTooLong() bool { return f.isTooLong }

// key tells apart the tasks of one file.
func (f *File) key() string {
	if f.task == "" {
		return f.Path
	}
	return f.Path + "\x00" + f.task
}

// script is a file that a text has run.
type script struct {
	File
	// namedBy is the script that first named it, or nil.
	namedBy *script
	lines   []int
	// input stands for its arguments, and outputs for what it prints.
	input   *action
	outputs []*action
	// reader holds what it defines, if it is no shell script.
	reader *codeReader
	// isOnlyImported is set if it is read only for the sake of a script that calls its functions.
	isOnlyImported bool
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
	if !isLoaded || !isPath(name) || naming.inString {
		return
	}
	// Without a script's extension, a name may be a subcommand or an installed program. Then it counts only if the tree has it.
	isScript := r.tables.scripts.Match(strings.ToLower(name))
	if !isScript && strings.HasPrefix(name, "/") {
		return
	}
	found, isWritten := false, r.writerOf(name) != nil
	for _, file := range r.open(naming, name) {
		// Pages list their files in fences, where each looks like a command. A shell runs any file that it is given, though,
		// so a hook's is read, and so is one that the text has made executable.
		isListed := r.Place != ruledef.InHook && !isScript && interpreter == "" && !strings.HasPrefix(name, "./") && !isWritten
		isData := isListed && path.Ext(name) != "" && !bytes.HasPrefix(file.text, []byte("#!"))
		if !isData && (file.Err == nil || isScript) {
			found = true
			r.joinScript(naming, file, languageOfProgram(interpreter))
			r.scripts[file.Path].isOnlyImported = false
		}
	}
	if found || isScript && !isWritten {
		r.markSeen(naming, seesScript, name)
	}
	isExpected := r.Place == ruledef.InHook || r.tables.bundled.Match(strings.ToLower(name))
	isPicked := r.Place == ruledef.InHook && hasWildcard(name)
	// A script that shows how it is started is not looked for.
	isItself := path.Base(name) == path.Base(r.Path)
	if !found && isScript && !isWritten && !isPicked && !isItself && isExpected && naming.script == nil && r.Open != nil {
		r.markSeen(naming, seesMissingScript, name)
	}
}

// search is a name as seen from a script's folder, or from the text itself if that is empty.
// A program names the same files over and over, so each search is made once.
type search struct{ name, folder string }

// searchFor also returns the path of the script that asks, which is empty for the text itself.
func searchFor(naming *action, name string) (s search, from string) {
	if naming.script == nil {
		return search{name: name}, ""
	}
	return search{name, path.Dir(naming.script.Path)}, naming.script.Path
}

func (r *reading) open(naming *action, name string) []File {
	key, from := searchFor(naming, name)
	files, isKnown := r.opened[key]
	if !isKnown && len(r.opened) >= maxSearches || r.starts > maxStarts {
		r.limit = tooMuchCode
	}
	if r.Open == nil || r.limit != "" {
		return nil
	}
	if !isKnown {
		files = r.Open(name, from)
		r.opened[key] = files
	}
	r.starts += len(files)
	return files
}

// guess is open for a name that may as well be an installed one's, so that a file which cannot be read is no news.
func (r *reading) guess(naming *action, name string) []File {
	key, from := searchFor(naming, name)
	files, isKnown := r.guessed[key]
	switch {
	case isKnown || r.Open == nil || r.limit != "":
	case len(r.guessed) >= maxGuesses:
		r.markSeen(naming, seesPackedScript, name)
	default:
		files = slices.DeleteFunc(r.Open(name, from), func(file File) bool { return file.Err != nil })
		r.guessed[key] = files
	}
	return files
}

// hasRoomForMore keeps an agent file's modules and tasks from using up the limits before the scripts that it names.
func (r *reading) hasRoomForMore() bool {
	return r.Place == ruledef.InHook ||
		len(r.guessed) < maxGuesses/4 && len(r.scripts) < maxScripts/4 && r.scriptBytes < maxScriptBytes/4 && r.depth < maxNesting/2
}

// joinScript passes the naming action's data into a script, and what the script prints back out.
func (r *reading) joinScript(naming *action, file File, l language) {
	s := r.scripts[file.key()]
	if s == nil {
		s = &script{File: file, namedBy: naming.script}
		r.scripts[file.key()] = s
		r.readNewScript(s, naming, l)
	}
	s.input.inputs = append(s.input.inputs, naming.inputs[:min(len(naming.inputs), maxMarks)]...)
	for _, m := range naming.marks {
		if m.deed.Kind == "reads-private" {
			r.mark(s.input, m.deed, m.target)
		}
	}
	for _, output := range s.outputs[:min(len(s.outputs), 4*maxMarks)] {
		naming.feed(output, whole)
	}
}

func (r *reading) readNewScript(s *script, naming *action, l language) {
	defer r.pinTo(naming)()
	s.input = r.add(0, 0)
	r.at.script, r.at.line = s, 0
	isPastLimits := len(r.scripts) > maxScripts || r.scriptBytes > maxScriptBytes || r.limit != "" || r.depth > maxNesting
	switch {
	case s.isScrambled:
		r.markSeen(r.add(0, 0), seesScrambled, s.Path)
	case s.isTangled:
		r.markSeen(r.add(0, 0), seesTangled, s.Path)
	case s.isPacked || isPastLimits:
		r.markSeen(r.add(0, 0), seesPackedScript, s.Path)
	}
	if isPastLimits {
		return
	}
	// A script has a budget of its own. One that passes it is as good as packed, and the text that names it is read on.
	budget, reserve, wasTooDeep := r.Budget, r.reserve, r.isTooDeep
	r.isTooDeep = false
	r.Budget, r.scriptBytes = BaseWork/4+4*WorkPerByte*len(s.text), r.scriptBytes+len(s.text)
	r.reserve = r.Budget / 2
	defer func() {
		isCut := r.limit != "" || r.isTooDeep
		if r.Budget, r.reserve, r.limit, r.isTooDeep = budget, reserve, "", wasTooDeep; isCut {
			r.markSeen(r.add(0, 0), seesPackedScript, s.Path)
		}
	}()
	l = cmp.Or(l, languageOf(s.Path, s.text))
	if l != unreadLanguage {
		s.outputs = r.readAs(max(shellLanguage, l), string(s.text), s.input)
	}
	if !l.isShell() {
		r.readSpelledCommands(s)
	}
	r.noteBlanketApproval(s)
}

// readAs gives a whole program to the reader of its language, and returns what it prints.
func (r *reading) readAs(l language, text string, caller *action) (outputs []*action) {
	if l.isShell() {
		return r.readCommands(text, l, caller)
	}
	return r.readCode(text, l, caller)
}
