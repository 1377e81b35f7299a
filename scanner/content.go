package scanner

import (
	"cmp"

	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/scanner/internal/deeds"
	"github.com/borrowscan/borrowscan/scanner/internal/tooldesc"
)

// scanContent adds a text file's findings to result, and names the limit that stopped it, if one did.
func (w *worker) scanContent(file *scan, content []byte, result *Result) (limit string) {
	// One file that finds a bug must neither pass nor cost the findings of all the others.
	defer func() {
		if recover() != nil {
			limit = scannerFault
		}
	}()
	path, rolePath, role := file.beside.path, file.beside.rolePath, file.role
	text := textenc.Decode(content)
	w.role = role
	described := tooldesc.Find(rolePath, text)
	w.doing = doing{beside: file.beside, isExcerpt: file.isExcerpt, described: described.Descriptions, deedBudget: deeds.BaseWork, matches: w.matches}
	defer func() { w.doing = doing{matches: w.matches} }()
	hits, limit := w.scanText(text)
	hits, descriptionLimit := w.scanDescriptions(described, text, hits)
	limit = cmp.Or(limit, descriptionLimit)
	result.locate(path, text, hits, role == RoleControl)
	limit = cmp.Or(w.checkControl(file, text, result), limit)
	result.Deeds, file.place = listDeeds(w.inventory, text), w.place
	// A byte order mark must not turn plain text into something that only we read as UTF-16.
	if narrow := textenc.PlainRuns(content); len(narrow) > 0 && limit == "" {
		hits, limit = w.scanText(narrow)
		result.locate(path, narrow, hits, false)
	}
	return limit
}
