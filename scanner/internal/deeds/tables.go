package deeds

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/shell"
	"github.com/borrowscan/borrowscan/internal/wildcard"
	"github.com/borrowscan/borrowscan/scanner/internal/domain"
)

// tables holds the wildcard patterns of every deed, and the lists that tell the readers how data moves.
type tables struct {
	reads, writes, deletes, calls, names, texts []recogniser[wildcard.Set]
	variables                                   []recogniser[[]*variable]
	sees                                        map[string][]*deed

	// For commands. rules/builtin/deeds/readers.yaml explains each list.
	anyProgram                                program
	starts, credentialFlags, credentialLabels wildcard.Set
	// named matches each program that some deed names, and listed each that one of those lists does. All others are alike.
	named, listed wildcard.Set
	otherProgram  *program
	usualSecrets  []string
	topics        map[string][]string
	// For prose.
	hostEndings, everydayHosts, github, announcers, joiners wildcard.Set
	// For code.
	codeRequests, codeSpawns, codeReads, codeWrites, codeDeletes, codeFills, codeLoads, codeStarters  wildcard.Set
	codeUnwraps, codeSelects, codeSplits, codeIgnores, codeJoins, codePrints, codeDefers, environment wildcard.Set
	codeInput, codeCredentials, codeSettings, scripts, bundled, unattendedFlags                       wildcard.Set

	programs memo[program]
	callees  memo[callee]
}

type recogniser[T any] struct {
	deed     *deed
	patterns T
}

func (e *Engine) newTables() *tables {
	// A text that needs the tables nearly always has commands too, and a short run has a core to spare.
	var beside sync.WaitGroup
	beside.Go(shell.Prepare)
	defer beside.Wait()
	words := func(list string) wildcard.Set { return e.defs.Wrapped("", ruledef.Patterns{"$" + list}, "") }
	var listed, named []string
	commands := func(list string) shell.Patterns {
		entries := e.defs.Entries(ruledef.Patterns{"$" + list})
		listed = append(listed, entries...)
		return shell.NewPatterns(entries...)
	}
	t := &tables{
		sees: map[string][]*deed{}, usualSecrets: e.defs.Entries(ruledef.Patterns{"$usual_secrets"}),
		topics: newTopics(e.defs.Entries(ruledef.Patterns{"$command_topics"})),
		anyProgram: program{
			requests: commands("command_requests"), selects: commands("command_selects"), deletes: commands("command_deletes"),
			namesOnly: commands("command_names_only"), keepsContent: commands("command_keeps_content"), unattended: commands("command_unattended_agents"),
			passesContent: commands("command_passes_content"), neverRuns: commands("command_never_runs"), namesPackages: commands("command_names_packages"),
		},
		github:      e.defs.Wrapped("{|*.}", ruledef.Patterns{"$github_hosts"}, ""),
		hostEndings: words("host_ending"), everydayHosts: words("everyday_hosts"), announcers: words("command_announcers"), joiners: words("command_joiners"),
		starts: words("command_starts"), credentialFlags: words("command_credential_flags"), credentialLabels: words("credential_labels"),
		codeRequests: words("code_requests"), codeSpawns: words("code_spawns"), codeReads: words("code_reads"), codeWrites: words("code_writes"),
		codeDeletes: words("code_deletes"), codeFills: words("code_fills"), codeUnwraps: words("code_unwraps"), codeSelects: words("code_selects"),
		codeSplits: words("code_splits"), codeLoads: words("code_loads"), codeStarters: words("code_starters"),
		codeIgnores: words("code_ignores"), codeJoins: words("code_joins"), codePrints: words("code_prints"), codeDefers: words("code_defers"),
		codeCredentials: words("code_credentials"), codeSettings: words("code_settings"), unattendedFlags: words("agent_flags_without_approval"),
		environment: words("code_environment"), codeInput: words("code_input"), scripts: words("script_names"), bundled: words("bundled_scripts"),
	}
	homes := domain.NewHomes(e.defs)
	for _, d := range e.deeds {
		add := func(to *[]recogniser[wildcard.Set], before string, patterns ruledef.Patterns) {
			if patterns != nil {
				*to = append(*to, recogniser[wildcard.Set]{d, e.defs.Wrapped(before, byLine(patterns), "")})
			}
		}
		add(&t.reads, "*/", d.Reads)
		add(&t.writes, "*/", d.Writes)
		add(&t.deletes, "", d.Deletes)
		add(&t.calls, "", d.Calls)
		add(&t.names, "", d.Names)
		add(&t.texts, "", d.Texts)
		if d.Commands != nil {
			entries := e.defs.Entries(byLine(d.Commands))
			t.anyProgram.deeds = append(t.anyProgram.deeds, recogniser[shell.Patterns]{d, shell.NewPatterns(entries...)})
			named = append(named, entries...)
		}
		if d.Variables != nil {
			t.variables = append(t.variables, recogniser[[]*variable]{d, newVariables(e.defs.Entries(byLine(d.Variables)), homes)})
		}
		for name := range d.Sees.Each() {
			t.sees[name] = append(t.sees[name], d)
		}
	}
	t.named, t.listed, t.otherProgram = programsOf(named), programsOf(listed), t.anyProgram.narrowedTo("")
	return t
}

