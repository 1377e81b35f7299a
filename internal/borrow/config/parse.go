package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/textenc"
)

// maxSize leaves room for tens of thousands of remotes.
const maxSize = 8 << 20

func readLimited(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if len(content) > maxSize {
		return nil, fmt.Errorf("%s is larger than %d MiB", name, maxSize>>20)
	}
	return content, err
}

func parse(file string, content []byte) (*Config, error) {
	c := &Config{File: file}
	top, err := parseTree(textenc.DecodeYAML(content))
	if err == nil {
		err = c.decode(top)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return c, nil
}

// jsonOnlyEscape matches "\/" and surrogate pairs, and "\\" so as to step over it.
var jsonOnlyEscape = regexp.MustCompile(`(?i)\\[\\/]|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}`)

// parseTree returns the top mapping. That of an empty file is empty.
func parseTree(text []byte) (*yaml.Node, error) {
	if json.Valid(text) {
		// The parts of JSON that the YAML parser refuses.
		text = bytes.ReplaceAll(text, []byte("\t"), []byte(" "))
		text = jsonOnlyEscape.ReplaceAllFunc(text, func(escape []byte) []byte {
			var character string
			if json.Unmarshal([]byte(`"`+string(escape)+`"`), &character) != nil || character == `\` {
				return escape
			}
			return []byte(character)
		})
	}
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&document); err != nil && !errors.Is(err, io.EOF) {
		return nil, syntaxError(text, err)
	}
	if decoder.Decode(&second) == nil && second.Content[0].Tag != "!!null" {
		return nil, fmt.Errorf(`line %d: a second document starts here: remove the "---"`, second.Line)
	}
	if len(document.Content) == 0 || document.Content[0].Tag == "!!null" {
		return &yaml.Node{Kind: yaml.MappingNode}, nil
	}
	if top := document.Content[0]; top.Kind != yaml.MappingNode {
		return nil, fmt.Errorf("line %d: expected keys such as remotes and roots", top.Line)
	}
	return document.Content[0], nil
}

var (
	tabIndent    = regexp.MustCompile(`(?m)^ *\t`)
	slashComment = regexp.MustCompile(`(?m)(^|\s)//`)
	bareGlob     = regexp.MustCompile(`[\[,:-] *\*[.*/]`)
	// The parser's messages quote the value, which may be a URL with a token.
	quotedValue = regexp.MustCompile(" `[^`]*`")
	wrongType   = regexp.MustCompile(`cannot unmarshal \S+ into (\S+)`)
)

func syntaxError(text []byte, err error) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	switch {
	case bytes.Contains(text, []byte("```")):
		message += " (remove the ``` lines around it)"
	case slashComment.Match(text):
		message += " (a comment starts with #, not //)"
	case tabIndent.Match(text):
		message += " (indent with spaces, not tabs)"
	case bareGlob.Match(text):
		message += ` (put a pattern that starts with * in quotes: "*.md")`
	}
	return errors.New(message)
}

// decodeStrictly is node.Decode that refuses unknown keys and speaks of no Go type.
func decodeStrictly[T any](node *yaml.Node, value *T) error {
	if err := checkKeys(node, reflect.TypeFor[T]()); err != nil {
		return err
	}
	err := node.Decode(value)
	if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok {
		message := quotedValue.ReplaceAllString(strings.Join(mismatch.Errors, "; "), "")
		return errors.New(wrongType.ReplaceAllStringFunc(message, func(match string) string {
			return "expected " + describeType(wrongType.FindStringSubmatch(match)[1])
		}))
	}
	return err
}

func describeType(goType string) string {
	switch {
	case strings.HasPrefix(goType, "[]"):
		return "a list"
	case strings.HasPrefix(goType, "bool"):
		return "true or false"
	case strings.HasPrefix(goType, "int"), strings.HasPrefix(goType, "float"):
		return "a number"
	case strings.HasPrefix(goType, "string"):
		return "text"
	case strings.HasPrefix(goType, "time."):
		return "a time such as 30s"
	}
	return "keys with values"
}

func (c *Config) decode(top *yaml.Node) error {
	// The version comes first: a newer format has keys that we do not know.
	if node := valueOf(top, "version"); node != nil && node.Decode(&c.Version) == nil && c.Version > Version {
		return fmt.Errorf("its format is version %d and this borrow reads up to %d: upgrade borrow", c.Version, Version)
	}
	var remotes []*yaml.Node
	if list := valueOf(top, "remotes"); list != nil && list.Kind == yaml.SequenceNode {
		remotes, list.Content = list.Content, nil
	}
	if err := decodeStrictly(top, c); err != nil {
		return err
	}
	for i, root := range c.Roots {
		if root.Path == "" {
			return fmt.Errorf("root %d has no path", i+1)
		}
	}
	c.decodeRemotes(remotes)
	return c.resolvePaths()
}

func (c *Config) decodeRemotes(nodes []*yaml.Node) {
	taken := map[string]string{}
	for _, node := range nodes {
		remote, err := c.decodeRemote(node)
		if other, ok := taken[strings.ToLower(remote.Tag)]; ok && err == nil {
			err = fmt.Errorf("tag %q and the earlier %q would share one folder: tags must differ by more than case", remote.Tag, other)
		}
		if err != nil {
			c.Faults = append(c.Faults, Fault{remote.Tag, fmt.Errorf("%s:%d: remote left out: %w", c.File, node.Line, err)})
			continue
		}
		taken[strings.ToLower(remote.Tag)] = remote.Tag
		c.Remotes = append(c.Remotes, remote)
	}
}

func (c *Config) decodeRemote(node *yaml.Node) (Remote, error) {
	var remote Remote
	if tag := valueOf(node, "tag"); tag != nil && tag.Tag != "!!null" {
		remote.Tag = tag.Value
	}
	err := decodeStrictly(node, &remote)
	if err == nil {
		err = remote.Validate()
	}
	if err == nil && IsLocalPath(remote.URL) {
		remote.URL, err = c.Resolve(remote.URL)
	}
	return remote, err
}

// checkKeys refuses a key that the type has no field for: a misspelt "private" must not pass in silence.
func checkKeys(node *yaml.Node, t reflect.Type) error {
	switch {
	case t.Kind() == reflect.Pointer:
		return checkKeys(node, t.Elem())
	case t.Kind() == reflect.Slice && node.Kind == yaml.SequenceNode:
		for _, item := range node.Content {
			if err := checkKeys(item, t.Elem()); err != nil {
				return err
			}
		}
	case t.Kind() == reflect.Struct && node.Kind == yaml.MappingNode:
		keys, types := keysOf(t)
		for i := 0; i < len(node.Content); i += 2 {
			key := node.Content[i]
			if field := slices.Index(keys, key.Value); field >= 0 {
				if err := checkKeys(node.Content[i+1], types[field]); err != nil {
					return err
				}
			} else if !commentKey.MatchString(key.Value) {
				return fmt.Errorf("line %d: unknown key %q: the keys are %s", key.Line, git.Redact(key.Value), strings.Join(keys, ", "))
			}
		}
	}
	return nil
}

// commentKey matches the keys that JSON files use for want of comments, and YAML's merge key.
var commentKey = regexp.MustCompile(`^([_$#]|//|<<$|comments?$|notes?$|description$)`)

func keysOf(t reflect.Type) (keys []string, types []reflect.Type) {
	for field := range t.Fields() {
		if key, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); key != "" && key != "-" {
			keys, types = append(keys, key), append(types, field.Type)
		}
	}
	return keys, types
}

// valueOf returns the value of a key in a mapping, or nil.
func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	return nil
}
