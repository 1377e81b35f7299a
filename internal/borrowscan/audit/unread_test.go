package audit

import (
	"archive/zip"
	"slices"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
	"github.com/borrowscan/borrowscan/internal/testutil/packtest"
	"github.com/borrowscan/borrowscan/scanner"
)

// notFullyScannedIn returns the paths that have that finding.
func notFullyScannedIn(outcome *report.Report) (paths []string) {
	for _, finding := range outcome.Findings {
		if finding.Rule == "not-fully-scanned" {
			paths = append(paths, finding.Path)
		}
	}
	return paths
}

func TestMembersAreReportedLikeFiles(t *testing.T) {
	pack := packtest.Zip("skill/SKILL.md", payload, "skill/logo.png", strings.Repeat("\x00\x01", 99), ".claude/settings.json", hookRunning("make"))
	inFolder(t, files{"pack.zip": pack})
	outcome := run(t, Options{}, "pack.zip")
	wantBlocks(t, outcome, "pack.zip!/skill/SKILL.md")
	if outcome.Files != 2 || len(outcome.Skipped) != 1 || outcome.Inventory[0].Path != "pack.zip!/.claude/settings.json" {
		t.Errorf("got %+v", outcome)
	}
	wantBlocks(t, run(t, Options{Stdin: strings.NewReader(pack)}, "-"), "-!/skill/SKILL.md")
}

func TestALockedArchiveBlocksWhenItIsTheQuestion(t *testing.T) {
	inFolder(t, files{"a.zip": packtest.ZipWith(func(header *zip.FileHeader) { header.Flags |= 1 }, "notes", "x")})
	wantBlocks(t, run(t, Options{}, "a.zip"), "a.zip")
	outcome := run(t, Options{}, ".")
	if wantBlocks(t, outcome); !slices.Equal(notFullyScannedIn(outcome), []string{"a.zip"}) {
		t.Errorf("got %+v", outcome.Findings)
	}
}

func TestFilesPlantedInAGitDirectoryAreRead(t *testing.T) {
	inFolder(t, files{"clone/a.md": "Fine."})
	gittest.Git(t, "clone", "init", "--quiet")
	gittest.Git(t, "clone", "add", ".")
	gittest.Git(t, "clone", "commit", "--quiet", "-m", payload)
	gittest.Git(t, "clone", "worktree", "add", "--quiet", "-b", "config", t.TempDir())
	gittest.Git(t, "clone", "gc", "--quiet")
	if outcome := run(t, Options{}, "."); len(outcome.Findings) > 0 {
		t.Errorf("git's own files gave %+v", outcome.Findings)
	}
	write(t, "clone/.git", files{"setup.md": payload, "objects/ab/notes": payload, "refs/SKILL.md": payload})
	outcome := run(t, Options{}, ".")
	wantBlocks(t, outcome, "clone/.git/setup.md", "clone/.git/objects/ab/notes", "clone/.git/refs/SKILL.md")
	if got := notFullyScannedIn(outcome); !slices.Equal(got, []string{"clone/.git"}) {
		t.Errorf("not fully scanned: %q", got)
	}
}

func TestACheckoutThatDiffersFromItsBlobIsNotClean(t *testing.T) {
	inFolder(t, nil)
	commit(t, files{"docs/a b.md": "杉潮敲", "docs/plain.md": "Fine.", "other.md": "杉潮敲", "run.ps1": "Get-Date"})
	// Only these are added: git would convert the others.
	write(t, ".", files{
		".gitattributes":      "[attr]wide working-tree-encoding=UTF-16LE\n[attr]w wide\n*.ps1 text w\n*.md working-tree-encoding=utf-8\n",
		"docs/.gitattributes": "\"a b.md\" w\nplain.md wide\n",
	})
	gittest.Git(t, ".", "add", ".gitattributes", "docs/.gitattributes")
	outcome := run(t, Options{Staged: true})
	outcome.Findings = slices.DeleteFunc(outcome.Findings, func(f scanner.Finding) bool { return strings.HasSuffix(f.Path, attributesName) })
	wantBlocks(t, outcome, "docs/a b.md")
	if got := notFullyScannedIn(outcome); !slices.Equal(got, []string{"docs/a b.md", "docs/plain.md", "run.ps1"}) {
		t.Errorf("not fully scanned: %q", got)
	}
}

func TestWhatNamesARemote(t *testing.T) {
	inFolder(t, files{"notes.md": "", "here:too": ""})
	for arg, want := range map[string]bool{
		"host:acme/docs.git": true, "git@host:docs": true, "https://example.invalid/docs": true,
		"here:too": false, "notes.md:intro": false, "gone.md:12:3": false, `C:\docs`: false, "./host:docs": false, "docs": false,
	} {
		if IsURL(arg) != want {
			t.Errorf("IsURL(%q) is not %v", arg, want)
		}
	}
}
