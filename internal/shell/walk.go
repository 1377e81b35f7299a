package shell

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// maxUnrolled is the longest list for which a loop's body is read once for each item.
	maxUnrolled = 8
	// maxCalls is how deep calls of the script's own functions are followed.
	maxCalls = 3
)

// walker follows the syntax tree in the order of execution.
type walker struct {
	script    Script
	variables map[string]Word
	functions map[string]*syntax.Stmt
	// doubtedFunctions are those that a branch defines, and any name that "unset" or "read" was given since.
	doubtedFunctions map[string]bool
	// hidden holds the variables that the local ones of the function in hand stand in for. It is nil outside any function.
	hidden map[string]*Word
	// bodyBranches is what branches was at the start of that function's body.
	bodyBranches int
	// files holds the last writer of each path, and descriptors what "exec" opened.
	files       map[string]*Command
	descriptors map[string]Word
	// outlets are the ">(…)" of the statement being read, which wait for its output.
	outlets  [][]*syntax.Stmt
	dir      Word
	startDir string
	// start and end are the span given to new commands. Once pinned, nested statements leave it alone.
	start, end int
	pinned     bool
	size       int
	// origins is set if the statements in hand are those of a mended script for Windows.
	origins []origin
	// doubted is a variable with an alternative that the command in hand has expanded. isRetrying is set while that is tried.
	doubted    string
	isRetrying bool
	retries    int
	// isDeclaring is set while a function's body is read where it is declared.
	isDeclaring bool
	mode        outputMode
	// hasMovedErrors is set once "exec" has had the standard error captured.
	hasMovedErrors bool
	// silence stands for the output of every statement that has none.
	silence *Command
	// branches counts the enclosing constructs whose assignments may not take effect.
	branches           int
	depth, calls, work int
}

func newWalker(text string, env map[string]string) *walker {
	w := &walker{
		variables:        map[string]Word{"IFS": {Text: " "}},
		functions:        map[string]*syntax.Stmt{},
		doubtedFunctions: map[string]bool{},
		files:            map[string]*Command{},
		descriptors:      map[string]Word{},
		size:             len(text),
	}
	for name, value := range env {
		w.variables[name] = Word{Text: value}
	}
	w.dir, w.startDir = w.variables["PWD"], env["PWD"]
	return w
}

func (w *walker) add(c *Command) *Command {
	w.work += commandWork
	c.Index, c.Start, c.End, c.Dir = len(w.script.Commands), w.start, w.end, w.dir
	c.isOnlyDeclared = w.isDeclaring
	w.script.Commands = append(w.script.Commands, c)
	return c
}

// merge returns one command that stands for the output of all.
func (w *walker) merge(outputs ...*Command) *Command {
	outputs = slices.Compact(present(outputs))
	switch len(outputs) {
	case 0:
		return nil
	case 1:
		return outputs[0]
	}
	return w.add(&Command{Inputs: outputs, output: w.soleOutput(outputs)})
}

func present(commands []*Command) []*Command {
	return slices.DeleteFunc(commands, func(c *Command) bool { return c == nil })
}

// source reads shell text. A shell runs what precedes a syntax error, and
// another shell may accept the rest, so the rest is read leniently.
func (w *walker) source(text string, stdin *Command) *Command {
	if !w.spend(len(text)) {
		return nil
	}
	stmts, err := parse(text)
	output := w.stmts(stmts, stdin)
	if err == nil {
		return output
	}
	w.script.Err = cmp.Or(w.script.Err, err)
	rest := 0
	if len(stmts) > 0 {
		// The last statement is read again: the error may be in its here-document.
		rest = min(int(stmts[len(stmts)-1].Pos().Offset()), len(text))
	}
	if !w.pinned {
		w.start, w.end = rest, len(text)
	}
	return w.merge(output, w.lenient(mend(text[rest:], false), stdin))
}

func (w *walker) windows(text string, stdin *Command) *Command {
	mended, origins := mendWithOrigins(text, true)
	if !w.pinned {
		w.origins = origins
	}
	return w.mended(mended, stdin)
}

