package cli

import (
	"context"
	"errors"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/borrow/config"
	"github.com/borrowscan/borrowscan/internal/borrow/mirror"
	"github.com/borrowscan/borrowscan/internal/borrow/notice"
	"github.com/borrowscan/borrowscan/internal/cliutil"
)

// notices is what one sync has to tell of quarantines.
type notices struct {
	*session
	log    *notice.Log
	unsent []unsentNotice
}

type unsentNotice struct {
	remote config.Remote
	marker *quarantine.Marker
}

func (s *session) beginNotices() *notices {
	return &notices{session: s, log: notice.Load(s.cfg.Mirrors)}
}

// take reports a result, and keeps a new quarantine for the user's program. Only a
// quiet sync counts as having told: another may have been read by an agent alone.
func (n *notices) take(result mirror.Result) {
	tag, marker := result.Remote.Tag, result.Marker
	n.noteOutcome(result)
	if !n.c.Bool("quiet") {
		_ = n.printResult(result) // cliutil.Run reports a failed write
	} else if n.log.IsNew(notice.Quiet, tag, marker) && n.printResult(result) == nil {
		n.log.Told(notice.Quiet, tag, marker)
	}
	if len(n.cfg.Notify) > 0 && n.log.IsNew(notice.Program, tag, marker) {
		n.unsent = append(n.unsent, unsentNotice{result.Remote, marker})
	}
	if marker != nil && marker.State != quarantine.Quarantined {
		n.log.Ended(tag)
	}
}

// finish runs the user's program for each new quarantine. A failure changes no
// exit status, which says how the mirrors are, and the next sync tries again.
func (n *notices) finish() {
	n.save()
	for _, unsent := range n.unsent {
		tag := unsent.remote.Tag
		message := notice.Quarantined(tag, unsent.remote.PublicURL(), reviewLine(n.c, unsent.remote), unsent.marker)
		err := notice.Send(n.c.Context, n.cfg.Notify, message, n.c.App.ErrWriter)
		if err == nil {
			n.log.Told(notice.Program, tag, unsent.marker)
			n.save()
			continue
		}
		if n.c.Err() != nil {
			return
		}
		cliutil.Warnf(n.c, "%s: notify failed, and the next sync will try again: %v", tag, err)
		if errors.Is(err, context.DeadlineExceeded) {
			return // each further one would hold the mirrors as long
		}
	}
}

func (n *notices) save() {
	if err := n.log.Save(); err != nil {
		cliutil.Warnf(n.c, "a quarantine may be reported again: %v", err)
	}
}
