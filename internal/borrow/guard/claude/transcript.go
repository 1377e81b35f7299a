package claude

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

// transcript is the path of a conversation's JSONL record. It does not exist before the first message.
type transcript string

func (t transcript) Contains(test func(line string) bool) (bool, error) {
	file, err := os.Open(string(t))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, fmt.Errorf("reading the transcript: %w", err)
	}
	defer file.Close()
	for lines := bufio.NewReaderSize(file, 64<<10); ; {
		line, err := lines.ReadString('\n')
		switch {
		case test(line):
			return true, nil
		case errors.Is(err, io.EOF):
			return false, nil
		case err != nil:
			return false, fmt.Errorf("reading the transcript: %w", err)
		}
	}
}

func (t transcript) Prompts() (prompts []string, err error) {
	_, err = t.Contains(func(line string) bool {
		if prompt := promptIn(line); prompt != "" {
			prompts = append(prompts, prompt)
		}
		return false
	})
	return prompts, err
}

// promptIn returns what a person typed. The host also files tool results, summaries,
// skills, a subagent's orders and commands' output as the user's, and all may hold borrowed text.
func promptIn(line string) string {
	var entry struct {
		Type                                  string
		IsMeta, IsSidechain, IsCompactSummary bool
		Message                               struct{ Content json.RawMessage }
	}
	if json.Unmarshal([]byte(line), &entry) != nil || entry.Type != "user" || entry.IsMeta || entry.IsSidechain || entry.IsCompactSummary {
		return ""
	}
	blocks := make([]struct{ Type, Text string }, 1)
	blocks[0].Type = "text"
	if json.Unmarshal(entry.Message.Content, &blocks[0].Text) != nil && json.Unmarshal(entry.Message.Content, &blocks) != nil {
		return ""
	}
	var typed []string
	for _, block := range blocks {
		if block.Type == "tool_result" {
			return ""
		}
		// The host wraps what it adds in a tag.
		if text := strings.TrimSpace(block.Text); block.Type == "text" && !strings.HasPrefix(text, "<") {
			typed = append(typed, text)
		}
	}
	return strings.Join(typed, "\n")
}
