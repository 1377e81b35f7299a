package control

import (
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/wildcard"
)

// pathIndex finds the path patterns that match a path, at any depth. Each pattern is
// filed under a name, folder or extension that it needs, so that few are tried.
type pathIndex[T any] struct {
	byName, byFolder, byExtension map[string][]pathEntry[T]
	rest                          []pathEntry[T]
}

type pathEntry[T any] struct {
	// segments holds nil for "**".
	segments []wildcard.Glob
	value    T
}

func newPathIndex[T any]() *pathIndex[T] {
	type table = map[string][]pathEntry[T]
	return &pathIndex[T]{byName: make(table, 128), byFolder: make(table, 48), byExtension: make(table, 96)}
}

func (x *pathIndex[T]) add(pattern string, value T) {
	for _, alternative := range wildcard.Alternatives(strings.ToLower(pattern)) {
		entry := pathEntry[T]{make([]wildcard.Glob, 1, 2+strings.Count(alternative, "/")), value}
		var folder, name string
		for segment := range strings.SplitSeq(alternative, "/") {
			if name != "" && !strings.Contains(name, "*") {
				folder = name
			}
			if name = segment; segment == "**" {
				entry.segments = append(entry.segments, nil)
			} else {
				entry.segments = append(entry.segments, wildcard.NewGlob(segment))
			}
		}
		switch extension := path.Ext(name); {
		case !strings.Contains(name, "*"):
			x.byName[name] = append(x.byName[name], entry)
		case folder != "":
			x.byFolder[folder] = append(x.byFolder[folder], entry)
		case extension != "" && !strings.Contains(extension, "*"):
			x.byExtension[extension] = append(x.byExtension[extension], entry)
		default:
			x.rest = append(x.rest, entry)
		}
	}
}

// each calls visit for every match, and maybe more than once.
func (x *pathIndex[T]) each(name string, visit func(value T, baseName string)) {
	segments := make([]string, 0, 16)
	for segment := range strings.SplitSeq(foldPath(name), "/") {
		// Windows opens "name. " as "name".
		if segment = strings.TrimRight(segment, ". "); segment != "" {
			segments = append(segments, segment)
		}
	}
	if len(segments) == 0 {
		return
	}
	try := func(entries []pathEntry[T]) {
		for _, entry := range entries {
			if matchSegments(entry.segments, segments) {
				visit(entry.value, segments[len(segments)-1])
			}
		}
	}
	last := len(segments) - 1
	try(x.byName[segments[last]])
	try(x.byExtension[path.Ext(segments[last])])
	try(x.rest)
	for _, folder := range segments[:last] {
		try(x.byFolder[folder])
	}
}

// foldPath spells a path as the most forgiving file system reads it.
func foldPath(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		name = strings.Map(func(r rune) rune {
			if quote.Invisible(r) {
				return -1
			}
			return r
		}, strings.ToUpper(norm.NFKC.String(name)))
	}
	return strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
}

func matchSegments(pattern []wildcard.Glob, segments []string) bool {
	if last := pattern[len(pattern)-1]; last != nil && !last.Match(segments[len(segments)-1]) {
		return false
	}
	p, s, star, resume := 0, 0, -1, 0
	for s < len(segments) {
		switch {
		case p < len(pattern) && pattern[p] == nil:
			star, resume = p, s
			p++
		case p < len(pattern) && pattern[p].Match(segments[s]):
			p, s = p+1, s+1
		case star >= 0:
			resume++
			p, s = star+1, resume
		default:
			return false
		}
	}
	return p == len(pattern)
}
