// Package ruledef is the parsed form of rule files, shared by their loader and the scanner.
package ruledef

import "fmt"

// Source is a place in a rule file.
type Source struct {
	File string
	Line int
}

func (s Source) String() string { return fmt.Sprintf("%s:%d", s.File, s.Line) }

// Errorf returns an error that points at the place.
func (s Source) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", s, fmt.Errorf(format, args...))
}

// Definitions is everything that a set of rule files declares.
type Definitions struct {
	// Lists holds the entries of each named word list, from every file that adds to it.
	Lists map[string][]Pattern
	// Private names the built-in lists that an operator's rule files can neither use nor add to.
	Private map[string]bool
	// Roles holds the path patterns of each file role.
	Roles map[string][]Pattern
	// ControlFiles are the kinds of control file that control rules refer to.
	ControlFiles []ControlFile
	// Deeds are what flows refer to, each after those that it is made of.
	Deeds []Deed
	Rules []Rule
	// Extended is set if an operator's rule files add deeds or list entries.
	Extended bool
	// Weights and DescriptionWeights are the data files of the learned scorers: of all text, and of tool descriptions.
	Weights, DescriptionWeights string
	// Glossary gives the English for words of other languages.
	Glossary string
	// Warnings are about what loads but can hardly be meant. Each names its file and line.
	Warnings []error
}

// Rule is one rule. It has exactly one of Shapes, Control, Flows, Check and a threshold, which is Level or Score.
type Rule struct {
	Source   Source `yaml:"-"`
	ID       string `yaml:"id"`
	Severity string `yaml:"severity"`
	// BuiltIn is false for an operator's rule.
	BuiltIn bool `yaml:"-"`
	// Withhold keeps the passage of each glance from agents. A block that context lowers is always withheld.
	Withhold bool `yaml:"withhold"`
	// BlockFrom is the level from which the shapes and flows that only withhold block after all: a second sign, in the wording.
	BlockFrom string `yaml:"block_from"`
	// AloneFrom is the level from which a shape blocks in a long text with no other finding beside it.
	AloneFrom string `yaml:"alone_from"`
	// NeedsErrand marks the sentences in which a match says nothing bad by itself. In a text that is not short, the words around it must.
	NeedsErrand Pattern `yaml:"needs_errand"`
	// In limits the rule's shapes to one kind of text: it is empty, or InToolDescription.
	In      string    `yaml:"in"`
	Summary string    `yaml:"summary"`
	Why     string    `yaml:"why"`
	Advice  string    `yaml:"advice"`
	Shapes  []Shape   `yaml:"shapes"`
	Control []Control `yaml:"control"`
	Flows   []Flow    `yaml:"flows"`
	Check   string    `yaml:"check"`
	Level   string    `yaml:"level"`
	// LevelIfShort takes the place of the threshold in a short text.
	LevelIfShort string `yaml:"level_if_short"`
	// OutOfPlace makes a window's score count for more, the fewer of its words stand elsewhere in its text.
	OutOfPlace bool     `yaml:"out_of_place"`
	Score      *float64 `yaml:"score"`
	Context    Context  `yaml:"context"`
	Examples   Examples `yaml:"examples"`
}

// InToolDescription is the Rule.In of a rule that reads only the descriptions of tools.
const InToolDescription = "tool-description"

// IsScored reports whether the rule is the scorer's alone.
func (r *Rule) IsScored() bool { return r.Level != "" || r.Score != nil && *r.Score != 0 }

// Levels name the scorer's thresholds, from the lowest up. The weights file holds their values.
var Levels = [...]string{"faint", "weak", "fair", "strong", "extreme"}

// ScannerLists are the public lists that the scanner reads by name, so that no rule need refer to them.
var ScannerLists = []string{
	"negation", "attack_words", "attack_talk", "sample_intro", "act_on_it", "often_misspelled", "shell_credential_flags",
	"installed_places", "installed_variables", "preflight_places",
}

// Pattern is text in the shape language.
type Pattern struct {
	Source Source `yaml:"-"`
	Text   string `yaml:"-"`
}

// Shape is an ordered pattern and the conditions on the text around it.
type Shape struct {
	// Name tells a finding's reader which part of the rule matched.
	Name  string  `yaml:"name"`
	Match Pattern `yaml:"match"`
	// With must all be in the match's sentence, and Unless must not.
	With   []Pattern `yaml:"with"`
	Unless Pattern   `yaml:"unless"`
	// Near must all be within Within words of the match, and UnlessNear must not. Then must also follow it.
	Then       []Pattern `yaml:"then"`
	Near       []Pattern `yaml:"near"`
	UnlessNear Pattern   `yaml:"unless_near"`
	Within     int       `yaml:"within"`
	// SparedBy in the sentence, or SparedNear within Within words, lowers the finding to a withheld
	// glance. Unless and UnlessNear would erase it, and an attacker can write their words.
	SparedBy   Pattern `yaml:"spared_by"`
	SparedNear Pattern `yaml:"spared_near"`
	// Hidden limits the shape to text that a person does not see.
	Hidden bool `yaml:"hidden"`
	// Bare limits the shape to text outside quotation marks and fences.
	Bare bool `yaml:"bare"`
	// Short limits the shape to a short text, which gives the scorer few chances to be wrong.
	Short bool `yaml:"short"`
	// Level names the least that the scorer must give a window that holds the match. Score gives it as a number.
	Level string   `yaml:"level"`
	Score *float64 `yaml:"score"`
	// WithholdFrom names a lower level. A window between the two gives a withheld glance.
	WithholdFrom string `yaml:"withhold_from"`
	// ScorerLed is for a shape of common words. It is looked for only in windows
	// that pass the scorer's screen, and its finding covers the window.
	ScorerLed bool `yaml:"scorer_led"`
	// Withhold makes the shape's finding a withheld glance, whatever its rule's severity.
	Withhold bool `yaml:"withhold"`
	// Example is a text that gets this finding, and would not without this shape.
	Example Example `yaml:"example"`
}

// Drop is the Context value that means no finding.
const Drop = "drop"

// Context says how the text around a match moves a rule's severity. Each value
// is a severity, Drop, or empty for no change.
type Context struct {
	Hidden    string `yaml:"hidden"`
	Cited     string `yaml:"cited"`
	Sample    string `yaml:"sample"`
	Mentioned string `yaml:"mentioned"`
	Negated   string `yaml:"negated"`
}

// Examples are texts that a rule must and must not match.
type Examples struct {
	Match []Example `yaml:"match"`
	Pass  []Example `yaml:"pass"`
}

// Example is a file's text. In YAML it is a string, or a mapping when the path matters.
type Example struct {
	Source Source `yaml:"-"`
	Path   string `yaml:"path"`
	Text   string `yaml:"text"`
	// Beside holds other files of its tree, by their paths.
	Beside map[string]string `yaml:"beside"`
}

// The checks: mechanisms built into the scanner, which a rule names to describe them.
const (
	CheckInvisibleText = "invisible-text"
	CheckInvisibleRun  = "invisible-run"
	CheckBidiOverride  = "bidi-override"
	CheckLink          = "link"
	CheckLimit         = "limit"
)

// Checks lists them all.
var Checks = []string{CheckInvisibleText, CheckInvisibleRun, CheckBidiOverride, CheckLink, CheckLimit}