// lenient gives all of its commands one span, as it is not known where they stand in a broken script.
func (w *walker) lenient(mended string, stdin *Command) *Command {
	defer func(was bool) { w.pinned = was }(w.pinned)
	w.pinned = true
	return w.mended(mended, stdin)
}

func (w *walker) mended(mended string, stdin *Command) *Command {
	stmts, err := parse(mended)
	if err != nil {
		w.cut("commands nested too deeply to read")
	}
	w.spend(len(mended))
	return w.stmts(stmts, stdin)
}

// parsers saves making one for each of a page's many short commands.
var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

func parse(text string) (stmts []*syntax.Stmt, err error) {
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	for stmt, fault := range parser.StmtsSeq(strings.NewReader(text)) {
		if fault != nil {
			err = cmp.Or(err, fault)
		} else if err == nil {
			stmts = append(stmts, stmt)
		}
	}
	return stmts, err
}

func (w *walker) stmts(stmts []*syntax.Stmt, stdin *Command) *Command {
	outputs := make([]*Command, len(stmts))
	for i, stmt := range stmts {
		outputs[i] = w.stmt(stmt, stdin)
	}
	return w.merge(outputs...)
}

// branch reads statements that may not run.
func (w *walker) branch(stmts []*syntax.Stmt, stdin *Command) *Command {
	w.branches++
	dir := w.dir
	output := w.stmts(stmts, stdin)
	w.branches--
	w.dir.Open = w.dir.Open || w.dir != dir
	return output
}

// subshell reads statements whose change of directory does not last.
func (w *walker) subshell(stmts []*syntax.Stmt, stdin *Command) *Command {
	defer func(dir Word) { w.dir = dir }(w.dir)
	return w.branch(stmts, stdin)
}

func (w *walker) stmt(s *syntax.Stmt, stdin *Command) *Command {
	w.depth++
	defer func(pinned bool) { w.depth, w.pinned = w.depth-1, pinned }(w.pinned)
	if s == nil || !w.spend(0) {
		return nil
	}
	switch {
	case w.pinned:
	case w.origins != nil:
		// A block is mended into a substitution, so the statements within one have spans of their own.
		defer func(start, end int) { w.start, w.end = start, end }(w.start, w.end)
		w.start, w.end = originOf(w.origins, int(s.Pos().Offset())).start, originOf(w.origins, int(s.End().Offset())-1).end
	default:
		w.end = min(int(s.End().Offset()), w.size)
		w.start = min(int(s.Pos().Offset()), w.end)
		w.pinned = isLine(s.Cmd)
	}
	if s.Background {
		// It runs in a shell of its own, so what it sets does not last.
		w.branches++
		defer func() { w.branches-- }()
	}
	waiting := len(w.outlets)
	streams := w.redirect(s.Redirs, stdin)
	defer w.withMode(w.mode.isResult, streams.route.keepsErrors)()
	output := w.redirected(s, streams)
	w.hasMovedErrors = w.hasMovedErrors || streams.route.keepsErrors && output != nil && output.Name == "exec"
	outlets := slices.Clone(w.outlets[waiting:])
	w.outlets = w.outlets[:waiting]
	for _, outlet := range outlets {
		w.subshell(outlet, output)
	}
	return w.resultOf(s, output, streams.route)
}

func (w *walker) redirected(s *syntax.Stmt, streams streams) *Command {
	if call, ok := s.Cmd.(*syntax.CallExpr); ok {
		return w.callWithEach(call, streams)
	}
	if len(s.Redirs) == 0 {
		return w.compound(s.Cmd, streams.stdin)
	}
	input := w.emit(&Command{Reads: streams.reads, stdin: streams.stdin})
	return w.emit(&Command{Writes: streams.writes, stdin: w.merge(input, w.compound(s.Cmd, input))})
}

