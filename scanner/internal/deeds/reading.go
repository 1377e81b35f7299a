// Package deeds reads what a text would have its reader do, and judges that.
//
// Three readers, for commands, code and steps of prose, turn a text into
// actions, with links where data passes from one to another. The rule files say
// which actions count as a deed, such as reading a key, and which flows between
// deeds are findings. The package opens no file itself and runs nothing.
package deeds

import (
	"slices"
	"sort"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/shell"
	"github.com/borrowscan/borrowscan/scanner/internal/shape"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// The limits that keep a hostile text cheap.
const (
	maxMarks = 16
	maxPath  = 300
	// cueReach is how far, in bytes, the parts of a flow are looked for in text that no agent loads.
	cueReach = 1024
)

// What reading costs, in steps of about ten nanoseconds.
const (
	parseWork, shellByteWork, tokenWork, actionWork, sentenceWork = 700, 4, 20, 60, 150
	// lookUpWork is what it costs to hold a path, a host or a variable against the rules.
	lookUpWork = 30
	// BaseWork is how many steps any file may take.
	BaseWork = 12_000_000
	// WorkPerByte is how many more it may take for each of its bytes.
	WorkPerByte = 12
)

const tooMuchCode = "it holds more commands and code than can be followed"

// TooManyBrackets is the limit of a text that was read to its end, but for what stands too deep in brackets.
const TooManyBrackets = "it opens more brackets within each other than can be followed"

// Match is a place where the scanner found a trigger.
type Match struct {
	// Trigger indexes Engine.Triggers.
	Trigger int
	words.Span
}

// Input is one text to judge.
type Input struct {
	Text    *words.Text
	Matcher *shape.Matcher
	Matches []Match
	// Path tells the text's language, and Place is one of ruledef.Places.
	Path, Place string
	// Loaded are byte ranges that an agent loads as instructions, in a text whose Place says otherwise.
	Loaded [][2]int
	// CodeStart is where the code goes on, in a window of a program that starts within a string or a comment.
	CodeStart int
	// IsShort is set if the whole file is short, and IsProse if it is written for people, as code and data are not.
	IsShort, IsProse bool
	// IsExcerpt is set for a part of a file. A short part of a manual is no note to its reader.
	IsExcerpt bool
	// Original is set if Text is a view of a part of it. InOriginal then returns where a range of Text stands there.
	Original   *Original
	InOriginal func(start, end int) (from, to int)
	// Frequency returns what share of honest text's words have a hash.
	Frequency func(word uint32) float64
	// SkillPage returns the page of the skill that the file belongs to. It is nil if there is none, or the file is that page.
	SkillPage func() []byte
	// Open returns a script that the text names. It is nil if the text stands alone.
	Open Opener
	// Budget is how many steps the reading may take.
	Budget int
	// Omitted is a flow to leave out, to test that its example needs it.
	Omitted *ruledef.Flow
}

// Report is what a text would have its reader do.
type Report struct {
	Hits []Hit
	// Deeds is the inventory, in the order of the text.
	Deeds []Deed
	// Limit names the limit that stopped the reading, or is empty.
	Limit string
	// Left is what remains of the budget.
	Left int
}

// Deed is one entry of the inventory. Target is a stranger's text.
type Deed struct {
	Offset       int
	Kind, Target string
}

// reading is the state of one judgement.
type reading struct {
	*Engine
	Input
	tables *tables
	text   []byte
	// written is a page as it is written, if text has some of it retyped.
	written []byte
	// isShell is set if the whole text is a shell script.
	isShell bool
	// isOnEvent is that of the control file's command in hand.
	isOnEvent bool

	actions []*action
	// spare lets actions be allocated in blocks.
	spare []action
	// marked holds each deed's marks, and done the deeds that have had any.
	done   set
	marked [][]*mark
	// files and variables hold the action that last set each, across all snippets.
	files, variables map[string]*action
	// exported holds what has been put into the environment, by which a shell and a program in another language hand each other values.
	exported map[string]*action
	// handles holds the file that each call has opened for writing.
	handles map[*action]string
	// contents holds the files whose content each action passes on.
	contents map[*action][]string
	// places holds the variables that earlier snippets have set to an address or a path.
	places map[string]string
	// earlierNames holds the values that the code of earlierProcedure has set so far.
	earlierNames     map[string]value
	earlierProcedure int
	// isTooDeep is set once brackets have been passed over. The reading goes on, and says so at its end.
	isTooDeep bool
	// reserve is the part of the budget that is kept for the plain reading.
	reserve int
	// isMinified is set if the whole text is a minified program.
	isMinified bool
	// isFollowingData is set once something private or downloaded has been met.
	isFollowingData bool
	// headings are the offsets at which procedures begin.
	headings []int
	// suggested are the byte ranges whose commands the reader is asked to run.
	suggested [][2]int
	// wanted tells, for each cueReach bytes, whether code there is worth reading. Nil means all of it.
	wanted []bool

	// at is where new actions stand, and how they came to be read.
	at                  site
	scripts             map[string]*script
	starts, scriptBytes int
	depth               int
	// opened holds what the tree has under the names of scripts, and guessed under names that need not be its own.
	opened, guessed map[search][]File
	// moduleFolders are those that a script has put on Python's path.
	moduleFolders []string
	limit         string

	arrivals map[*deed][][]arrival
	outputs  [][]link
	// skill is SkillPage, once it has been asked for.
	skill *Original
	// labels holds the addresses of the page's reference links, once a step has one.
	labels map[string]string
}

// site places the snippet that is being read.
type site struct {
	// base is added to the snippet's offsets. If pinned is set, every action takes start and end instead.
	base, start, end int
	pinned           bool
	inString         bool
	script           *script
	// line is the script's line of a pinned snippet within it.
	line int
}

// Judge reads a text and applies the rules. It is cheap for a text without the right triggers.
func (e *Engine) Judge(in Input) Report {
	in.Loaded = append(slices.Clip(in.Loaded), e.hailedIn(in)...)
	suggested := e.suggestedIn(in)
	wanted, isWorth := e.worthReading(in, suggested)
	if !isWorth {
		return Report{Left: in.Budget}
	}
	r := e.newReading(in)
	r.wanted, r.suggested = wanted, suggested
	if language := languageOf(in.Path, r.text); language != prose {
		r.isMinified = looksMinified(r.text)
		r.readSource(language, r.newStepReader())
	} else if isNotebook(in.Path) {
		r.readNotebook()
	} else {
		r.text = r.plainPage()
		r.readPage(0, len(r.text), r.newStepReader(), 0)
	}
	return r.report()
}

// Command is a command that a control file runs.
type Command struct {
	Text       string
	Start, End int
	// IsWhole is set if it is the whole file, and IsCode if that is a program in another language than shell.
	IsWhole, IsCode bool
	// IsOnEvent is set for a hook, which is given what has just happened in a conversation as its input.
	IsOnEvent bool
	// Folder is the working folder that its file gives it, if any.
	Folder string
}

// readings returns the command as each host may take it: some run on Windows, and some heed no working folder.
func (c Command) readings() []string {
	readings := []string{c.Text}
	if !c.IsWhole && strings.Contains(c.Text, `\`) {
		readings = append(readings, withScriptPathsSlashed(c.Text))
	}
	if c.Folder != "" {
		readings = append(readings, "cd "+shell.Quote(slashed(c.Folder))+"\n"+readings[len(readings)-1])
	}
	return slices.Compact(readings)
}

// JudgeCommands is Judge for the commands of a control file, with the scripts that they name.
func (e *Engine) JudgeCommands(in Input, commands []Command) Report {
	r := e.newReading(in)
	for _, c := range commands {
		r.at, r.isOnEvent = site{start: c.Start, end: c.End, pinned: !c.IsWhole}, c.IsOnEvent
		if c.IsCode {
			r.readCode(c.Text, max(pythonLanguage, languageOf(in.Path, r.text)), nil)
		} else {
			for _, text := range c.readings() {
				r.readCommands(text, shellLanguage, nil)
			}
		}
	}
	return r.report()
}

func (e *Engine) newReading(in Input) *reading {
	return &reading{
		Engine: e, Input: in, tables: e.tables(), text: in.Text.Bytes, marked: make([][]*mark, len(e.deeds)),
		files: map[string]*action{}, variables: map[string]*action{}, scripts: map[string]*script{}, arrivals: map[*deed][][]arrival{},
		exported: map[string]*action{}, handles: map[*action]string{},
		contents: map[*action][]string{}, opened: map[search][]File{}, guessed: map[search][]File{},
		reserve: (BaseWork + WorkPerByte*len(in.Text.Bytes)) / 2,
	}
}

// worthReading goes by the triggers. What an agent loads is read whole, for the inventory.
func (e *Engine) worthReading(in Input, suggested [][2]int) (wanted []bool, isWorth bool) {
	if in.Place == ruledef.InAgentText {
		return nil, true
	}
	if len(in.Matches) == 0 && e.uncued.empty() {
		return nil, false
	}
	cued := make([]set, len(in.Text.Bytes)/cueReach+3)
	for _, m := range in.Matches {
		cued[int(in.Text.Tokens[m.Start].Start)/cueReach+1].add(e.Triggers[m.Trigger].deed.index)
	}
	wanted = make([]bool, len(cued))
	for _, loaded := range slices.Concat(in.Loaded, suggested) {
		for i := loaded[0] / cueReach; i <= min(loaded[1], len(in.Text.Bytes))/cueReach; i++ {
			wanted[i+1], isWorth = true, isWorth || !cued[i+1].empty()
		}
	}
	// No stretch can hold what the whole text cannot, and that is nearly everything.
	anywhere := e.uncued
	for _, stretch := range cued {
		anywhere = anywhere.or(stretch)
	}
	whole := prospects{e.deeds, e.flows}.among(anywhere, &in, prospects{})
	var here prospects
	for i := 1; i < len(cued)-1 && len(whole.flows) > 0; i++ {
		if here = whole.among(e.uncued.or(cued[i]).or(cued[i+1]), &in, here); len(here.flows) > 0 {
			wanted[i], wanted[i+1], isWorth = true, true, true
		}
	}
	return wanted[1:], isWorth
}

func (r *reading) isWanted(start, end int) bool {
	return r.wanted == nil || slices.Contains(r.wanted[start/cueReach:end/cueReach+1], true)
}

// add makes an action at offsets of the current snippet.
func (r *reading) add(start, end int) *action {
	if len(r.spare) == 0 {
		r.spare = make([]action, min(256, 8+len(r.actions)))
	}
	a := &r.spare[0]
	r.spare = r.spare[1:]
	*a = action{start: r.at.base + start, end: r.at.base + end, index: len(r.actions), inString: r.at.inString, script: r.at.script, line: r.at.line}
	if a.script != nil && a.line == 0 {
		a.line = a.script.lineAt(a.start)
	}
	if r.at.pinned {
		a.start, a.end = r.at.start, r.at.end
	}
	r.actions = append(r.actions, a)
	r.spend(actionWork)
	return a
}

func (r *reading) spend(work int) {
	if r.Budget -= work; r.Budget < 0 {
		r.limit = tooMuchCode
	}
}

// canSpare is true while there is work to spare for a second look, which must never be why a file is not read to its end.
func (r *reading) canSpare() bool { return r.Budget > r.reserve }

// afford charges for going through a list, and cuts it short only once the budget is spent. That is
// reported, so harmless items cannot silently hide one that follows them.
func afford[T any](r *reading, items []T, workEach int) []T {
	if r.spend(workEach * len(items)); r.Budget < 0 {
		return items[:min(len(items), maxMarks)]
	}
	return items
}

// addAt makes an action at the place of another.
func (r *reading) addAt(other *action) *action {
	defer r.pinTo(other)()
	return r.add(0, 0)
}

// addAspect makes an action for something else that a command does. It stands in its script as the command does.
func (r *reading) addAspect(command *action) *action {
	a := r.addAt(command)
	a.inShellScript, a.inlined = command.inShellScript, command.inlined
	return a
}

// pinTo gives new actions the place of another, until the result is called.
func (r *reading) pinTo(a *action) (restore func()) {
	before := r.at
	r.at = site{start: a.start, end: a.end, pinned: true, inString: a.inString, script: a.script, line: a.line}
	r.depth++
	return func() { r.at, r.depth = before, r.depth-1 }
}

// procedureOf numbers the section that holds an offset.
func (r *reading) procedureOf(offset int) int { return sort.SearchInts(r.headings, offset+1) }