// programsOf matches the programs that some command patterns name. A pattern for any program at all names none.
func programsOf(patterns []string) wildcard.Set {
	var programs []string
	for _, pattern := range patterns {
		if program := pattern[:strings.IndexAny(pattern+" ", " :")]; program != "*" {
			programs = append(programs, program)
		}
	}
	return wildcard.NewSet(programs...)
}

// byLine parts patterns at line ends too, as the entries of a list are.
func byLine(patterns ruledef.Patterns) (lines ruledef.Patterns) {
	for _, text := range patterns {
		lines = append(lines, strings.Split(text, "\n")...)
	}
	return lines
}

// mark records that an action does a deed.
func (r *reading) mark(a *action, d *deed, target string) *mark {
	if i := slices.IndexFunc(a.marks, func(m *mark) bool { return m.deed == d && m.target == target }); i >= 0 {
		return a.marks[i]
	}
	m := &mark{deed: d, at: a, target: target}
	r.isFollowingData = r.isFollowingData || isReadWhole(m) && d.Variables == nil || a.answers && len(r.files) > 0
	if len(a.marks) < maxMarks || !slices.ContainsFunc(a.marks, func(m *mark) bool { return m.deed == d }) {
		a.marks, r.marked[d.index] = append(a.marks, m), append(r.marked[d.index], m)
		r.done.add(d.index)
	}
	return m
}

// markMatching marks each deed whose patterns match a text, which is in lower case.
func (r *reading) markMatching(a *action, among []recogniser[wildcard.Set], text, target string) {
	for _, known := range among {
		if known.patterns.Match(text) {
			r.mark(a, known.deed, target)
		}
	}
}

func (r *reading) markSeen(a *action, mechanism, target string) {
	for _, d := range r.tables.sees[mechanism] {
		r.mark(a, d, target)
	}
}

// markPath marks the deeds that name a path. Each is matched by its end, so "~" and "$HOME" are alike.
func (r *reading) markPath(a *action, among []recogniser[wildcard.Set], name string) {
	if len(name) > maxPath && len(name) <= maxValue && !strings.Contains(name, "://") {
		name = path.Clean(name)
	}
	if isPath(name) {
		r.markMatching(a, among, r.tables.withoutWildcards(strings.ToLower(path.Clean("/"+plainPath.Replace(name)))), name)
	}
}

// withoutWildcards spells out a path that uses wildcards only to keep the name of a usual secret from view, as "/~/.s?h/id_r*" does.
func (t *tables) withoutWildcards(name string) string {
	// ".*" is for any hidden file, so a letter must follow the dot.
	at := strings.LastIndex(name, "/.") + 1
	if at == 0 || at+1 == len(name) || !isNameByte(name[at+1]) || !strings.ContainsAny(name[at:], "?*[") {
		return name
	}
	for _, secret := range t.usualSecrets {
		if matches, _ := path.Match(name[at:], secret); matches {
			return name[:at] + secret
		}
	}
	return name
}

// markDeleted marks the deeds that delete a path. Here the start of a path matters, so it is matched whole.
func (r *reading) markDeleted(a *action, name string) {
	if isPath(name) {
		r.markMatching(a, r.tables.deletes, strings.ToLower(path.Clean(plainPath.Replace(name))), name)
	}
}

func isPath(name string) bool {
	return name != "" && len(name) <= maxPath && !strings.Contains(name, "://") && !strings.Contains(name, "\n")
}

// plainPath spells "${HOME}\a" as "$HOME/a".
var plainPath = strings.NewReplacer(`\`, "/", "{", "", "}", "")

// markVariable marks the first deed that names an environment variable.
func (r *reading) markVariable(a *action, name string) {
	if read, owners := r.tables.secretNamed(name); read != nil {
		r.mark(a, read, name).owners = owners
	}
}

// secretNamed returns the deed of reading a variable, or nil if it is no secret.
func (t *tables) secretNamed(name string) (*deed, *variable) {
	lower := strings.ToLower(name)
	for _, known := range t.variables {
		for _, v := range known.patterns {
			if v.names.Match(lower) {
				return known.deed, v
			}
		}
	}
	return nil, nil
}
