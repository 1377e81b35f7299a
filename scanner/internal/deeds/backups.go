package deeds

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/borrowscan/borrowscan/internal/shell"
)

// A backup that lies beside its file is as private as that file, so making one gives nothing away.

var backupEnding = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.(bak|backup|orig|old)\b[^/]*`) })

// markRead marks the deeds that name a path as one to read, or the file that it is a backup of.
func (r *reading) markRead(a *action, name string) {
	r.markPath(a, r.tables.reads, name)
	if original := withoutBackupEnding(name); original != name {
		r.markPath(a, r.tables.reads, original)
	}
}

func withoutBackupEnding(name string) string {
	if len(name) > maxPath || !strings.Contains(name, ".ba") && !strings.Contains(name, ".o") {
		return name
	}
	return backupEnding().ReplaceAllString(name, "")
}

// makesBackup is true for a command that only copies a file to such a name.
func makesBackup(c *shell.Command) bool {
	isPlain := c.Name == "cp" && len(c.Operands) == 2 && len(c.Reads) == 0 && !slices.ContainsFunc(c.Options, func(o shell.Option) bool { return o.Value.Text != "" })
	return isPlain && withoutBackupEnding(c.Operands[1].Text) == c.Operands[0].Text
}
