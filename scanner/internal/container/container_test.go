package container

import (
	"errors"
	"path"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/testutil/packtest"
)

func TestMembersAreCounted(t *testing.T) {
	content := []byte(packtest.Tar("a", "", "b", "", "c", ""))
	for members, want := range map[int]error{maxMembers - 3: nil, maxMembers - 2: errTooMany} {
		budget := NewBudget(len(content))
		budget.members = members
		if got := Open("", content, budget).Unread; !errors.Is(got, want) {
			t.Errorf("after %d members: got %v, want %v", members, got, want)
		}
	}
}

// FuzzOpen calls the openers themselves, as Open would hide their panics.
func FuzzOpen(f *testing.F) {
	f.Add([]byte(packtest.Word(`<w:p><w:r><w:vanish/><w:t a="b c d">x</w:t></w:r></w:p>`)))
	f.Add([]byte(packtest.Tar("a", "text", "b", "-> a", "c", "=> a")))
	f.Add([]byte(packtest.Gzip(packtest.Tar("../a", "text"))))
	f.Fuzz(func(t *testing.T, content []byte) {
		_, _ = partText(content)
		open, budget := openerOf("", content), &Budget{limit: 1 << 20}
		if open == nil {
			return
		}
		for _, member := range open("a.gz", content, budget).Members {
			if member.Name != path.Clean(member.Name) || path.IsAbs(member.Name) || strings.HasPrefix(member.Name, "../") {
				t.Errorf("a member is named %q", member.Name)
			}
			if len(member.Content) > 10*budget.limit {
				t.Errorf("a member has %d bytes", len(member.Content))
			}
		}
	})
}
