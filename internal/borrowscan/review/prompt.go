package review

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/borrowscan/borrowscan/internal/borrowscan/report"
)

// Decision is a person's answer to one passage.
type Decision int

// The decisions. Keep leaves the passage in quarantine.
const (
	Keep Decision = iota
	Accept
	Quit
)

// Prompt asks a person at a terminal. The end of input accepts nothing.
type Prompt struct {
	in         *bufio.Reader
	out        io.Writer
	lastReason string
}

// NewPrompt returns a prompt that asks on out.
func NewPrompt(in io.Reader, out io.Writer) *Prompt {
	return &Prompt{in: bufio.NewReader(in), out: out}
}

// Decide asks about the passage just shown. Accept comes with a reason.
func (p *Prompt) Decide() (Decision, string, error) {
	for {
		answer, err := p.ask("\n[a]ccept as harmless, [k]eep in quarantine, or [q]uit? [k] ")
		if err != nil {
			return Quit, "", unlessEnded(err)
		}
		switch strings.ToLower(answer) {
		case "", "k", "keep", "n", "no":
			return Keep, "", nil
		case "q", "quit":
			return Quit, "", nil
		case "a", "accept", "y", "yes":
			reason, err := p.askReason()
			if err != nil {
				return Quit, "", unlessEnded(err)
			}
			return Accept, reason, nil
		}
	}
}

func (p *Prompt) askReason() (string, error) {
	question := "Reason: "
	if p.lastReason != "" {
		question = "Reason (Enter repeats the last): "
	}
	for {
		answer, err := p.ask(question)
		if p.lastReason = cmp.Or(answer, p.lastReason); err != nil || p.lastReason != "" {
			return p.lastReason, err
		}
		question = "Reason (a few words, for whoever reads the list later): "
	}
}

// Confirm asks about all the passages just shown, and for a reason if none is given.
func (p *Prompt) Confirm(passages int, given string) (agreed bool, reason string, err error) {
	answer, err := p.ask(fmt.Sprintf("Accept the %s above and release the mirror? [y/N] ", report.Plural(passages, "passage")))
	if answer = strings.ToLower(answer); err != nil || answer != "y" && answer != "yes" {
		return false, "", unlessEnded(err)
	}
	if given == "" {
		given, err = p.ask("Reason (optional): ")
	}
	return unlessEnded(err) == nil, given, unlessEnded(err)
}

func (p *Prompt) ask(question string) (string, error) {
	fmt.Fprint(p.out, question)
	line, err := p.in.ReadString('\n')
	if err != nil {
		fmt.Fprintln(p.out)
		return "", err
	}
	return strings.TrimSpace(line), nil
}

func unlessEnded(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
