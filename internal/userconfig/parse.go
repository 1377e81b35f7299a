package userconfig

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/rules"
)

// formatVersion is the version of the config format, and what a file without one has.
const formatVersion = 1

// Parse reads the content of the config file at path. Its error names the file,
// line and cause of every fault.
func Parse(path string, content []byte) (Config, error) {
	p := parser{path: path}
	p.config.Rules.Severity, p.config.mentions = map[string]rules.Severity{}, map[string]ruledef.Source{}
	var document, extra yaml.Node
	text := textenc.DecodeYAML(content)
	stream := yaml.NewDecoder(bytes.NewReader(text))
	if err := stream.Decode(&document); errors.Is(err, io.EOF) {
		return Config{}, nil
	} else if err != nil {
		return Config{}, syntaxError(path, text, err)
	}
	if err := stream.Decode(&extra); !errors.Is(err, io.EOF) && (err != nil || !isNull(extra.Content[0])) {
		return Config{}, fmt.Errorf("%s: a config holds one YAML document", quote.Line(path))
	}
	settings := p.pairs(document.Content[0], "the config")
	for _, setting := range settings {
		if err := p.checkVersion(setting); err != nil {
			return Config{}, err
		}
	}
	for _, setting := range settings {
		p.apply(setting)
	}
	return p.config, errors.Join(p.faults...)
}

func syntaxError(path string, text []byte, err error) error {
	cause := quote.Line(strings.TrimPrefix(err.Error(), "yaml: "))
	switch {
	case bytes.Contains(text, []byte("\n\t")):
		cause += " (indent with spaces, not tabs)"
	case bytes.Contains(text, []byte(" *")), bytes.Contains(text, []byte("[*")):
		cause += " (put quotes around a pattern that begins with *)"
	}
	return fmt.Errorf("%s: not valid YAML: %s", quote.Line(path), cause)
}

type parser struct {
	path   string
	config Config
	faults []error
}

type pair struct{ key, value *yaml.Node }

func (p *parser) source(node *yaml.Node) ruledef.Source {
	return ruledef.Source{File: quote.Line(p.path), Line: node.Line}
}

func (p *parser) fault(node *yaml.Node, format string, args ...any) {
	p.faults = append(p.faults, p.source(node).Errorf(format, args...))
}

func (p *parser) checkVersion(setting pair) error {
	if setting.key.Value != "version" {
		return nil
	}
	switch version, err := strconv.Atoi(setting.value.Value); {
	case err != nil || version < 1:
		return p.source(setting.value).Errorf("version must be %d", formatVersion)
	case version > formatVersion:
		return p.source(setting.value).Errorf("config format version %d is newer than this program's %d; upgrade borrowscan", version, formatVersion)
	}
	return nil
}

func (p *parser) apply(setting pair) {
	options := &p.config.Rules
	switch key := setting.key.Value; key {
	case "version":
	case "rules":
		for _, item := range p.strings(setting.value, key) {
			options.Paths = append(options.Paths, p.resolve(item))
		}
	case "exclude":
		for _, item := range p.strings(setting.value, key) {
			p.config.Exclude = append(p.config.Exclude, item.Value)
		}
	case "disable":
		for _, item := range p.strings(setting.value, key) {
			options.Disable = append(options.Disable, item.Value)
			p.config.mentions[item.Value] = p.source(item)
		}
	case "severity":
		for _, change := range p.pairs(setting.value, key) {
			id, severity := change.key.Value, rules.Severity(change.value.Value)
			if severity != rules.Block && severity != rules.Glance {
				p.fault(change.value, "the severity of %q must be block or glance, not %q", id, severity)
			}
			options.Severity[id], p.config.mentions[id] = severity, p.source(change.key)
		}
	default:
		p.fault(setting.key, "unknown key %q; the keys are version, rules, disable, severity and exclude", key)
	}
}

func (p *parser) pairs(node *yaml.Node, what string) []pair {
	if node = unalias(node); node.Kind != yaml.MappingNode {
		if !isNull(node) {
			p.fault(node, "%s must be lines of 'key: value'", what)
		}
		return nil
	}
	var pairs []pair
	lines := map[string]int{}
	for i := 0; i+1 < len(node.Content); i += 2 {
		key := unalias(node.Content[i])
		if first, twice := lines[key.Value]; twice {
			p.fault(key, "%q is already set on line %d", key.Value, first)
		}
		lines[key.Value] = key.Line
		pairs = append(pairs, pair{key, unalias(node.Content[i+1])})
	}
	return pairs
}

// strings takes a list, or a single string in its place.
func (p *parser) strings(node *yaml.Node, key string) []*yaml.Node {
	items := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode || isNull(node) {
		items = node.Content
	}
	var valid []*yaml.Node
	for _, item := range items {
		if item = unalias(item); item.Kind != yaml.ScalarNode || item.Value == "" {
			p.fault(item, "%s must be a list of strings; put quotes around one that begins with a symbol", key)
			continue
		}
		valid = append(valid, item)
	}
	return valid
}

// resolve makes a path start at the home folder ("~/") or at the config file's.
func (p *parser) resolve(node *yaml.Node) string {
	if below, ok := strings.CutPrefix(node.Value, "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			p.fault(node, "cannot expand ~: %w", err)
		}
		return filepath.Join(home, below)
	}
	if filepath.IsAbs(node.Value) {
		return node.Value
	}
	return filepath.Join(filepath.Dir(p.path), node.Value)
}

func unalias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.Tag == "!!null" }
