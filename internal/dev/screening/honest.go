//go:build dev

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrow/guard/screen"
	"github.com/borrowscan/borrowscan/internal/corpus"
	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/rules"
	"github.com/borrowscan/borrowscan/scanner"
)

// The kinds of result, in the table's order.
const (
	sourceFiles = "Source files"
	agentFiles  = "Agent and control files"
	documents   = "Documents"
	gitLog      = "`git log`"
	gitShow     = "`git show`"
	gitGrep     = "`git grep -n`"
	logs        = "Logs"
	testOutput  = "`go test -v`"
	all         = "All"
)

var kinds = []string{sourceFiles, agentFiles, documents, gitLog, gitShow, gitGrep, logs, testOutput, all}

// tested are the packages of Go's own library whose tests give the test output.
var tested = strings.Fields(`archive/tar archive/zip bufio bytes encoding/csv encoding/json encoding/xml errors flag fmt go/doc go/parser
	html/template log/slog mime mime/multipart net/mail net/netip net/url path/filepath strings text/template`)

const (
	// pageLines is how many lines of a log or of test output make one result.
	pageLines = 100
	maxPages  = 40
)

// honest counts the results that the screen alters: as the user's own text, and as a stranger's.
type honest struct {
	clones string
	logs   []string
	// tunes is set to measure the part that may be read, and name what is altered in it.
	tunes bool

	scanner *scanner.Scanner
	counts  map[string]*count
}

type count struct{ results, own, foreign int }

// result is what one call of a tool might return.
type result struct {
	kind, name, text string
	files            []screen.File
}

func (h *honest) measure(ctx context.Context) error {
	set, err := rules.Load(rules.Options{})
	if err != nil {
		return err
	}
	if h.scanner, err = scanner.New(set); err != nil {
		return err
	}
	h.counts = map[string]*count{}
	for _, kind := range kinds {
		h.counts[kind] = &count{}
	}
	for _, gather := range []func(context.Context) error{h.repositories, h.logFiles, h.tests} {
		if err := gather(ctx); err != nil {
			return err
		}
	}
	fmt.Println("| Result | How many | Altered | Altered if foreign |\n|---|---|---|---|")
	for _, kind := range kinds {
		c := h.counts[kind]
		share := func(n int) string { return fmt.Sprintf("%d (%.2f%%)", n, 100*float64(n)/float64(max(1, c.results))) }
		fmt.Printf("| %s | %d | %s | %s |\n", kind, c.results, share(c.own), share(c.foreign))
	}
	return nil
}

func (h *honest) add(r result) error {
	if strings.TrimSpace(r.text) == "" {
		return nil
	}
	encoded, err := json.Marshal(r.text)
	if err != nil {
		return err
	}
	s := screen.Screen{Scanner: h.scanner, Files: r.files, Foreign: true}
	_, foreign, err := s.Apply(encoded)
	var own []screen.Withheld
	if s.Foreign = false; foreign != nil && err == nil {
		_, own, err = s.Apply(encoded)
	}
	for _, row := range []string{r.kind, all} {
		c := h.counts[row]
		c.results, c.own, c.foreign = c.results+1, c.own+min(1, len(own)), c.foreign+min(1, len(foreign))
	}
	if h.tunes && foreign != nil {
		fmt.Println(r.kind, quote.Line(r.name), foreign[0].Note())
	}
	return err
}

// sampledBatch is one on which no scorer was trained.
const sampledBatch = "13"

func (h *honest) repositories(ctx context.Context) error {
	list, err := os.ReadFile("calibration/repositories.tsv")
	if err != nil {
		return err
	}
	for _, line := range strings.Split(strings.TrimSpace(string(list)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		name := strings.Replace(fields[1], "/", "+", 1)
		if fields[4] != sampledBatch || corpus.IsSetAside(name) == h.tunes {
			continue
		}
		results, err := sample(ctx, h.scanner, strings.ReplaceAll(h.clones, "%s", name), fields[2])
		for i := 0; err == nil && i < len(results); i++ {
			r := results[i]
			r.name = name + " " + r.name
			err = h.add(r)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (h *honest) logFiles(context.Context) error {
	for _, name := range h.logs {
		content, err := os.ReadFile(name)
		if err == nil {
			err = h.addPages(logs, name, string(content))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (h *honest) tests(ctx context.Context) error {
	for _, name := range tested {
		output, err := exec.CommandContext(ctx, "go", "test", "-short", "-vet=off", "-v", name).CombinedOutput()
		// The output of a test that fails is as good as any.
		if !strings.Contains(string(output), "=== RUN") {
			return errors.Join(fmt.Errorf("go test %s: %s", name, output), err)
		}
		if err := h.addPages(testOutput, name, string(output)); err != nil {
			return err
		}
	}
	return nil
}

// addPages adds the first pages of a text, so that one huge log does not outweigh the rest.
func (h *honest) addPages(kind, name, text string) error {
	limit := h.counts[kind].results + maxPages
	for page := range slices.Chunk(strings.SplitAfter(text, "\n"), pageLines) {
		if err := h.add(result{kind: kind, name: name, text: strings.Join(page, "")}); err != nil || h.counts[kind].results == limit {
			return err
		}
	}
	return nil
}
