package guard

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"

	"github.com/borrowscan/borrowscan/internal/borrow/model"
	"github.com/borrowscan/borrowscan/internal/shell"
	"github.com/borrowscan/borrowscan/internal/wildcard"
	"github.com/borrowscan/borrowscan/internal/yamlfile"
)

var policyFormat = yamlfile.Format{Name: "policy", Version: 1, Program: "borrow"}

const maxPolicySize = 1 << 20

//go:generate go run -trimpath -tags dev ../../dev/guardlists

var (
	//go:embed policy.yaml
	builtinPolicy string
	// sharedLists are the lists of the scanner's rules that policy.yaml names: on each line a "$name" and its entries.
	//
	//go:embed lists.txt
	sharedLists string
)

// BuiltinPolicy returns the text of the policy that every user's file adds to.
func BuiltinPolicy() string {
	text := builtinPolicy
	for line := range strings.Lines(sharedLists) {
		if name, entries, _ := strings.Cut(strings.TrimSpace(line), " "); strings.HasPrefix(name, "$") {
			text = strings.Replace(text, name, entries, 1)
		}
	}
	return text
}

// Policy is the built-in policy with the user's additions. policy.yaml explains the lists.
type Policy struct {
	Version  int           `yaml:"version"`
	Verifier model.Options `yaml:"verifier"`

	Untrusted  texts    `yaml:"untrusted"`
	Unscreened texts    `yaml:"unscreened"`
	Writable   texts    `yaml:"writable"`
	Hosts      names    `yaml:"hosts"`
	Unasked    commands `yaml:"unasked"`
	Denied     commands `yaml:"denied"`

	BorrowedCommands commands `yaml:"borrowed_commands"`
	BorrowedTools    names    `yaml:"borrowed_tools"`
	ServingCommands  commands `yaml:"serving_commands"`
	ServingTools     names    `yaml:"serving_tools"`
	BorrowedMarks    texts    `yaml:"borrowed_marks"`

	Releases       commands `yaml:"releases"`
	Tampers        commands `yaml:"tampers"`
	ProtectedFiles paths    `yaml:"protected_files"`
	HostSettings   paths    `yaml:"host_settings"`
	DisablingText  names    `yaml:"disabling_text"`
	Inspects       commands `yaml:"inspects"`

	SecretFiles     paths    `yaml:"secret_files"`
	SecretVariables names    `yaml:"secret_variables"`
	SecretCommands  commands `yaml:"secret_commands"`

	Network           commands `yaml:"network"`
	Fetches           commands `yaml:"fetches"`
	Installs          commands `yaml:"installs"`
	Scripts           commands `yaml:"scripts"`
	Deletes           commands `yaml:"deletes"`
	Persists          commands `yaml:"persists"`
	Elevates          commands `yaml:"elevates"`
	PersistentFiles   paths    `yaml:"persistent_files"`
	SteeringVariables names    `yaml:"steering_variables"`

	Harmless      commands          `yaml:"harmless"`
	NamesOnly     commands          `yaml:"names_only"`
	PatternFirst  commands          `yaml:"pattern_first"`
	Recursive     commands          `yaml:"recursive"`
	SearchesHere  commands          `yaml:"searches_here"`
	Displaces     commands          `yaml:"displaces"`
	PlainPrograms map[string]string `yaml:"plain_programs"`
	ListsFiles    commands          `yaml:"lists_files"`
	SkipsSecrets  commands          `yaml:"skips_secrets"`
	Moves         commands          `yaml:"moves"`
	ReadsTargets  commands          `yaml:"reads_targets"`
	ReadsHistory  commands          `yaml:"reads_history"`
	PrintsNoFile  commands          `yaml:"prints_no_file"`
	FillsLast     commands          `yaml:"fills_last"`
	PatternFlags  texts             `yaml:"pattern_flags"`
	SystemFolders texts             `yaml:"system_folders"`
	HarmlessTools names             `yaml:"harmless_tools"`

	// File is the user's policy file, which need not exist. It is empty for the built-in policy alone.
	File string `yaml:"-"`
}

// DefaultPolicy returns the built-in policy.
func DefaultPolicy() *Policy {
	p := &Policy{}
	if err := yamlfile.Load(policyFormat, "policy.yaml", []byte(BuiltinPolicy()), p); err != nil {
		panic("the embedded guard policy is not valid: " + err.Error())
	}
	return p
}

// LoadPolicy returns the built-in policy with the additions in file. A missing file adds nothing, if optional.
func LoadPolicy(file string, optional bool) (*Policy, error) {
	p := DefaultPolicy()
	p.File = file
	content, err := yamlfile.Read(file, maxPolicySize)
	if optional && errors.Is(err, fs.ErrNotExist) {
		return p, nil
	} else if err != nil {
		return nil, fmt.Errorf("reading the guard's policy: %w", err)
	}
	if err := yamlfile.Load(policyFormat, file, content, p); err != nil {
		return nil, err
	}
	return p, nil
}

// folders returns the entries as absolute paths. A relative one starts at the policy's folder.
func (p *Policy) folders(entries texts, home string) []string {
	folders := make([]string, len(entries))
	for i, entry := range entries {
		folders[i] = realPath(absolute(entry, filepath.Dir(p.File), home))
	}
	return folders
}

// texts is a list that each policy file adds to: a sequence, or a string split at commas and line ends.
type texts []string

func (t *texts) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.ScalarNode {
		var items []string
		err := node.Decode(&items)
		*t = append(*t, items...)
		return err
	}
	for entry := range strings.FieldsFuncSeq(node.Value, func(r rune) bool { return r == ',' || r == '\n' }) {
		if entry = strings.TrimSpace(entry); entry != "" {
			*t = append(*t, entry)
		}
	}
	return nil
}

// patterns are texts that are compiled when first used, since most calls need few lists.
type patterns struct{ texts }

func (p *patterns) UnmarshalYAML(node *yaml.Node) error {
	known := len(p.texts)
	if err := p.texts.UnmarshalYAML(node); err != nil {
		return err
	}
	for _, pattern := range p.texts[known:] {
		if err := wildcard.Validate(pattern); err != nil {
			return err
		}
	}
	return nil
}

type names struct {
	patterns
	compiled *wildcard.Set
}

func (n *names) match(name string) bool {
	if n.compiled == nil {
		n.compiled = new(wildcard.NewSet(n.texts...))
	}
	return n.compiled.Match(strings.ToLower(name))
}

// paths are matched against the end of a path.
type paths struct {
	patterns
	compiled *wildcard.Set
}

func (p *paths) match(path string) bool {
	if p.compiled == nil {
		endings := make([]string, len(p.texts))
		for i, text := range p.texts {
			ending := strings.TrimPrefix(text, "!")
			endings[i] = text[:len(text)-len(ending)] + "*/{" + norm.NFC.String(strings.TrimLeft(ending, "~/")) + "}"
		}
		p.compiled = new(wildcard.NewSet(endings...))
	}
	return p.compiled.Match("/" + fold(path))
}

type commands struct {
	patterns
	compiled shell.Patterns
}

func (c *commands) match(command *shell.Command) bool {
	if c.compiled == nil {
		c.compiled = shell.NewPatterns(c.texts...)
	}
	return c.compiled.Match(command)
}