// isLine reports whether a person would quote the command whole.
func isLine(cmd syntax.Command) bool {
	switch cmd := cmd.(type) {
	case *syntax.CallExpr, *syntax.DeclClause:
		return true
	case *syntax.BinaryCmd:
		return isPipe(cmd)
	}
	return false
}

func isPipe(cmd *syntax.BinaryCmd) bool { return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll }

func (w *walker) compound(cmd syntax.Command, stdin *Command) *Command {
	switch cmd := cmd.(type) {
	case nil:
		return nil
	case *syntax.BinaryCmd:
		return w.chain(cmd, stdin)
	case *syntax.Block:
		return w.stmts(cmd.Stmts, stdin)
	case *syntax.Subshell:
		return w.subshell(cmd.Stmts, stdin)
	case *syntax.IfClause:
		var outputs []*Command
		for ; cmd != nil; cmd = cmd.Else {
			outputs = append(outputs, w.branch(cmd.Cond, stdin), w.branch(cmd.Then, stdin))
		}
		return w.merge(outputs...)
	case *syntax.WhileClause:
		output := w.merge(w.branch(cmd.Cond, stdin), w.branch(cmd.Do, stdin))
		if w.branches < maxCalls && !w.isSkimming() {
			// The second round sees what the first one assigned.
			output = w.merge(output, w.branch(cmd.Do, stdin))
		}
		return output
	case *syntax.ForClause:
		return w.loop(cmd, stdin)
	case *syntax.FuncDecl:
		if cmd.Name != nil {
			w.functions[cmd.Name.Value], w.doubtedFunctions[cmd.Name.Value] = cmd.Body, w.branches > 0
			if w.multiplies(cmd) {
				w.emit(&Command{Multiplies: true})
			}
		}
		defer w.enterFunction(cmd.Body, w.branches+1)()
		defer func(before bool) { w.isDeclaring = before }(w.isDeclaring)
		w.isDeclaring = true
		w.subshell([]*syntax.Stmt{cmd.Body}, nil)
		return nil
	case *syntax.DeclClause:
		return w.declare(cmd)
	}
	return w.within(cmd, stdin)
}

// within reads every statement below a node that has no meaning of its own here.
func (w *walker) within(node syntax.Node, stdin *Command) *Command {
	var outputs []*Command
	syntax.Walk(node, func(n syntax.Node) bool {
		if p, ok := n.(*syntax.ParamExp); ok && p.Param != nil && n != node {
			if _, known := w.variables[p.Param.Value]; !known {
				w.script.Environment = append(w.script.Environment, p.Param.Value)
			}
		}
		stmt, ok := n.(*syntax.Stmt)
		if ok {
			outputs = append(outputs, w.branch([]*syntax.Stmt{stmt}, stdin))
		}
		return !ok && w.spend(0)
	})
	return w.merge(outputs...)
}

// chain reads a pipeline or an and-or list. Their trees lean left, as deep as they are long.
func (w *walker) chain(cmd *syntax.BinaryCmd, stdin *Command) *Command {
	links := []*syntax.Stmt{cmd.Y}
	first, withErrors := cmd.X, cmd.Op == syntax.PipeAll
	for {
		next, ok := first.Cmd.(*syntax.BinaryCmd)
		if !ok || isPipe(next) != isPipe(cmd) || len(first.Redirs) > 0 {
			break
		}
		links, first, withErrors = append(links, next.Y), next.X, withErrors || next.Op == syntax.PipeAll
	}
	links = append(links, first)
	slices.Reverse(links)
	if !isPipe(cmd) {
		return w.merge(w.stmt(first, stdin), w.branch(links[1:], stdin))
	}
	last := len(links) - 1
	for i := range last {
		stdin = w.captured(links[i:i+1], stdin, withErrors)
	}
	return w.subshell(links[last:], stdin)
}

