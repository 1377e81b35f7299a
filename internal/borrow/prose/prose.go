// Package prose knows which files are written for a reader, and cuts them into sections.
package prose

import (
	"path"
	"slices"
	"strings"
)

type markup int

const (
	plainText markup = iota
	markdown
	restructuredText
	asciiDoc
	notebook
)

// names are the patterns of file names that hold prose, in lower case.
var names = []struct {
	pattern string
	markup  markup
}{
	{"*.md", markdown}, {"*.markdown", markdown}, {"*.mdown", markdown}, {"*.mkd", markdown},
	{"*.mdx", markdown}, {"*.mdc", markdown},
	{"*.rst", restructuredText}, {"*.adoc", asciiDoc}, {"*.asciidoc", asciiDoc},
	{".cursorrules", markdown}, {".windsurfrules", markdown}, {".clinerules", markdown}, {".roorules*", markdown},
	{".continuerules", markdown}, {".goosehints", markdown}, {".rules", markdown},
	{"llms.txt", markdown}, {"llms-*.txt", markdown}, {"*.ipynb", notebook},
}

// textFolders are where a plain text file is prose: a manual, or an agent's rules.
var textFolders = []string{
	"doc", "docs", "documentation",
	".clinerules", ".roo/rules*", ".windsurf/rules", ".continue/rules", ".cursor/rules",
}

// Patterns returns gitignore patterns for the files that hold prose, in lower case.
func Patterns() []string {
	var patterns []string
	for _, name := range names {
		patterns = append(patterns, name.pattern)
	}
	for _, folder := range textFolders {
		patterns = append(patterns, "**/"+folder+"/**/*.txt")
	}
	return patterns
}

// IsNote reports whether a file among the user's own is prose, by its name.
func IsNote(name string) bool {
	return markupOf(name) != plainText || slices.Contains([]string{".txt", ".org"}, strings.ToLower(path.Ext(name)))
}

func markupOf(name string) markup {
	base := strings.ToLower(path.Base(name))
	for _, known := range names {
		if ok, _ := path.Match(known.pattern, base); ok {
			return known.markup
		}
	}
	return plainText
}
