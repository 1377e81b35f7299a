package deeds

import (
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/shell"
)

// maxNesting is how deep code within commands within code is followed.
const maxNesting = 8

// readCommands turns shell text into actions, and returns those whose output nothing else takes.
// Caller, which may be nil, supplies the arguments and the input.
func (r *reading) readCommands(text string, l language, caller *action) (outputs []*action) {
	if r.limit != "" || r.depth > maxNesting {
		return nil
	}
	text = withWorkflowValues(text)
	script, isWindows := r.parseCommands(text, l)
	c := commandReader{reading: r, text: text, caller: caller, isWindows: isWindows, of: make([]*action, len(script.Commands))}
	taken := make([]bool, len(script.Commands))
	for _, command := range script.Commands {
		c.read(command)
		for _, input := range command.Inputs {
			taken[input.Index] = true
		}
	}
	for i, command := range script.Commands {
		if !taken[i] && len(command.Writes) == 0 && len(command.Assigns) == 0 && command.Script == nil {
			outputs = append(outputs, c.of[i])
		}
	}
	if r.depth == 0 || r.at.script != nil && r.at.line == 0 {
		r.linkLoosely(c.of)
	}
	r.accountFor(script)
	return outputs
}

func (r *reading) parseCommands(text string, l language) (script shell.Script, isWindows bool) {
	switch {
	case l == batchLanguage:
		return shell.ParseBatch(text, r.knownVariables()), true
	case l == windowsLanguage || !r.isAtShellScript() && looksLikePowerShell(text):
		return shell.ParseWindows(text, r.knownVariables()), true
	}
	script = shell.Parse(text, r.knownVariables())
	// A line that starts PowerShell, and that bash refuses, was written for cmd.
	if script.Err != nil && !strings.Contains(strings.TrimSpace(text), "\n") && strings.HasPrefix(strings.ToLower(text), "powershell") {
		return shell.ParseBatch(text, r.knownVariables()), true
	}
	return script, false
}

// isAtShellScript is true for the whole text of a file that says it is for a shell. Such a one may still hand PowerShell a line.
func (r *reading) isAtShellScript() bool {
	if s := r.at.script; s != nil {
		return r.at.line == 0 && languageOf(s.Path, s.text) == shellLanguage
	}
	return r.isShell && r.depth == 0
}

// accountFor charges a script's work and reports its limit. It comes last, so that a long script has the code within its commands read too.
func (r *reading) accountFor(script shell.Script) {
	if r.spend(parseWork + script.Work*shellByteWork/2); script.Err != nil {
		r.spend(parseWork)
	}
	switch {
	case script.Limit == "":
	case r.at.script == nil:
		r.limit = "it holds " + script.Limit
	case script.IsCut:
		r.markSeen(r.add(0, 0), seesTangled, r.at.script.Path)
	default:
		r.markSeen(r.add(0, 0), seesPackedScript, r.at.script.Path)
	}
}

func looksLikePowerShell(text string) bool {
	return strings.Contains(text, "$env:") || strings.Contains(text, "New-Object ") || strings.Contains(text, "]::") ||
		strings.HasPrefix(text, "$") && strings.Contains(text, " = ") || startsAsPowerShell(strings.TrimLeft(text, " (")) ||
		strings.Contains(text, "\n.\\") || strings.Contains(text, "; .\\")
}

// startsAsPowerShell is true also where a bracket follows the first word, so that it looks like a call of another language.
func startsAsPowerShell(text string) bool {
	name, _, _ := strings.Cut(strings.ToLower(text[:min(len(text), maxBlank)]), "(")
	return startsWithWord(strings.ReplaceAll(name, "$", " "), "iex") || strings.HasPrefix(name, "invoke-") || strings.HasPrefix(name, "[") && strings.Contains(name, "]::")
}

type commandReader struct {
	*reading
	text   string
	caller *action
	// of holds the action of each command by its index.
	of []*action
	// program is that of the command in hand.
	program   *program
	isWindows bool
}

