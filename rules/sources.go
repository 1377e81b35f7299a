package rules

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/borrowscan/borrowscan/internal/yamlfile"
)

// maxFileSize is the largest rule file that is read.
const maxFileSize = 4 << 20

//go:embed builtin
var builtin embed.FS

//go:embed scorer.bin
var weights string

//go:embed descriptions.bin
var descriptionWeights string

//go:embed glossary.txt
var glossary string

// source is the content of one rule file.
type source struct {
	name string
	text []byte
}

// sourcesIn reads the built-in rule files.
func sourcesIn(folder fs.FS) (sources []source, err error) {
	err = eachFileIn(folder, func(name string) error {
		text, err := fs.ReadFile(folder, name)
		sources = append(sources, source{name, text})
		return err
	})
	return sources, err
}

func eachFileIn(folder fs.FS, visit func(name string) error) error {
	return fs.WalkDir(folder, "builtin", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return visit(name)
	})
}

// operatorSources reads the rule files at some paths, each once.
func operatorSources(paths []string) ([]source, error) {
	var sources []source
	read := map[string]bool{}
	for _, path := range paths {
		names, err := ruleFilesAt(path)
		if err != nil {
			return nil, fmt.Errorf("reading rules: %w", err)
		}
		for _, name := range names {
			absolute, err := filepath.Abs(name)
			if err == nil && read[absolute] {
				continue
			}
			read[absolute] = true
			content, err := yamlfile.Read(name, maxFileSize)
			if err != nil {
				return nil, fmt.Errorf("reading rules: %w", err)
			}
			sources = append(sources, source{name, yamlfile.Text(content)})
		}
	}
	return sources, nil
}

func ruleFilesAt(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		if ext := strings.ToLower(filepath.Ext(entry.Name())); ext == ".yaml" || ext == ".yml" {
			names = append(names, filepath.Join(path, entry.Name()))
		}
	}
	if names == nil {
		return nil, fmt.Errorf("%s holds no .yaml or .yml file", path)
	}
	return names, nil
}