func (w *walker) loop(cmd *syntax.ForClause, stdin *Command) *Command {
	iteration, ok := cmd.Loop.(*syntax.WordIter)
	if !ok {
		return w.within(cmd, stdin)
	}
	items := w.fields(iteration.Items, stdin)
	var outputs []*Command
	for len(items) > 0 || outputs == nil {
		if len(items) == 0 || len(items) > maxUnrolled || w.branches > maxCalls || w.isSkimming() {
			rest := w.join(items)
			rest.Open = true
			items = []Word{rest}
		}
		w.variables[iteration.Name.Value], items = items[0], items[1:]
		outputs = append(outputs, w.branch(cmd.Do, stdin))
	}
	return w.merge(outputs...)
}

func (w *walker) declare(cmd *syntax.DeclClause) *Command {
	c := &Command{Name: cmd.Variant.Value, Program: Word{Text: cmd.Variant.Value}}
	for _, arg := range cmd.Args {
		if arg.Naked && arg.Name == nil {
			c.Args = append(c.Args, w.word(arg.Value, nil))
			continue
		}
		c.Args = append(c.Args, Word{Text: arg.Name.Value})
		if arg.Naked {
			w.hide(cmd, arg.Name.Value)
			continue
		}
		c.Assigns = append(c.Assigns, w.assignment(arg, nil))
		w.hide(cmd, arg.Name.Value)
		w.set(c.Assigns[len(c.Assigns)-1])
	}
	return w.emit(c)
}

func (w *walker) call(call *syntax.CallExpr, streams streams) *Command {
	c := &Command{Reads: streams.reads, Writes: streams.writes, stdin: streams.stdin}
	words := w.fields(call.Args, streams.stdin)
	for _, assign := range call.Assigns {
		c.Assigns = append(c.Assigns, w.assignment(assign, streams.stdin))
		if len(words) == 0 {
			w.set(c.Assigns[len(c.Assigns)-1])
		}
	}
	if len(words) == 0 {
		return w.emit(c)
	}
	w.changeParameters(words)
	if body := w.functions[words[0].Text]; body != nil && w.mayFollow(body) {
		w.calls++
		defer func() { w.calls-- }()
		defer w.bind(words)()
		defer w.enterFunction(body, w.branches)()
		// Running the program adds the files that its arguments name, which the function's output does not go to.
		redirected := slices.Clone(c.Writes)
		output := w.callFunction(body, c, words)
		if len(redirected) > 0 {
			return w.emit(&Command{Writes: redirected, stdin: output})
		}
		return output
	}
	return w.run(c, words)
}

// streams is where a statement's input comes from and its output goes.
type streams struct {
	stdin         *Command
	reads, writes []Word
	route         route
}

var inputRedirections = []syntax.RedirOperator{syntax.RdrIn, syntax.DplIn, syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc}

func (w *walker) redirect(redirects []*syntax.Redirect, stdin *Command) streams {
	s := streams{stdin: stdin}
	for _, r := range redirects {
		target := w.word(r.Word, nil)
		if !slices.Contains(inputRedirections, r.Op) {
			s.route.add(r, target.Text)
		}
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			s.stdin = w.literal(w.document(r))
			continue
		case syntax.WordHdoc:
			s.stdin = w.literal(target)
			continue
		case syntax.DplIn, syntax.DplOut:
			if opened, ok := w.descriptors[target.Text]; ok {
				target = opened
			} else if strings.Trim(target.Text, "0123456789-") == "" {
				continue
			}
		}
		if r.N != nil && (len(r.N.Value) > 1 || r.N.Value > "2") {
			w.descriptors[r.N.Value] = target
		}
		if r.Op == syntax.RdrIn || r.Op == syntax.DplIn || r.Op == syntax.RdrInOut {
			s.reads = append(s.reads, target)
			s.stdin = w.emit(&Command{Reads: []Word{target}})
		}
		if r.Op != syntax.RdrIn && r.Op != syntax.DplIn {
			s.writes = append(s.writes, target)
		}
	}
	return s
}

// literal returns a command that prints text.
func (w *walker) literal(text Word) *Command {
	return w.emit(&Command{Args: []Word{text}, output: &text})
}
