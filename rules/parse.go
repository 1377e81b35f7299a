package rules

import (
	"errors"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/yamlfile"
)

var format = yamlfile.Format{
	Name: "rule", Version: 1, Program: "borrowscan",
	Shorthands: map[reflect.Type]string{
		reflect.TypeFor[ruledef.Pattern](): "Text",
		reflect.TypeFor[ruledef.Shape]():   "Match",
		reflect.TypeFor[ruledef.Example](): "Text",
	},
}

// file is one parsed rule file.
type file struct {
	Version      int                          `yaml:"version"`
	Lists        map[string]list              `yaml:"lists"`
	PublicLists  list                         `yaml:"public_lists"`
	Roles        map[string][]ruledef.Pattern `yaml:"roles"`
	ControlFiles []ruledef.ControlFile        `yaml:"control_files"`
	Deeds        []ruledef.Deed               `yaml:"deeds"`
	Rules        []ruledef.Rule               `yaml:"rules"`
	Disable      []ruledef.Pattern            `yaml:"disable"`
	Severity     map[string]ruledef.Pattern   `yaml:"severity"`
}

// list is a word list: a sequence, or one string split at commas and line ends.
type list []ruledef.Pattern

func (l *list) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		l.split(node)
		return nil
	}
	for _, item := range node.Content {
		if node.Kind != yaml.SequenceNode || item.Kind != yaml.ScalarNode {
			return errors.New("a list holds strings only")
		}
		*l = append(*l, ruledef.Pattern{Source: ruledef.Source{Line: item.Line}, Text: item.Value})
	}
	return nil
}

func (l *list) split(node *yaml.Node) {
	number := node.Line
	*l = make(list, 0, strings.Count(node.Value, ",")+strings.Count(node.Value, "\n")+1)
	for line := range strings.Lines(node.Value) {
		if node.Style == yaml.LiteralStyle {
			number++
		}
		for entry := range strings.SplitSeq(line, ",") {
			if entry = strings.TrimSpace(entry); entry != "" {
				*l = append(*l, ruledef.Pattern{Source: ruledef.Source{Line: number}, Text: entry})
			}
		}
	}
}

func parse(src source) (file, error) {
	var parsed file
	top, err := yamlfile.Parse(format, src.name, src.text)
	if err != nil {
		return parsed, err
	} else if top == nil {
		return parsed, ruledef.Source{File: src.name, Line: 1}.Errorf("the rule file is empty")
	}
	err = yamlfile.Decode(format, src.name, top, &parsed)
	for _, entries := range parsed.Lists {
		for i := range entries {
			entries[i].Source.File = src.name
		}
	}
	return parsed, err
}
