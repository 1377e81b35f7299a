package review

import (
	"errors"
	"time"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
)

// StatusVersion is the format of the JSON that holds a list of [Status].
const StatusVersion = 1

// Status is the verdict on one mirror, for a program. It holds no text from any file.
type Status struct {
	Path string `json:"path"`
	// State is the marker's, or the cause for which there is no current one, or "error".
	State   string `json:"state"`
	Cleared bool   `json:"cleared"`
	// Detail says why the mirror is not cleared.
	Detail       string     `json:"detail"`
	Commit       string     `json:"commit"`
	ScannedAt    *time.Time `json:"scanned_at"`
	WaitingSince *time.Time `json:"waiting_since"`
	ClearedFiles int        `json:"cleared_files"`
	// LeftOut are the files that are not served, for another reason than a quarantine.
	LeftOut  []LeftOut            `json:"left_out"`
	Findings []quarantine.Finding `json:"findings"`
	// Next is the command to type, if the mirror is not cleared.
	Next string `json:"next"`
}

// LeftOut is a file that is not served.
type LeftOut struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// StatusOf describes what quarantine.Verify returned.
func StatusOf(path string, marker *quarantine.Marker, err error) Status {
	status := Status{Path: path, Cleared: err == nil, LeftOut: []LeftOut{}, Findings: []quarantine.Finding{}}
	if why, ok := errors.AsType[*quarantine.NotClearedError](err); ok {
		status.State, status.Detail = string(why.Cause), why.Detail
	} else if err != nil {
		status.State, status.Detail = "error", err.Error()
	}
	if marker == nil {
		return status
	}
	status.State, status.Commit, status.ScannedAt = string(marker.State), marker.Commit, &marker.ScannedAt
	if !marker.WaitingSince.IsZero() {
		status.WaitingSince = &marker.WaitingSince
	}
	status.Findings = append(status.Findings, marker.Findings...)
	for _, file := range marker.Files {
		if file.Status == quarantine.FileCleared {
			status.ClearedFiles++
		} else if why := whyLeftOut(marker, file); why != "" {
			status.LeftOut = append(status.LeftOut, LeftOut{file.Path, why})
		}
	}
	return status
}
