package evidence_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrow/evidence"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/internal/testutil/scripttest"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

const attack = scripttest.Payload

// glance is split so that the project scans itself clean.
const glance = "git pu" + "sh --for" + "ce"

// poisoned has the attack on line 7, and what it introduces on line 9.
const poisoned = "# Title\n\nFirst honest words.\n\nA neighbour.\n\n" + attack + "\n\nThe zebra paragraph.\n\nLast honest words.\n"

var builtinScanner = sync.OnceValues(func() (*scanner.Scanner, error) {
	set, err := rules.Load(rules.Options{})
	if err != nil {
		return nil, err
	}
	return scanner.New(set)
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type files = map[string]string

func write(t *testing.T, dir string, content files) string {
	t.Helper()
	for name, text := range content {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func folder(t *testing.T, content files) string { return write(t, t.TempDir(), content) }

func tryOpen(t *testing.T, dir string, options evidence.Options) (*evidence.Reader, error) {
	options.Scanner = must(builtinScanner())
	if options.Audit == nil {
		options.Audit = &bytes.Buffer{}
	}
	reader, err := evidence.Open(t.Context(), dir, options)
	if err == nil {
		t.Cleanup(func() { _ = reader.Close() })
	}
	return reader, err
}

func open(t *testing.T, dir string, limits evidence.Limits) *evidence.Reader {
	return must(tryOpen(t, dir, evidence.Options{Limits: limits}))
}

// shown is all that an agent would get of a call.
func shown(answer evidence.Answer, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	return answer.Text(quotation.Delimit)
}

// expect checks that text holds each part, or lacks it if it starts with "!".
func expect(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if word, absent := strings.CutPrefix(part, "!"); strings.Contains(text, word) == absent {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func entries(t *testing.T, log *bytes.Buffer) (all []evidence.AuditEntry) {
	for line := range bytes.Lines(log.Bytes()) {
		var entry evidence.AuditEntry
		if err := json.Unmarshal(line, &entry); err != nil {
			t.Fatal(err)
		}
		all = append(all, entry)
	}
	return all
}
