package evidence

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/borrowscan/borrowscan/internal/quote"
	"github.com/borrowscan/borrowscan/internal/withhold"
)

const auditVersion = 1

// AuditEntry is one line of the audit log. It holds no text from any file.
type AuditEntry struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	// Run is shared by the calls to one Reader.
	Run      string `json:"run"`
	Snapshot string `json:"snapshot"`
	Folder   string `json:"folder"`
	Request
	// Limits are those of the run, on its "open" line.
	Limits *Limits `json:"limits,omitempty"`
	// Refused is why the call gave nothing.
	Refused string `json:"refused,omitempty"`
	// Bytes is what the call took from the budget.
	Bytes  int     `json:"bytes"`
	Served []Cited `json:"served,omitempty"`
}

// Request is a call as it was made.
type Request struct {
	Call      string `json:"call"`
	Path      string `json:"path,omitempty"`
	Query     string `json:"query,omitempty"`
	StartLine int    `json:"start_line,omitempty"`
	EndLine   int    `json:"end_line,omitempty"`
}

// Cited is the place of a quotation that was served.
type Cited struct {
	Path      string            `json:"path"`
	StartLine int               `json:"start_line"`
	EndLine   int               `json:"end_line"`
	Withheld  withhold.Passages `json:"withheld,omitempty"`
}

// OpenAuditLog opens a log for appending, and creates it and its folder if need be.
func OpenAuditLog(name string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return nil, fmt.Errorf("cannot open the audit log: %w", err)
	}
	log, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("cannot open the audit log: %w", err)
	}
	return log, nil
}

// writeTo makes one write of the line, so that processes sharing a log do not interleave.
func (e AuditEntry) writeTo(log io.Writer) error {
	var indented, line bytes.Buffer
	if err := quote.WriteJSON(&indented, e); err != nil {
		return err
	}
	if err := json.Compact(&line, indented.Bytes()); err != nil {
		return err
	}
	line.WriteByte('\n')
	_, err := log.Write(line.Bytes())
	return err
}
