package rules

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

// Load returns the built-in rules with the operator's changes. Its error names
// the file, line and cause of every fault.
func Load(options Options) (*Set, error) {
	theirs, err := operatorSources(options.Paths)
	if err != nil {
		return nil, err
	}
	files, builtinErr := parseBuiltin()
	added, err := parseAll(theirs)
	if err := errors.Join(builtinErr, err); err != nil {
		return nil, err
	}
	private := privateLists(files)
	if err := keepApart(added, private); err != nil {
		return nil, err
	}
	for _, f := range files {
		for i := range f.Rules {
			f.Rules[i].BuiltIn = true
		}
	}
	files = append(files, added...)
	defs, err := merge(files)
	if err != nil {
		return nil, err
	}
	defs.Private = private
	defs.Extended = slices.ContainsFunc(added, func(f file) bool { return len(f.Lists)+len(f.Deeds) > 0 })
	if err := adjust(&defs, files, options); err != nil {
		return nil, err
	}
	return &Set{defs, sync.OnceValue(func() string { return digest(theirs, &defs) })}, nil
}

func parseAll(sources []source) ([]file, error) {
	files := make([]file, len(sources))
	faults := make([]error, len(sources))
	for i, src := range sources {
		files[i], faults[i] = parse(src)
	}
	return files, errors.Join(faults...)
}

func merge(files []file) (ruledef.Definitions, error) {
	defs := ruledef.Definitions{Lists: map[string][]ruledef.Pattern{}, Roles: map[string][]ruledef.Pattern{}, Weights: weights, DescriptionWeights: descriptionWeights, Glossary: glossary}
	var ruleCount, deedCount int
	for i := range files {
		ruleCount, deedCount = ruleCount+len(files[i].Rules), deedCount+len(files[i].Deeds)
	}
	defs.Rules, defs.Deeds = slices.Grow(defs.Rules, ruleCount), slices.Grow(defs.Deeds, deedCount)
	defined := make(map[string]ruledef.Source, ruleCount)
	var faults []error
	for _, f := range files {
		for name, entries := range f.Lists {
			if earlier := defs.Lists[name]; earlier != nil {
				entries = append(earlier, entries...)
			}
			defs.Lists[name] = entries
		}
		for role, patterns := range f.Roles {
			defs.Roles[role] = append(defs.Roles[role], patterns...)
		}
		defs.ControlFiles = append(defs.ControlFiles, f.ControlFiles...)
		defs.Deeds = append(defs.Deeds, f.Deeds...)
		for _, rule := range f.Rules {
			if first, twice := defined[rule.ID]; twice && rule.ID != "" {
				faults = append(faults, rule.Source.Errorf("rule %q is already defined at %s", rule.ID, first))
			}
			defined[rule.ID] = rule.Source
			if !rule.BuiltIn {
				faults = append(faults, validate(&rule))
			}
			defs.Rules, defs.Warnings = append(defs.Rules, rule), append(defs.Warnings, warnings(&rule)...)
		}
	}
	slices.SortFunc(defs.Rules, func(a, b ruledef.Rule) int { return cmp.Compare(a.ID, b.ID) })
	return defs, errors.Join(faults...)
}

// adjust applies changes of severity and disables rules: first the rule files', then the options'.
func adjust(defs *ruledef.Definitions, files []file, options Options) error {
	var faults []error
	disabled := map[string]bool{}
	change := func(at ruledef.Source, err error) {
		if err != nil && at.File != "" {
			err = at.Errorf("%w", err)
		}
		faults = append(faults, err)
	}
	for _, f := range files {
		for _, id := range slices.Sorted(maps.Keys(f.Severity)) {
			change(f.Severity[id].Source, setSeverity(defs, id, f.Severity[id].Text))
		}
		for _, id := range f.Disable {
			change(id.Source, disable(defs, id.Text, disabled))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(options.Severity)) {
		faults = append(faults, setSeverity(defs, id, string(options.Severity[id])))
	}
	for _, id := range options.Disable {
		faults = append(faults, disable(defs, id, disabled))
	}
	defs.Rules = slices.DeleteFunc(defs.Rules, func(r ruledef.Rule) bool { return disabled[r.ID] })
	return errors.Join(faults...)
}

func setSeverity(defs *ruledef.Definitions, id, severity string) error {
	rule := find(defs, id)
	if rule == nil {
		return fmt.Errorf("cannot change the severity of %q: there is no such rule", id)
	}
	if !validSeverity(severity) {
		return fmt.Errorf("the severity of %q must be block or glance, not %q", id, severity)
	}
	if severity == string(Glance) {
		// An operator who lowers a rule expects it never to block.
		rule.Context.Hidden = ""
	}
	if severity == string(Glance) && rule.Severity == string(Block) {
		// Its weaker shapes must not be left with a graver outcome than the others.
		for i := range rule.Shapes {
			rule.Shapes[i].Withhold, rule.Shapes[i].WithholdFrom = false, ""
		}
		for i := range rule.Flows {
			rule.Flows[i].Withhold = false
		}
	}
	rule.Severity = severity
	return nil
}

func disable(defs *ruledef.Definitions, id string, disabled map[string]bool) error {
	rule := find(defs, id)
	if rule == nil {
		return fmt.Errorf("cannot disable %q: there is no such rule", id)
	}
	if rule.Check == ruledef.CheckLimit {
		return fmt.Errorf("cannot disable %q: a file that was not fully scanned is always reported", id)
	}
	disabled[id] = true
	return nil
}

func find(defs *ruledef.Definitions, id string) *ruledef.Rule {
	i := slices.IndexFunc(defs.Rules, func(r ruledef.Rule) bool { return r.ID == id })
	if i < 0 {
		return nil
	}
	return &defs.Rules[i]
}

func digest(theirs []source, defs *ruledef.Definitions) string {
	hash := sha256.New()
	fmt.Fprintln(hash, ruledef.EngineVersion)
	ours, _ := sourcesIn(builtin) // embedded files never fail to read
	hash.Write(hashOf(append(ours, theirs...)))
	for _, rule := range defs.Rules {
		fmt.Fprintln(hash, rule.ID, rule.Severity, rule.Context.Hidden)
	}
	_, _ = io.WriteString(hash, defs.Weights) // a hash never fails to write
	_, _ = io.WriteString(hash, defs.DescriptionWeights)
	_, _ = io.WriteString(hash, defs.Glossary)
	return hex.EncodeToString(hash.Sum(nil))
}
