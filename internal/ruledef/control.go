package ruledef

// Control selects keys of a control file and judges their values.
type Control struct {
	Files []string `yaml:"files"`
}
