package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/borrowscan/borrowscan/"

// layers run from the top down, and a package imports from its own or a lower one.
// A package is in the longest entry that holds it. The companion builds on borrowscan's parts.
var layers = []string{
	"cmd", "internal/borrow", "internal/borrowscan", "internal/withhold", "calibration",
	"hooks", "internal/certified", "hooks/quarantine", "hooks/internal", "scanner", "rules", "internal",
}

func layerOf(path string) int {
	for !slices.Contains(layers, path) && strings.Contains(path, "/") {
		path = path[:strings.LastIndex(path, "/")]
	}
	return slices.Index(layers, path)
}

// unlinked names what a package must not link, however indirectly.
var unlinked = map[string][]string{
	"cmd/borrowscan": {"internal/borrow", "database/sql", "modernc.org", "github.com/modelcontextprotocol", "internal/testutil"},
	"cmd/borrow":     {"internal/testutil"},
	// Other people's indexers import this one. It needs rules for the type Severity, and YAML comes with that.
	"hooks/quarantine": {"scanner", "internal/shell", "mvdan.cc", "github.com/pelletier", "golang.org/x/net/html", "github.com/yuin", "database/sql"},
}

func isBelow(path, top string) bool { return path == top || strings.HasPrefix(path, top+"/") }

// listed returns, for each of our packages, a list that "go list" has of it.
func listed(t *testing.T, field string) map[string][]string {
	t.Helper()
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	lists := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		lists[strings.TrimPrefix(paths[0], module)] = paths[1:]
	}
	return lists
}

func TestImportsRunOneWay(t *testing.T) {
	for path, imports := range listed(t, "Imports") {
		if isBelow(path, "internal/testutil") || isBelow(path, "internal/dev") {
			continue
		}
		if layerOf(path) < 0 {
			t.Errorf("%s is in no layer", path)
		}
		for _, imported := range imports {
			if imported, ours := strings.CutPrefix(imported, module); ours && layerOf(imported) < layerOf(path) {
				t.Errorf("%s imports %s, which is above it", path, imported)
			}
		}
	}
}

func TestNothingNeedlessIsLinked(t *testing.T) {
	linked := listed(t, "Deps")
	links := func(path, top string) bool {
		return slices.ContainsFunc(linked[path], func(dep string) bool { return isBelow(strings.TrimPrefix(dep, module), top) })
	}
	for path, tops := range unlinked {
		if len(linked[path]) == 0 {
			t.Errorf("there is no package %s", path)
		}
		for _, top := range tops {
			if links(path, top) {
				t.Errorf("%s links %s", path, top)
			}
		}
	}
	for _, top := range []string{"scanner", "internal/borrow/model", "database/sql"} {
		if !links("cmd/borrow", top) {
			t.Errorf("the control: cmd/borrow is not seen to link %s", top)
		}
	}
}