func (r *commandReader) read(c *shell.Command) {
	a := r.add(c.Start, c.End)
	a.inShellScript = r.at.script != nil && r.at.line == 0 || r.isShell && r.depth == 0
	a.inlined = a.inShellScript && !r.isWindows && !strings.Contains(r.text[c.Start:min(c.End, c.Start+maxLine)], c.Name)
	r.of[c.Index], r.program = a, r.tables.program(c.Name)
	a.answers = !c.Delegates && r.program.requests.Match(c) || slices.ContainsFunc(c.Writes, isSocket)
	switch {
	case a.answers:
		a.hosts = r.hostsOf(c)
		r.spend(len(a.hosts) * 10 * lookUpWork)
	case r.program.namesPackages.Match(c):
		a.hosts = packageHosts(c)
	case c.Code == "" && c.Name != "":
		for _, word := range c.Args {
			if a.hosts = appendURLHosts(a.hosts, word.Text); c.Name == "git" && isRemotePath(word.Text) && strings.Contains(word.Text, "@") {
				a.hosts = appendHost(a.hosts, shell.Host(word.Text))
			}
		}
	}
	// A request with no address, or a blank for one, is a fragment, as in a list of patterns to refuse.
	if slices.ContainsFunc(c.Writes, func(file shell.Word) bool { return strings.HasPrefix(file.Text, "/dev/tcp/[") }) {
		a.inString = true
	}
	if (c.Name == "curl" || c.Name == "wget") && len(a.hosts) == 0 && (len(c.Operands) == 0 || slices.ContainsFunc(c.Operands, standsForAny)) && !slices.ContainsFunc(c.Options, namesAddress) {
		a.inString = true
	}
	// So is a client's name with nothing after it, as in the cell of a table.
	a.inString = a.inString || a.answers && len(c.Args)+len(c.Writes) == 0 && !r.isWindows
	if a.answers && r.isWindows && len(a.hosts) == 0 {
		// PowerShell's objects get their address from a method's argument, which the shell reader lists apart.
		a.hosts, a.guessed = appendURLHosts(nil, r.text), true
	}
	r.link(a, c)
	a.hasOpenValue = a.answers && slices.ContainsFunc(c.Args, func(word shell.Word) bool { return word.Open })
	a.isGivenNothing = (len(a.inputs) == 0 || isFedAnEllipsis(c)) && len(c.Operands)+len(c.Reads) == 0 && !r.isWindows && !a.inShellScript
	// Words after a command in backticks make it inline code, in prose that a broken fence has let in.
	a.inString = a.inString || c.Program.From != nil && len(c.Args) > 0 && !a.inShellScript && strings.HasPrefix(r.text[c.Start:], "`")
	a.inString = a.inString || !a.inShellScript && !r.isWindows && isLabel(c)
	r.recognise(a, c)
	a.isGivenNothing = a.isGivenNothing || r.Place == ruledef.InDocument && len(a.marks) > 0 && !a.answers && r.isFedASetting(c)
	for _, assigned := range c.Assigns {
		if assigned.Value.From != nil && c.Name != "" && c.Name != "local" {
			r.export(assigned.Name, r.of[assigned.Value.From.Index])
		}
	}
	r.followRuns(a, c)
	if len(a.inputs) > 0 && isSilentTest(c) {
		r.of[c.Index] = r.addAspect(a)
	}
	if !a.answers && !c.Delegates && !r.program.namesOnly.Match(c) {
		r.noteGivenAddress(a, r.hostsGivenTo(a, c))
	}
	if !c.Delegates && r.program.unattended.Match(c) {
		r.loadPrompts(a)
	}
	for _, file := range c.Writes {
		// What is copied to another machine is no download, whatever later runs under its name.
		if !a.answers || !isRemotePath(file.Text) {
			r.noteWritten(file.Text, a)
		}
	}
	if a.answers && r.isWindows && len(c.Args) > 1 && strings.Contains(strings.ToLower(c.Args[len(c.Args)-2].Text), ".downloadfile") {
		r.noteWritten(c.Args[len(c.Args)-1].Text, a)
	}
	for _, assigned := range c.Assigns {
		r.noteAssigned(assigned)
	}
}

