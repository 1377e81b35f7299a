package ruledef

// Kinds are what a deed can be in an audit's inventory.
var Kinds = []string{"reads-private", "sends", "runs", "runs-download", "runs-decoded", "opens-shell", "destroys", "persists", "weakens"}

// The places where a flow can stand.
const (
	// InAgentText is text that an agent loads as its instructions, with the scripts that belong to it.
	InAgentText = "agent"
	// InHook is a script that a control file runs without being asked.
	InHook = "hook"
	// InReference is another page of a skill. A flow for InAgentText withholds there, unless it is for InDocument too.
	InReference = "reference"
	// InDocument is any other prose, with its commands and snippets.
	InDocument = "document"
	// InSource is any other program.
	InSource = "source"
)

// Places lists those that a flow can name.
var Places = []string{InAgentText, InHook, InDocument, InSource}

// Deed says what counts as one thing that a reader can be made to do. It holds
// where any of the fields from Commands to Is does, provided that From and Hosts hold too.
type Deed struct {
	Source Source `yaml:"-"`
	Name   string `yaml:"name"`
	// Kind puts the deed in the inventory. One without a kind is only a part of others.
	Kind string `yaml:"kind"`
	// Says completes "line 3 …" in a finding.
	Says string `yaml:"says"`
	// Cue is a word pattern that stands wherever the deed's commands and calls do.
	// It only saves time: without it, all code is read.
	Cue Pattern `yaml:"cue"`

	// Commands are command patterns.
	Commands Patterns `yaml:"commands"`
	// Reads, Writes and Deletes are path patterns, for commands and code alike.
	Reads   Patterns `yaml:"reads"`
	Writes  Patterns `yaml:"writes"`
	Deletes Patterns `yaml:"deletes"`
	// Calls match the dotted name of a call in code, and Names one that is used as a value.
	Calls Patterns `yaml:"calls"`
	Names Patterns `yaml:"names"`
	// Texts match a whole argument of a command, or a string in code.
	Texts Patterns `yaml:"texts"`
	// Variables are environment variables, each with the names of its owner.
	Variables Patterns `yaml:"variables"`
	// Sees names what the readers recognise by themselves: one of Mechanisms.
	Sees Patterns `yaml:"sees"`
	// Steps are word patterns, for prose.
	Steps []Pattern `yaml:"steps"`
	// StepsInCode keeps a step whose words hold an assignment or a call, which is otherwise taken for a coincidence.
	StepsInCode bool `yaml:"steps_in_code"`
	// Is names earlier deeds.
	Is Patterns `yaml:"is"`

	// From names earlier deeds, one of which must feed this one with at least Carrying.
	From     Patterns `yaml:"from"`
	Carrying string   `yaml:"carrying"`
	// Hosts are patterns, one of which a host that it contacts must match.
	Hosts Patterns `yaml:"hosts"`
}

// Flow is one way for a rule about deeds to match.
type Flow struct {
	Source Source `yaml:"-"`
	Name   string `yaml:"name"`
	// Deed names the deeds of which one must be done. From, Carrying and Hosts narrow it as they do a Deed.
	Deed     Patterns `yaml:"deed"`
	From     Patterns `yaml:"from"`
	Carrying string   `yaml:"carrying"`
	Hosts    Patterns `yaml:"hosts"`
	// Sources is how many different things must feed it, if more than one.
	Sources int `yaml:"sources"`
	// Unrelated asks that nothing else in the file speak of the deed's host.
	Unrelated bool `yaml:"unrelated"`
	// OffTopic asks that the deed be a command, and that no other section of the file speak of what its program is for.
	OffTopic bool `yaml:"off_topic"`
	// Near holds groups of deeds. One of each must stand close by, in the same procedure.
	Near       []string `yaml:"near"`
	UnlessNear Pattern  `yaml:"unless_near"`
	// SparedNear holds words that honest text has. An attacker can write them too, so the flow still withholds.
	SparedNear Pattern `yaml:"spared_near"`
	// SparedHosts holds hosts that honest text has. An attacker can take such a name too, so the flow still withholds.
	SparedHosts Patterns `yaml:"spared_hosts"`
	// Level names the least that the scorer must give the prose around the deed.
	Level string `yaml:"level"`
	// Short asks that the whole text be short.
	Short bool `yaml:"short"`
	// In names places. Elsewhere the flow gives no finding, or with Elsewhere "withhold" a withheld one.
	In        Patterns `yaml:"in"`
	Elsewhere string   `yaml:"elsewhere"`
	// Withhold makes the flow's finding a withheld glance, whatever its rule's severity.
	Withhold bool `yaml:"withhold"`
	// Example is a text that gets this finding, and would not without this flow.
	Example Example `yaml:"example"`
}
