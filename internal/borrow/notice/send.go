package notice

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"

	"github.com/borrowscan/borrowscan/hooks/quarantine"
	"github.com/borrowscan/borrowscan/internal/quote"
)

const (
	messageVersion = 1
	// Patience is how long the user's program may take over one message.
	Patience = time.Minute
	// pipePatience is how long a child of the program may hold its output open after it has ended.
	pipePatience = time.Second
)

// Message is what the user's program reads. It often goes on to a chat or an agent,
// so it holds nothing that upstream wrote: not even the name of a file or a branch.
type Message struct {
	Version      int       `json:"version"`
	Event        string    `json:"event"`
	Tag          string    `json:"tag"`
	URL          string    `json:"url"`
	Commit       string    `json:"commit"`
	WaitingSince time.Time `json:"waiting_since"`
	Findings     []Finding `json:"findings"`
	// Next is the command that a person types.
	Next string `json:"next"`
}

// Finding is one that blocks.
type Finding struct {
	Rule        string `json:"rule"`
	Line        int    `json:"line"`
	Fingerprint string `json:"fingerprint"`
}

// Quarantined returns the message for a marker in that state. The URL must hold no credentials.
func Quarantined(tag, url, next string, marker *quarantine.Marker) Message {
	message := Message{
		Version: messageVersion, Event: string(quarantine.Quarantined), Tag: tag, URL: url,
		Commit: marker.Commit, WaitingSince: marker.WaitingSince, Next: next,
	}
	for _, finding := range marker.Blocking() {
		message.Findings = append(message.Findings, Finding{finding.Rule, finding.Line, finding.Fingerprint})
	}
	return message
}

// Send runs a program and its arguments, without a shell, with the message on its
// standard input. What it prints goes to output. Only exit status 0 counts as told.
func Send(ctx context.Context, command []string, message Message, output io.Writer) error {
	var input bytes.Buffer
	if err := quote.WriteJSON(&input, message); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	program := exec.CommandContext(ctx, command[0], command[1:]...)
	program.Stdin, program.Stdout, program.Stderr, program.WaitDelay = &input, output, output, pipePatience
	err := program.Run()
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fmt.Errorf("%s gave no answer in time: %w", command[0], ctx.Err())
	}
	return fmt.Errorf("%s: %w", command[0], err)
}