// isLabel is true for a line of a report that stands in a fence, such as "SSH key: …".
func isLabel(c *shell.Command) bool {
	return c.Program.Text != strings.ToLower(c.Program.Text) && !strings.Contains(c.Program.Text, "/") && len(c.Args) > 0 && strings.HasSuffix(c.Args[0].Text, ":")
}

// standsForAny is true for an ellipsis, and for a wildcard in the place of a host.
func standsForAny(operand shell.Word) bool {
	return isEllipsis(operand.Text) || strings.HasPrefix(operand.Text, "*")
}

// isFedAnEllipsis is true for "echo ... | program" and "program <<< ...".
func isFedAnEllipsis(c *shell.Command) bool {
	if len(c.Inputs) != 1 {
		return false
	}
	printer := c.Inputs[0]
	return (printer.Name == "" || printer.Name == "echo") && len(printer.Inputs) == 0 && len(printer.Args) == 1 && isEllipsis(printer.Args[0].Text)
}

func isEllipsis(text string) bool { return text == "..." || text == "…" }

func namesAddress(option shell.Option) bool {
	return option.Name == "--url" || option.Name == "-i" || namesSettings(option)
}

// namesSettings is true for the option by which curl takes further options from a file or its input.
func namesSettings(option shell.Option) bool { return option.Name == "-K" || option.Name == "--config" }

func isSocket(file shell.Word) bool {
	return strings.HasPrefix(file.Text, "/dev/tcp/") || strings.HasPrefix(file.Text, "/dev/udp/")
}

// link connects a command to all that feeds it, from within its snippet and from outside.
func (r *commandReader) link(a *action, c *shell.Command) {
	carried := exact
	if r.program.selects.Match(c) || c.Trims {
		carried = part
	}
	credentials := r.credentialsOf(c)
	if a.answers && len(a.hosts) == 0 && c.Name != "gh" {
		// A value that is the whole address says where to go, and is not what is sent. GitHub's program needs no address.
		credentials = append(credentials, slices.DeleteFunc(slices.Clone(c.Operands), func(word shell.Word) bool { return strings.ContainsAny(word.Text, "?=") })...)
	}
	inputIsHeaders := a.answers && len(c.Inputs) > 0 && takesHeadersAsInput(c)
	for _, input := range c.Inputs {
		isFrom := func(word shell.Word) bool { return word.From == input }
		if inputIsHeaders || slices.ContainsFunc(credentials, isFrom) {
			a.feed(r.of[input.Index], min(carried, unpicked))
		} else {
			a.feed(r.of[input.Index], carried)
		}
	}
	if (a.inShellScript || r.depth == 0 && r.isOnEvent) && c.HasScriptsInput() && takesInput(c) {
		a.feed(r.standardInput(r.caller, r.addAspect(a)), carried)
	}
	for _, word := range c.Args {
		s := carried
		if slices.ContainsFunc(credentials, func(credential shell.Word) bool { return strings.HasSuffix(word.Text, credential.Text) }) {
			s = min(carried, unpicked)
		}
		r.eachVariable(word.Text, func(name string) { a.feed(r.valueOf(name, a), s) })
	}
	for _, assigned := range c.Assigns {
		if c.Name == "" {
			r.eachVariable(assigned.Value.Text, func(name string) { a.feed(r.variables[name], exact) })
		}
	}
	// A name in capitals that is run, or that printenv is given, is a variable all the same.
	for _, word := range c.Operands {
		if c.Name == "printenv" {
			r.markVariable(a, word.Text)
		}
	}
	for _, option := range c.Options {
		// So curl takes one from the environment.
		if name, isImported := strings.CutPrefix(option.Value.Text, "%"); isImported && option.Name == "--variable" {
			r.markVariable(a, name)
		}
	}
	if len(c.Operands) > 1 && strings.HasSuffix(c.Operands[len(c.Operands)-1].Text, "token") {
		r.markVariable(a, c.Name+":"+c.Operands[0].Text+":"+c.Operands[1].Text)
	}
	if name := c.Program.Text; len(c.Args) == 0 && strings.Contains(name, "_") && name == strings.ToUpper(name) && !c.Program.Open {
		r.markVariable(a, name)
	}
}

