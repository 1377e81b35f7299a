package main

import (
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/borrowscan/borrowscan/internal/testutil/scripttest"
	"github.com/borrowscan/borrowscan/scanner"
)

// scanCommands are the script commands that the cases of scan need.
var scanCommands = scripttest.Commands{
	// fill FILE SIZE writes at least SIZE bytes of harmless prose.
	"fill": func(ts *testscript.TestScript, _ bool, args []string) {
		const line = "The quick brown fox jumps over the lazy dog.\n"
		size, err := strconv.Atoi(args[1])
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Repeat(line, size/len(line)+1)), 0o644))
	},
	// oversize FILE makes a file one byte longer than is scanned, without writing it.
	"oversize": func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(os.Truncate(ts.MkAbs(args[0]), scanner.MaxFileSize+1))
	},
	// tags FILE TEXT writes text in Unicode tags, which draw nothing.
	"tags": func(ts *testscript.TestScript, _ bool, args []string) {
		hidden := strings.Map(func(r rune) rune { return 0xE0000 + r }, args[1])
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(hidden), 0o644))
	},
	// utf16 FILE TEXT writes text as Windows does.
	"utf16": func(ts *testscript.TestScript, _ bool, args []string) {
		content, err := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+scripttest.Unescape(ts, args[1]))))
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), content, 0o644))
	},
	// printable FILE demands UTF-8 with no control or format character but line ends.
	"printable": func(ts *testscript.TestScript, negated bool, args []string) {
		text := ts.ReadFile(args[0])
		raw := strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Cf) })
		if printable := utf8.ValidString(text) && !raw; printable == negated {
			ts.Fatalf("printable is %v: %q", printable, text)
		}
	},
	// emptydir DIR demands a folder with nothing in it.
	"emptydir": func(ts *testscript.TestScript, _ bool, args []string) {
		if entries, err := os.ReadDir(ts.MkAbs(args[0])); err != nil || len(entries) > 0 {
			ts.Fatalf("%s holds %v, error %v", args[0], entries, err)
		}
	},
	// dropobject REPO NAME deletes a loose object.
	"dropobject": func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(ts.Exec("git", "-C", args[0], "rev-parse", args[1]))
		id := strings.TrimSpace(ts.ReadFile("stdout"))
		ts.Check(os.Remove(filepath.Join(ts.MkAbs(args[0]), ".git", "objects", id[:2], id[2:])))
	},
	// withoutgit leaves only borrowscan on the PATH.
	"withoutgit": func(ts *testscript.TestScript, _ bool, _ []string) {
		program, err := exec.LookPath("borrowscan")
		ts.Check(err)
		ts.Setenv("PATH", filepath.Dir(program))
	},
}
