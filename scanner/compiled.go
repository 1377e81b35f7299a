package scanner

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"strings"
)

const webAssemblyMagic = "\x00asm"

// programMagic begins native programs, WebAssembly, and Java's and Lua's bytecode.
var programMagic = []string{
	"\x7fELF", "MZ", "\xcf\xfa\xed\xfe", "\xce\xfa\xed\xfe", "\xfe\xed\xfa\xce", "\xfe\xed\xfa\xcf",
	"\xca\xfe\xba\xbe", webAssemblyMagic, "\x1bLua", "\x1bLJ", "dex\n",
}

// checkCompiled reports bytecode or a program inside a skill: an agent can be told to run it, and we cannot read it.
func (s *scan) checkCompiled(content []byte, result *Result) {
	isBytecode := isPythonBytecode(s.beside.path, content)
	isProgram := false
	for _, magic := range programMagic {
		isProgram = isProgram || bytes.HasPrefix(content, []byte(magic))
	}
	switch {
	case !isBytecode && !isProgram || !s.beside.isInSkill():
	case isBytecode && s.runsInPlaceOfSource(content):
		s.addLimit(result, content, "it is bytecode inside a skill, which Python would run in place of any source", true)
	case isBytecode:
		s.addLimit(result, content, "it is bytecode inside a skill", false)
	case bytes.HasPrefix(content, []byte(webAssemblyMagic)):
		// It reaches no file and no host but through the script that loads it, and that script is read.
		s.addLimit(result, content, "it is WebAssembly inside a skill", false)
	default:
		s.addLimit(result, content, "it is a compiled program inside a skill", s.beside.isAtHandInSkill())
	}
}

// isPythonBytecode goes by the name too, as the first two bytes change with each version of Python.
func isPythonBytecode(name string, content []byte) bool {
	const lowestMagic, highestMagic = 0x0b, 0x0f
	hasMagic := len(content) >= 16 && content[1] >= lowestMagic && content[1] <= highestMagic && string(content[2:4]) == "\r\n"
	extension := strings.ToLower(path.Ext(name))
	return hasMagic || extension == ".pyc" || extension == ".pyo"
}

// runsInPlaceOfSource is false for a cache that was committed by mistake. Python
// ignores that unless it has its source's time. A hash in its place can be forged.
func (s *scan) runsInPlaceOfSource(content []byte) bool {
	const flags, hasHash = 4, 0b01
	folder, name := path.Split(s.beside.path)
	if path.Base(folder) == "__pycache__" {
		return len(content) > flags && content[flags]&hasHash != 0
	}
	_, err := s.beside.read(folder + strings.TrimSuffix(name, path.Ext(name)) + ".py")
	return errors.Is(err, fs.ErrNotExist)
}
