package deeds

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
)

// readModule follows an import of the tree's own code in a script that is run, and makes its functions known there.
func (r *codeReader) readModule(naming *action, module string) {
	isRun := r.at.script != nil || r.Place == ruledef.InHook
	if !isRun || !r.hasRoomForMore() || !isPath(module) || naming.inString {
		return
	}
	for _, name := range r.filesOfModule(module) {
		for _, file := range r.guess(naming, name) {
			r.importFrom(naming, file)
		}
	}
}

// filesOfModule returns each path that importing a module may run. An installed package's name gives none in JavaScript.
func (r *codeReader) filesOfModule(module string) []string {
	switch {
	case r.tables.scripts.Match(module) && (r.language != pythonLanguage || strings.Contains(module, "/") || path.Ext(module) == ".py"):
		// TypeScript imports its own files under the names that they will have.
		return []string{module, strings.TrimSuffix(module, ".js") + ".ts"}
	case r.language == pythonLanguage:
		return r.filesOfPythonModule(module)
	case strings.HasPrefix(module, ".") || strings.HasPrefix(module, "${") && strings.Contains(module, "/"):
		names := []string{module + ".js", module + ".ts", module + "/index.js", module + "/index.ts"}
		if path.Ext(module) != ".json" {
			names = append(names, module)
		}
		return names
	}
	return nil
}

// filesOfPythonModule also returns the first file of each package on the way to a module.
func (r *codeReader) filesOfPythonModule(module string) (names []string) {
	name := strings.ReplaceAll(strings.TrimLeft(module, "."), ".", "/")
	if name == "" {
		return nil
	}
	for _, root := range append([]string{""}, r.moduleFolders...) {
		names = append(names, root+name+".py")
		for folder := name; folder != "." && folder != "/"; folder = path.Dir(folder) {
			names = append(names, root+folder+"/__init__.py")
		}
	}
	return names
}

// noteModuleFolder remembers a folder that a program puts on Python's path.
func (r *reading) noteModuleFolder(folder string) {
	const most = 4
	if folder += "/"; isPath(folder) && !strings.HasSuffix(folder, "}/") && len(r.moduleFolders) < most && !slices.Contains(r.moduleFolders, folder) {
		r.moduleFolders = append(r.moduleFolders, folder)
	}
}

func (r *codeReader) importFrom(naming *action, file File) {
	isNew := r.scripts[file.Path] == nil
	r.joinScript(naming, file, r.language)
	s := r.scripts[file.Path]
	s.isOnlyImported = s.isOnlyImported || isNew && r.Place != ruledef.InHook
	if s.reader != nil {
		r.spend(len(s.reader.functions))
		maps.Copy(r.functions, s.reader.functions)
		maps.Copy(r.classes, s.reader.classes)
	}
}

// isLeftToImports is true for a hit that adds too little to those of a skill's modules, each of which is judged by
// itself. Only a flow between two files that is grave enough to block is news.
func isLeftToImports(chain []*mark, h Hit) bool {
	isImported := func(m *mark) bool {
		s := m.at.script
		for s != nil && !s.isOnlyImported {
			s = s.namedBy
		}
		return s != nil
	}
	isElsewhere := func(m *mark) bool { return m.at.script != chain[0].at.script }
	return slices.ContainsFunc(chain, isImported) && (h.Withhold || !slices.ContainsFunc(chain, isElsewhere))
}