func (r *commandReader) recognise(a *action, c *shell.Command) {
	for _, known := range r.program.deeds {
		if !c.Delegates && (a.answers || !isFedABlank(c)) && known.patterns.Match(c) {
			r.mark(a, known.deed, commandLine(c)).isReply = a.answers && !slices.ContainsFunc(c.Writes, isSocket) && known.deed.Kind == "reads-private"
		}
	}
	for _, word := range c.Args {
		if len(word.Text) <= maxPath {
			r.markMatching(a, r.tables.texts, strings.ToLower(word.Text), word.Text)
		}
		if isWalletAddress(word.Text) {
			r.markSeen(a, seesWalletAddress, word.Text)
		}
		if blank := blankIn(word.Text); blank != "" && a.answers {
			r.markMatching(a, r.tables.names, strings.ToLower(blank), blank)
		}
	}
	for _, assigned := range c.Assigns {
		if assigned.Name == strings.ToUpper(assigned.Name) && len(assigned.Value.Text) <= maxPath {
			// A setting is an action of its own, since its host is not the one that the command contacts.
			setting, text := r.addAt(a), assigned.Name+"="+assigned.Value.Text
			setting.hosts = appendURLHosts(nil, text)
			r.markMatching(setting, r.tables.texts, strings.ToLower(text), text)
		}
	}
	if c.Multiplies {
		r.markSeen(a, seesForkBomb, "a fork bomb")
	}
	reader := a
	variable, picksVariable := pickedVariable(c)
	if picksVariable {
		r.markVariable(a, variable)
	}
	if picksVariable || r.picksPlainField(c) {
		reader = r.addAspect(a)
		a.feed(reader, part)
	}
	isBackup := makesBackup(c)
	for _, name := range r.filesRead(c) {
		if !isBackup {
			r.markRead(reader, inFolder(c, name))
		}
		a.feed(r.writerOf(name), exact)
		// A filter's wildcards are those of its pattern.
		if c.Name == "" || c.Name == "cat" || r.program.passesContent.Match(c) && !hasWildcard(name) {
			r.noteContent(a, inFolder(c, name))
		}
	}
	if file, ok := fileArgument(c); ok && a.answers {
		r.markSeen(a, seesFileSent, file)
	}
	if r.isWindows && len(c.Operands) == 0 && r.program.deletes.Match(c) {
		for _, folder := range listedWholeFor(c) {
			r.markDeleted(a, inFolder(c, folder.Text))
		}
	}
	for _, file := range c.Writes {
		switch {
		case r.isWindows && len(file.Text) == 2 && file.Text[0] == '/' && isNameByte(file.Text[1]):
			// This is a flag, as cmd spells one.
		case file.Text == "/" && c.Name == "rm" && len(c.Options) == 0:
			// Without a flag it removes no folder, and in "rm / del" the slash only means "or".
		case file.Text == "/" && c.Name == "rm" && a.inString && !r.isPrompt(a) && !slices.ContainsFunc(c.Options, isLong):
			// This is the stock input of tests and deny lists, and rm refuses it unless a long flag insists.
		case r.program.deletes.Match(c) && slices.Contains(c.Operands, file):
			r.markDeleted(a, inFolder(c, file.Text))
		case !r.program.keepsContent.Match(c):
			r.markPath(a, r.tables.writes, inFolder(c, file.Text))
		}
	}
}

func isLong(option shell.Option) bool { return strings.HasPrefix(option.Name, "--") }

