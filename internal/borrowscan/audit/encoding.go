package audit

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/internal/git"
	"github.com/borrowscan/borrowscan/internal/ignore"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

const (
	attributesName    = ".gitattributes"
	encodingAttribute = "working-tree-encoding="
	recodedCause      = "a working-tree-encoding in .gitattributes makes its checkout differ from the blob that was scanned"
)

// recoding is one line of a .gitattributes that has git convert files as it checks them out.
type recoding struct {
	// file is the .gitattributes, and folder its folder, in lower case like the pattern.
	file, folder string
	pattern      ignore.Patterns
	encoding     string
}

// findRecodings errs toward too many: it ignores letter case, and any later line that unsets the attribute.
func findRecodings(snap *snapshot) []recoding {
	var files []git.File
	contents := map[string]string{}
	isUsed := false
	for _, file := range snap.all {
		if strings.EqualFold(path.Base(file.Path), attributesName) {
			// One that cannot be read is reported when it is scanned.
			content, _ := snap.source.read(file.Path)
			files, contents[file.Path] = append(files, file), strings.ToLower(string(content))
			isUsed = isUsed || strings.Contains(contents[file.Path], encodingAttribute)
		}
	}
	if !isUsed {
		return nil
	}
	macros := encodingMacros(contents[attributesName])
	var found []recoding
	for _, file := range files {
		for line := range strings.Lines(strings.TrimPrefix(contents[file.Path], "\ufeff")) {
			pattern, attributes := splitAttributeLine(line)
			if encoding := encodingIn(attributes, macros); encoding != "" && !strings.HasPrefix(pattern, "[attr]") {
				found = append(found, recoding{file.Path, strings.ToLower(folderOf(file.Path)), ignore.Parse([]byte(pattern)), encoding})
			}
		}
	}
	return found
}

func splitAttributeLine(line string) (pattern string, attributes []string) {
	line = strings.TrimSpace(line)
	if line == "" || line[0] == '#' {
		return "", nil
	}
	if quoted, err := strconv.QuotedPrefix(line); err == nil && line[0] == '"' {
		pattern, _ = strconv.Unquote(quoted)
		return strings.Replace(pattern, "#", `\#`, 1), strings.Fields(line[len(quoted):])
	}
	fields := strings.Fields(line)
	return fields[0], fields[1:]
}

// encodingMacros returns the encoding that each "[attr]NAME" sets, itself or through other macros.
func encodingMacros(content string) map[string]string {
	users, macros := map[string][]string{}, map[string]string{}
	var pending []string
	for line := range strings.Lines(content) {
		pattern, attributes := splitAttributeLine(line)
		name, isMacro := strings.CutPrefix(pattern, "[attr]")
		if !isMacro {
			continue
		}
		for _, attribute := range attributes {
			users[attribute] = append(users[attribute], name)
		}
		if encoding := encodingIn(attributes, nil); encoding != "" {
			macros[name], pending = encoding, append(pending, name)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, user := range users[pending[0]] {
			if macros[user] == "" {
				macros[user], pending = macros[pending[0]], append(pending, user)
			}
		}
	}
	return macros
}

// encodingIn returns "" unless the attributes set an encoding other than UTF-8.
func encodingIn(attributes []string, macros map[string]string) string {
	for _, attribute := range attributes {
		encoding, ok := strings.CutPrefix(attribute, encodingAttribute)
		if !ok {
			encoding = macros[attribute]
		}
		if encoding != "" && encoding != "utf-8" && encoding != "utf8" {
			return encoding
		}
	}
	return ""
}

func (r recoding) covers(name string) bool {
	below, ok := strings.CutPrefix(strings.ToLower(name), r.folder)
	ignored, _ := r.pattern.Judge(below, false)
	return ok && ignored
}

// checkRecoding reports a blob whose checkout is other bytes. ASCII in UTF-16 still says the same, so that is a glance.
func (a *Audit) checkRecoding(it item, content []byte, result *scanner.Result) {
	if len(it.recodings) == 0 {
		return
	}
	isASCII := !slices.ContainsFunc(content, func(b byte) bool { return b >= utf8.RuneSelf })
	saysTheSame := isASCII && !slices.ContainsFunc(it.recodings, func(r recoding) bool {
		return !strings.HasPrefix(r.encoding, "utf-16") && !strings.HasPrefix(r.encoding, "utf-32")
	})
	severity := rules.Glance
	if it.isReadByAgents() && !saysTheSame {
		severity = rules.Block
	}
	result.Findings = append(result.Findings, a.notFullyScanned(it.path, recodedCause, severity))
}

func (s *snapshot) recodingsOf(name string) (covering []recoding) {
	for _, r := range s.recodings {
		if r.covers(name) {
			covering = append(covering, r)
		}
	}
	return covering
}

// selectRecoded counts a file as changed if a changed .gitattributes converts it.
func (s *snapshot) selectRecoded() {
	if len(s.recodings) == 0 {
		return
	}
	for _, file := range s.all {
		isNewlyRecoded := slices.ContainsFunc(s.recodingsOf(file.Path), func(r recoding) bool { return s.changed.paths[r.file] })
		if isNewlyRecoded && !s.changed.paths[file.Path] {
			s.selected = append(s.selected, file)
			s.changed.add(file.Path)
		}
	}
}
