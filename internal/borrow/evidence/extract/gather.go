package extract

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrow/evidence"
	"github.com/borrowscan/borrowscan/internal/borrow/quotation"
	"github.com/borrowscan/borrowscan/scanner"
)

// roleOrder is what says most about a repository first.
var roleOrder = []scanner.Role{
	scanner.RoleManifest, scanner.RoleAgent, scanner.RoleSource, scanner.RoleControl,
	scanner.RoleDocument, scanner.RoleOther, scanner.RoleFixture,
}

func rank(f evidence.File) int {
	if strings.HasPrefix(strings.ToLower(f.Path), "readme") && path.Dir(f.Path) == "." {
		return -1
	}
	return slices.Index(roleOrder, f.Role)
}

// unread is the part of a file from a line on.
type unread struct {
	path string
	line int
}

func readingOrder(files []evidence.File) []unread {
	slices.SortStableFunc(files, func(a, b evidence.File) int {
		return cmp.Or(rank(a)-rank(b), strings.Count(a.Path, "/")-strings.Count(b.Path, "/"))
	})
	queue := make([]unread, len(files))
	for i, f := range files {
		queue[i] = unread{f.Path, 1}
	}
	return queue
}

// gather fills the requests through the reader: the start of every file, then what follows.
func (x *extraction) gather(ctx context.Context) ([][]quotation.Quotation, error) {
	queue := readingOrder(x.Reader.Files())
	total, begun, whole, refused := len(queue), 0, 0, 0
	packed := packer{size: requestBytes(x.Client), limit: x.Requests}
	for ; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		next := queue[0]
		answer, err := x.Reader.Read(next.path, next.line, 0)
		if errors.Is(err, evidence.ErrAudit) {
			return nil, err
		}
		if errors.Is(err, evidence.ErrBudget) {
			break
		}
		if err != nil {
			refused++
			continue
		}
		if len(answer.Quotations) > 0 {
			x.reportWithheld(answer)
			if !packed.add(answer.Quotations[0]) {
				break
			}
		}
		if next.line == 1 {
			begun++
		}
		if answer.NextLine == 0 {
			whole++
		} else {
			queue = append(queue, unread{next.path, answer.NextLine})
		}
	}
	if len(packed.batches) == 0 {
		return nil, cmp.Or(ctx.Err(), errors.New("the snapshot holds no text that may be read within the budget"))
	}
	if whole < total {
		x.Warnings = append(x.Warnings, fmt.Sprintf("Of %d files the model read %d whole and %d in part; %d were refused or binary, and %d did not fit.",
			total, whole, begun-whole, refused, max(0, total-begun-refused)))
	}
	return packed.batches, ctx.Err()
}

// reportWithheld lists withheld passages, which the model never sees and so cannot list.
func (x *extraction) reportWithheld(answer evidence.Answer) {
	for _, passage := range answer.Withheld {
		q := answer.Quotations[0]
		q.StartLine, q.EndLine, q.Text, q.Warnings = passage.StartLine, passage.EndLine, passage.Note(), []string{passage.Note()}
		x.InstructionLikeContent = appendNew(x.InstructionLikeContent, q.Record(quotation.Delimit))
	}
}

// packer fills at most limit batches of size bytes each.
type packer struct {
	size, limit, room int
	batches           [][]quotation.Quotation
}

func (p *packer) add(passage quotation.Quotation) bool {
	passage.Snapshot = "" // The hash tells the model nothing, and is dear in tokens.
	size := len(passage.Marked(quotation.Delimit))
	if size > p.room {
		if len(p.batches) == p.limit {
			return false
		}
		p.batches, p.room = append(p.batches, nil), p.size
	}
	p.room -= size
	p.batches[len(p.batches)-1] = append(p.batches[len(p.batches)-1], passage)
	return true
}
