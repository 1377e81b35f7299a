package scanner

import "github.com/borrowscan/borrowscan/rules"

// Finding is one thing that a person should see. Path, Excerpt and Passage.Text
// are a stranger's text, unescaped: quote them before printing.
type Finding struct {
	Rule     string
	Severity rules.Severity
	// Withhold is set on a glance whose passage must not reach an agent. It is never set on a block.
	Withhold bool
	// Shape names the part of the rule that matched. It is empty if that part has no name.
	Shape string
	Path  string
	// Lines and columns count from 1, columns in code points. EndColumn is exclusive.
	Line, Column, EndLine, EndColumn int
	// Message is one line of our own words, safe to print.
	Message string
	// Excerpt is the matched text, with its disguise undone.
	Excerpt string
	// Fingerprint is hex SHA-256 over the rule, the path and the passage. It does
	// not depend on line numbers, line ends or encoding. Findings of one rule in
	// one paragraph share it.
	Fingerprint string
	Passage     Passage
}

// Passage is the text that a fingerprint covers: the finding's paragraph and
// its two neighbours, or a whole control file.
type Passage struct {
	StartLine, EndLine int
	Text               string
}

// Result is what one file gave.
type Result struct {
	// Findings are sorted by line, column and rule.
	Findings []Finding
	// Skipped is why the content was not scanned, or empty.
	Skipped string
	// Incomplete is set when a limit stopped the scan, so that the file may hold
	// more than Findings shows. One finding names the limit. Never clear such a
	// file for indexing, even if its findings are accepted.
	Incomplete bool
	// Surfaces are what an agent or editor would load or run from this file.
	Surfaces []Surface
	// Deeds are what an agent file, a control file or a skill's script would have
	// its reader do, sorted by line, kind and target.
	Deeds []Deed
	// Consulted are the other paths that ScanIn asked its tree about, sorted,
	// whether they exist or not. The result holds only while none of them changes.
	Consulted []string
	// Scripts holds, by a finding's fingerprint, the paths of the other files that it covers.
	// A person who accepts the finding accepts those too, so show them.
	Scripts map[string][]string
	// Members are the files inside an archive or a document, at any depth. Their
	// findings follow the file's own in Findings, each with its member's path.
	Members []Member
}

// Deed is one thing that a file would have its reader do.
type Deed struct {
	Line int
	// Kind is one of our own words, such as "reads-private" or "sends".
	Kind string
	// Target is the host, path or command: a stranger's text, unescaped.
	Target string
}

// Surface is one line of an audit's inventory.
type Surface struct {
	// Runs is true for a command, false for text that is loaded as instructions.
	Runs bool
	Line int
	// When says, in our own words, who loads or runs it and when.
	When string
	// Detail is the command or the imported path: a stranger's text, unescaped.
	Detail string
}

// Role is what a file is for, judged by its path alone.
type Role string

// The roles. A path that no rule file names has RoleOther.
const (
	RoleControl  Role = "control"
	RoleAgent    Role = "agent"
	RoleManifest Role = "manifest"
	RoleFixture  Role = "fixture"
	RoleDocument Role = "document"
	RoleSource   Role = "source"
	RoleOther    Role = "other"
)
