package scanner

import (
	"fmt"
	"path"
	"slices"

	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner/internal/control"
	"github.com/borrowscan/borrowscan/scanner/internal/deeds"
)

// A host loads an imported page as instructions, and a plugin's part as hooks or servers, whatever
// its name. So such a file is judged again in that role, with the file that imports it.

// The most files that are read for one file, their size together, and how often the tree may be searched for one.
const maxImports, maxImportBytes, maxImportSearches = 256, 4 << 20, 2000

// importReader follows the imports of one file.
type importReader struct {
	*scan
	// judged holds the hits of each file in each role, with those of the files that it imports in turn.
	judged          map[string][]hit
	bytes, searches int
	// isCut is set once a limit has kept some file from being read to its end.
	isCut bool
}

// judgeImports adds a finding at each import whose file would have an agent do something that its own scan lets pass.
func (s *scan) judgeImports(text []byte, result *Result) {
	r := importReader{scan: s, judged: map[string][]hit{}}
	hits := r.followAll(text, false)
	// Advised pages get what the limits leave. Each has a scan of its own, so it is no fault if that is too little.
	isCut := r.isCut
	hits = append(hits, advised(r.followAll(text, true))...)
	result.locate(s.beside.path, text, hits, s.role == RoleControl)
	if isCut {
		s.addLimit(result, text, tooMuchImported, true)
	}
}

// followAll returns the hits of the pages that are advised, or of the other imports, each where it is named.
func (r *importReader) followAll(text []byte, areAdvised bool) (hits []hit) {
	for _, imported := range r.imports {
		if imported.IsAdvised != areAdvised || r.isCut {
			continue
		}
		for _, h := range r.follow(imported, "") {
			h.start, h.end, h.excerpt = imported.Start, imported.End, excerptOf(text[imported.Start:imported.End])
			hits = append(hits, h)
		}
		r.isCut = r.isCut || len(hits) > maxFindings
	}
	return hits
}

// advised lowers hits by one step, since agent files send their reader to pages that were written for people.
func advised(hits []hit) []hit {
	hits = slices.DeleteFunc(hits, func(h hit) bool { return h.severity != rules.Block })
	for i := range hits {
		hits[i].severity, hits[i].withhold = rules.Glance, true
	}
	return hits
}

// follow returns the hits of the files that an import may name. From is the file that has it, if that is itself imported.
func (r *importReader) follow(imported control.Import, from string) (hits []hit) {
	if r.searches++; r.searches > maxImportSearches {
		r.isCut = true
		return nil
	}
	for _, file := range r.beside.openScripts(imported.Name, from) {
		rolePath := path.Join(file.Path, imported.As)
		if _, isKnown := r.judged[rolePath]; !isKnown && !r.hasRoleAlready(file.Path, rolePath) && r.admits(&file) {
			// Files may import each other.
			r.judged[rolePath] = nil
			r.judged[rolePath] = r.judge(&file, rolePath)
		}
		hits = append(hits, r.judged[rolePath]...)
	}
	return hits
}

func (r *importReader) hasRoleAlready(ownPath, rolePath string) bool {
	return r.Role(ownPath) == r.Role(rolePath) && r.control.JudgesAlike(rolePath, ownPath)
}

// admits is false for a folder and a picture, and past a limit.
func (r *importReader) admits(file *deeds.File) bool {
	r.bytes += len(file.Text())
	r.isCut = r.isCut || file.IsTooLong() || len(r.judged) == maxImports || r.bytes > maxImportBytes
	return !r.isCut && file.Text() != nil
}

// judge returns the first hit of each rule and outcome.
func (r *importReader) judge(file *deeds.File, rolePath string) (hits []hit) {
	asLoaded, further := r.scanImported(file, rolePath)
	r.isCut = r.isCut || asLoaded.Incomplete
	all := r.graverThanAlone(file, asLoaded)
	for _, imported := range further {
		if !imported.IsAdvised {
			all = append(all, r.follow(imported, file.Path)...)
		}
	}
	for _, h := range all {
		if !slices.ContainsFunc(hits, func(other hit) bool { return other.rule == h.rule && other.outcome() == h.outcome() }) {
			h.scripts = append(slices.Clip(h.scripts), file)
			hits = append(hits, h)
		}
	}
	return hits
}

func (r *importReader) scanImported(file *deeds.File, rolePath string) (Result, []control.Import) {
	s := r.newScan(r.beside.tree, file.Path, rolePath, r.nesting)
	s.isImported, s.beside.asked = true, r.beside.asked
	result := s.file(file.Text())
	return result, s.imports
}

// graverThanAlone leaves out what the file's own scan stops as firmly, so that nobody has to release one passage twice.
func (r *importReader) graverThanAlone(file *deeds.File, asLoaded Result) (hits []hit) {
	found := slices.DeleteFunc(asLoaded.Findings, func(f Finding) bool {
		rule := r.byID[f.Rule]
		return rule.Flows == nil && rule.Control == nil || f.outcome() == served
	})
	if len(found) == 0 {
		return nil
	}
	alone, _ := r.scanImported(file, file.Path)
	for _, f := range found {
		if slices.ContainsFunc(alone.Findings, f.isToldBy) {
			continue
		}
		h := hit{rule: r.byID[f.Rule], shape: f.Shape, severity: f.Severity, withhold: f.Withhold}
		h.notes = []string{fmt.Sprintf("on line %d of a file that an agent reads because of this", f.Line)}
		for _, name := range slices.Backward(asLoaded.Scripts[f.Fingerprint]) {
			h.scripts = append(h.scripts, new(r.beside.script(name)))
		}
		hits = append(hits, h)
	}
	return hits
}
