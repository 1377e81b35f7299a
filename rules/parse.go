package rules

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

// formatVersion is the version of the rule file format.
const formatVersion = 1

// file is one parsed rule file.
type file struct {
	Version      int                        `yaml:"version"`
	Lists        map[string]list            `yaml:"lists"`
	PublicLists  list                       `yaml:"public_lists"`
	Roles        map[string][]string        `yaml:"roles"`
	ControlFiles []ruledef.ControlFile      `yaml:"control_files"`
	Rules        []ruledef.Rule             `yaml:"rules"`
	Disable      []ruledef.Pattern          `yaml:"disable"`
	Severity     map[string]ruledef.Pattern `yaml:"severity"`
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
	var document, extra yaml.Node
	top := ruledef.Source{File: src.name, Line: 1}
	stream := yaml.NewDecoder(bytes.NewReader(src.text))
	if err := stream.Decode(&document); errors.Is(err, io.EOF) {
		return parsed, top.Errorf("the rule file is empty")
	} else if err != nil {
		return parsed, syntaxError(top, err)
	}
	if err := stream.Decode(&extra); err == nil {
		return parsed, ruledef.Source{File: src.name, Line: extra.Line}.Errorf("a rule file holds one YAML document")
	} else if !errors.Is(err, io.EOF) {
		return parsed, syntaxError(top, err)
	}
	d := decoder{file: src.name}
	d.decode(document.Content[0], reflect.ValueOf(&parsed).Elem())
	if parsed.Version > formatVersion {
		return parsed, top.Errorf("rule format version %d is newer than this program's %d; upgrade borrowscan", parsed.Version, formatVersion)
	}
	for _, entries := range parsed.Lists {
		for i := range entries {
			entries[i].Source.File = src.name
		}
	}
	return parsed, errors.Join(d.faults...)
}

// syntaxError moves the line number in the library's message to where ours have it.
func syntaxError(at ruledef.Source, err error) error {
	parts := regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`).FindStringSubmatch(err.Error())
	if line, err := strconv.Atoi(parts[1]); err == nil {
		at.Line = line
	}
	return at.Errorf("not valid YAML: %s", parts[2])
}
