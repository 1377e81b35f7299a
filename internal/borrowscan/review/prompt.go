package review

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/borrowscan/borrowscan/internal/cliutil"
)

// Answer is what a person says to one passage.
type Answer int

// The answers. Keep leaves the passage as it is, and Withhold is for its whole file.
const (
	Keep Answer = iota
	Accept
	Withhold
	Quit
)

// question is how one kind of passage is asked about. Every row fits 80 columns.
type question struct {
	text string
	help []string
}

var (
	blockQuestion = question{"[a]ccept as harmless, [w]ithhold the file, [k]eep, [?] help or [q]uit? [k] ", []string{
		"a  It is harmless: serve it, with a warning. An edit to it asks again.",
		"w  It is an attack, or may be: serve none of this file, and clear the rest.",
		"k  Decide later. The whole mirror stays in quarantine.",
		"q  Stop. Your answers so far are saved.",
	}}
	withheldQuestion = question{"[a]ccept as harmless, [k]eep withheld, [?] help or [q]uit? [k] ", []string{
		"a  It is harmless: serve it, with a warning. An edit to it withholds it again.",
		"k  Leave it out. The rest of the file is served.",
		"q  Stop. Your answers so far are saved.",
	}}
)

// Prompt asks a person at a terminal. The end of input accepts nothing.
type Prompt struct {
	in         *bufio.Reader
	out        io.Writer
	lastReason map[Answer]string
}

// NewPrompt returns a prompt that asks on out.
func NewPrompt(in io.Reader, out io.Writer) *Prompt {
	return &Prompt{in: bufio.NewReader(in), out: out, lastReason: map[Answer]string{}}
}

// HasPerson reports whether someone both sees the passages and types the answers.
func HasPerson(in io.Reader, out io.Writer) bool {
	return cliutil.IsInteractive(in) && cliutil.IsTerminal(out)
}

// Decide asks about the passage just shown. Accept and Withhold come with a reason.
// Before it explains the keys it calls showAgain, with the rows that this will take.
func (p *Prompt) Decide(blocks bool, showAgain func(helpRows int)) (Answer, string, error) {
	q := withheldQuestion
	if blocks {
		q = blockQuestion
	}
	for {
		typed, err := p.ask("\n" + q.text)
		if err != nil {
			return Quit, "", unlessEnded(err)
		}
		switch strings.ToLower(typed) {
		case "", "k", "keep", "n", "no":
			return Keep, "", nil
		case "q", "quit":
			return Quit, "", nil
		case "a", "accept", "y", "yes":
			return p.withReason(Accept)
		case "w", "withhold":
			if !blocks {
				return Keep, "", nil
			}
			return p.withReason(Withhold)
		}
		showAgain(1 + len(q.help))
		fmt.Fprint(p.out, "\n  "+strings.Join(q.help, "\n  ")+"\n")
	}
}

func (p *Prompt) withReason(answer Answer) (Answer, string, error) {
	question := "Reason: "
	if p.lastReason[answer] != "" {
		question = "Reason (Enter repeats the last): "
	}
	for {
		typed, err := p.ask(question)
		if err != nil {
			return Quit, "", unlessEnded(err)
		}
		if reason := cmp.Or(typed, p.lastReason[answer]); reason != "" {
			p.lastReason[answer] = reason
			return answer, reason, nil
		}
		question = "Reason (a few words, for whoever reads the list later): "
	}
}

// Confirm asks a question about all the passages just shown. Only a yes agrees.
func (p *Prompt) Confirm(question string) (bool, error) {
	typed, err := p.ask(question + " [y/N] ")
	typed = strings.ToLower(typed)
	return typed == "y" || typed == "yes", unlessEnded(err)
}

// OptionalReason asks why, and takes no answer too.
func (p *Prompt) OptionalReason() (string, error) {
	reason, err := p.ask("Reason (optional): ")
	return reason, unlessEnded(err)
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