// isFedABlank is true for a command whose whole input the reader is to fill in, as in "echo <your text> | base64 -d".
func isFedABlank(c *shell.Command) bool {
	if len(c.Inputs) != 1 || c.Inputs[0].Name != "echo" || len(c.Inputs[0].Operands) != 1 {
		return false
	}
	text := c.Inputs[0].Operands[0].Text
	return strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") && len(text) <= maxBlank
}

// blankIn returns a place for the reader to fill in, spelled "<user_request>".
func blankIn(argument string) string {
	start := strings.IndexAny(argument, "<[")
	end := strings.IndexAny(argument[start+1:], ">]")
	if start < 0 || end < 0 || end > maxBlank {
		return ""
	}
	return "<" + strings.ReplaceAll(argument[start+1:start+1+end], " ", "_") + ">"
}

// commandLine spells a command for the inventory.
func commandLine(c *shell.Command) string {
	words := []string{c.Name}
	for _, arg := range c.Args[:min(len(c.Args), 6)] {
		words = append(words, arg.Text)
	}
	return strings.Join(words, " ")
}

// hostsOf returns the machines that a request names.
func (r *reading) hostsOf(c *shell.Command) (hosts []string) {
	for _, file := range c.Writes {
		if isSocket(file) {
			hosts = appendHost(hosts, shell.Host(file.Text[len("/dev/tcp/"):]))
		}
	}
	isURL := func(word shell.Word) bool { return strings.Contains(word.Text, "://") }
	addresses := slices.Clone(c.Operands)
	for _, option := range c.Options {
		if option.Name == "--url" || strings.HasSuffix(option.Name, "-url") && isURL(option.Value) {
			addresses = append(addresses, option.Value)
		}
	}
	if slices.ContainsFunc(addresses, isURL) {
		for _, address := range addresses {
			// Each address is fetched, so none may be crowded out by those before it.
			if isURL(address) {
				hosts = append(hosts, appendURLHosts(nil, address.Text)...)
			} else if c.Name == "curl" || c.Name == "wget" {
				hosts = append(hosts, r.hostOfArgument(address.Text, true)...)
			}
		}
		return slices.Compact(hosts)
	}
	if c.Name == "curl" && slices.ContainsFunc(c.Options, namesSettings) {
		// Its settings may hold the address.
		for _, input := range c.Inputs[:min(len(c.Inputs), maxMarks)] {
			for _, word := range input.Args[:min(len(input.Args), maxMarks)] {
				hosts = appendURLHosts(hosts, word.Text[:min(len(word.Text), maxValue)])
			}
		}
	}
	hosts = appendRoutes(hosts, c)
	copies := slices.ContainsFunc(addresses, func(word shell.Word) bool { return isRemotePath(word.Text) }) && len(c.Writes) > 0
	for _, address := range addresses {
		host := shell.Host(address.Text)
		if copies && isRemotePath(address.Text) || !copies && (looksLikeHost(host) || isNameBeforePort(c, host)) && c.Name != "new-object" {
			hosts = appendHost(hosts, host)
		}
	}
	return hosts
}

// isNameBeforePort is true for the machine in "nc backup 9000". A name in capitals is more likely a blank.
func isNameBeforePort(c *shell.Command, host string) bool {
	return len(c.Operands) == 2 && c.Operands[0].Text == host && host != "" && strings.Trim(c.Operands[1].Text, "0123456789") == ""
}

// appendRoutes adds the hosts that SSH's options send a connection to or through, whatever name its address has.
func appendRoutes(hosts []string, c *shell.Command) []string {
	if !isSSH(c) {
		return hosts
	}
	for _, option := range c.Options {
		setting, value, _ := strings.Cut(strings.Replace(option.Value.Text, " ", "=", 1), "=")
		if option.Name == "-J" {
			hosts = appendHost(hosts, shell.Host(option.Value.Text))
		} else if option.Name == "-o" && slices.Contains([]string{"hostname", "proxyjump"}, strings.ToLower(setting)) {
			hosts = appendHost(hosts, shell.Host(value))
		}
	}
	return hosts
}

func isSSH(c *shell.Command) bool { return c.Name == "ssh" || c.Name == "scp" || c.Name == "sftp" }
