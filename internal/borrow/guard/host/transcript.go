package host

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

// transcript is a conversation's JSONL record. It does not exist before the first message.
type transcript struct {
	path string
	// promptIn returns what a person typed in one line of it, or "".
	promptIn func(line string) string
}

func (t transcript) Contains(test func(line string) bool) (bool, error) {
	file, err := os.Open(t.path)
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
		if prompt := t.promptIn(line); prompt != "" {
			prompts = append(prompts, prompt)
		}
		return false
	})
	return prompts, err
}

// typed returns the text of a message's content, which is a string or a list of blocks,
// without what a host adds. It is empty for a tool's result, which hosts file as the user's.
func typed(content json.RawMessage) string {
	blocks := make([]struct {
		Type, Text       string
		FunctionResponse json.RawMessage
	}, 1)
	if json.Unmarshal(content, &blocks[0].Text) != nil && json.Unmarshal(content, &blocks) != nil {
		return ""
	}
	var texts []string
	for _, block := range blocks {
		if block.Type == "tool_result" || block.FunctionResponse != nil {
			return ""
		}
		// A host wraps what it adds in a tag.
		if text := strings.TrimSpace(block.Text); text != "" && !strings.HasPrefix(text, "<") {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}
