package config

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/borrowscan/borrowscan/internal/yamlfile"
)

// maxSize leaves room for tens of thousands of remotes.
const maxSize = 8 << 20

// remarkKey matches the keys that JSON files use for want of comments.
var remarkKey = regexp.MustCompile(`^([_$#]|//|comments?$|notes?$|description$)`)

var format = yamlfile.Format{Name: "config", Version: Version, Program: "borrow", IsRemark: remarkKey.MatchString}

func parse(file string, content []byte) (*Config, error) {
	top, err := yamlfile.Parse(format, file, yamlfile.Text(content))
	if err != nil {
		return nil, err
	}
	// The remotes are decoded one by one, so that a fault in one leaves the others in use.
	var remotes []*yaml.Node
	if list := yamlfile.ValueOf(top, "remotes"); list != nil && list.Tag != "!!null" {
		if list.Kind != yaml.SequenceNode {
			return nil, fmt.Errorf("%s:%d: expected a list", file, list.Line)
		}
		remotes, list.Content = list.Content, nil
	}
	c := &Config{File: file}
	if err := yamlfile.Decode(format, file, top, c); err != nil {
		return nil, err
	}
	c.decodeRemotes(remotes)
	if err = c.validate(); err == nil {
		err = c.resolvePaths()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return c, nil
}

func (c *Config) validate() error {
	for i, root := range c.Roots {
		if root.Path == "" {
			return fmt.Errorf("root %d has no path", i+1)
		}
	}
	if len(c.Notify) > 0 && c.Notify[0] == "" {
		return errors.New("notify names no program")
	}
	return c.Limits.validate()
}

func (c *Config) decodeRemotes(nodes []*yaml.Node) {
	taken := map[string]string{}
	for _, node := range nodes {
		remote, err := c.decodeRemote(node)
		if other, ok := taken[strings.ToLower(remote.Tag)]; ok && err == nil {
			err = fmt.Errorf("tag %q and the earlier %q would share one folder: tags must differ by more than case", remote.Tag, other)
		}
		if err != nil {
			// A fault of the decoder names its own line, which is the remote's if that is written on one.
			at := fmt.Sprintf("%s:%d: ", c.File, node.Line)
			cause := strings.NewReplacer(at, "", c.File+":", "line ", "\n", "; ").Replace(err.Error())
			c.Faults = append(c.Faults, Fault{remote.Tag, errors.New(at + "remote left out: " + cause)})
			continue
		}
		taken[strings.ToLower(remote.Tag)] = remote.Tag
		c.Remotes = append(c.Remotes, remote)
	}
}

func (c *Config) decodeRemote(node *yaml.Node) (Remote, error) {
	var remote Remote
	err := yamlfile.Decode(format, c.File, node, &remote)
	if err == nil {
		err = remote.Validate()
	}
	if err == nil && IsLocalPath(remote.URL) {
		remote.URL, err = c.Resolve(remote.URL)
	}
	return remote, err
}
