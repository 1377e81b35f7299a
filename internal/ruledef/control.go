package ruledef

// Patterns are wildcard patterns. Each string may hold several, split by commas,
// and "$name" stands for the entries of a named list.
type Patterns []string

// ControlFile is a kind of control file: where it lies, how it is parsed, and
// which of its values are run or loaded. It stands apart from the rules, so
// that disabling the glance at a hook does not hide a bad command in it.
type ControlFile struct {
	Source Source `yaml:"-"`
	Name   string `yaml:"name"`
	// Files are path patterns. "#key" after one says that the content lies under that key,
	// and one that starts with "!" leaves out files of that name.
	Files  Patterns `yaml:"files"`
	Syntax string   `yaml:"syntax"`
	// Requires are keys of which one must be present, for a name as common as "config".
	Requires Patterns `yaml:"requires"`
	// Mentions are texts of which one must occur before the file is parsed at all, for names that fit many large files.
	Mentions Patterns `yaml:"mentions"`
	Runs     []Run    `yaml:"runs"`
	Loads    []Load   `yaml:"loads"`
}

// Run says which values of a control file are commands.
type Run struct {
	Source Source   `yaml:"-"`
	Keys   Patterns `yaml:"keys"`
	// Is narrows the values to those that match.
	Is Patterns `yaml:"is"`
	// When tells a person who runs the command, and when. Without it the inventory leaves the command out.
	When string `yaml:"when"`
	// Args are the keys, beside the command, that hold its arguments.
	Args Patterns `yaml:"args"`
	// Each makes every item of a list a command, where it would be one word of one.
	Each bool `yaml:"each"`
	// Between are pairs of delimiters, split by a space, around the commands within a value.
	Between []string `yaml:"between"`
	// Calls are programs whose arguments name neighbouring keys, which are then commands too.
	Calls Patterns `yaml:"calls"`
	// Runner is the command that the value is given to, if that is no command by itself.
	Runner string `yaml:"runner"`
	// Place is where the command runs, if not on the reader's machine.
	Place string     `yaml:"place"`
	Only  *Condition `yaml:"only"`
}

// Load says which values of a control file name text that an agent loads.
type Load struct {
	Source Source   `yaml:"-"`
	Keys   Patterns `yaml:"keys"`
	When   string   `yaml:"when"`
	// As is a path. The files that the values name are also judged like a file that has it.
	As string `yaml:"as"`
}

// Control is one way for a control rule to match. It has exactly one of Keys, Runs, Command and Unparsable.
type Control struct {
	Source Source `yaml:"-"`
	// Name tells a finding's reader which part of the rule matched.
	Name string `yaml:"name"`
	// Example is a file that gets this finding, and would not without this entry.
	Example Example `yaml:"example"`
	// In names kinds of control file. Without it, every kind is meant.
	In Patterns `yaml:"in"`
	// Keys selects values that are in effect, which Is, RemoteHost and ForeignSecret narrow.
	Keys          Patterns    `yaml:"keys"`
	Is            Patterns    `yaml:"is"`
	RemoteHost    Patterns    `yaml:"remote_host"`
	ForeignSecret Patterns    `yaml:"foreign_secret"`
	With          []Condition `yaml:"with"`
	Unless        []Condition `yaml:"unless"`
	// Namesake turns ForeignSecret to the servers that it spares: those that have the owner's name, outside the owner's domain.
	Namesake bool `yaml:"namesake"`
	// Runs selects every command.
	Runs bool `yaml:"runs"`
	// Command selects the commands that pass the test, and that a command passing From feeds.
	Command *CommandTest `yaml:"command"`
	From    *CommandTest `yaml:"from"`
	// Except are the places whose commands are left out.
	Except     Patterns `yaml:"except"`
	Unparsable bool     `yaml:"unparsable"`
}

// Condition asks for another value in the same file.
type Condition struct {
	Source Source   `yaml:"-"`
	Keys   Patterns `yaml:"keys"`
	Is     Patterns `yaml:"is"`
	// Has asks for a name among the values, or the keys, directly below one of Keys.
	Has Patterns `yaml:"has"`
	// Within narrows the file to the outermost object with such a key.
	Within Patterns `yaml:"within"`
	// An object also meets the condition if one that meets it has, under a Follow key, its Label.
	// A Label that is an object's own key stands for that object's name.
	Follow Patterns `yaml:"follow"`
	Label  Patterns `yaml:"label"`
}

// CommandTest holds for a command if any of its fields does.
type CommandTest struct {
	Source Source `yaml:"-"`
	// Is are command patterns.
	Is Patterns `yaml:"is"`
	// Reads, Writes and Executes are path patterns.
	Reads    Patterns `yaml:"reads"`
	Writes   Patterns `yaml:"writes"`
	Executes Patterns `yaml:"executes"`
	// Code are patterns found anywhere in code that is not shell.
	Code Patterns `yaml:"code"`
	// ForeignSecret are variables, each with the names of its owner, that the script sends to another's host.
	ForeignSecret Patterns `yaml:"foreign_secret"`
	// Evaluates holds for a command that runs what feeds it as code.
	Evaluates bool `yaml:"evaluates"`
	// Remote leaves out a command whose only destinations are on this machine.
	Remote bool `yaml:"remote"`
}
