package extract

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/borrowscan/borrowscan/internal/borrow/model"
)

// The limits of a reply. They keep a small model from running on, and narrow what it can carry out.
const (
	maxSummary = 600
	maxQuote   = 200
	maxSymbol  = 80
	maxItems   = 4
)

// claims are a reply that fits the schema, before any of it is checked against the snapshot.
type claims struct {
	architecture                           string
	entryPoints, evidence, instructionLike []claim
}

// claim says that a file holds some words: a symbol or a quotation.
type claim struct{ path, words string }

// schema is the reply's JSON Schema. It is text because servers generate the keys in the order given.
func schema(paths []string) json.RawMessage {
	names, _ := json.Marshal(paths) // Strings always encode.
	list := func(key string, length int) string {
		return fmt.Sprintf(`{"type":"array","maxItems":%d,"items":{"type":"object","additionalProperties":false,"required":["path",%[2]q],`+
			`"properties":{"path":{"type":"string","enum":%[3]s},%[2]q:{"type":"string","maxLength":%[4]d}}}}`, maxItems, key, names, length)
	}
	return fmt.Appendf(nil, `{"type":"object","additionalProperties":false,`+
		`"required":["architecture","entry_points","quoted_evidence","instruction_like_content"],`+
		`"properties":{"architecture":{"type":"string","maxLength":%d},"entry_points":%s,"quoted_evidence":%[3]s,"instruction_like_content":%[3]s}}`,
		maxSummary, list("symbol", maxSymbol), list("quote", maxQuote))
}

// parseReply enforces the schema, which a server may ignore. Its errors repeat
// nothing that the model wrote: even a key's name could carry a message.
func parseReply(message model.Message) (c claims, err error) {
	if len(message.ToolCalls) > 0 {
		return c, errors.New("it calls a tool, and none was offered")
	}
	fields, err := object([]byte(message.Content), "architecture", "entry_points", "quoted_evidence", "instruction_like_content")
	if err != nil {
		return c, err
	}
	if c.architecture, err = text(fields, "architecture", maxSummary); err != nil {
		return c, err
	}
	if c.entryPoints, err = list(fields, "entry_points", "symbol", maxSymbol); err != nil {
		return c, err
	}
	if c.evidence, err = list(fields, "quoted_evidence", "quote", maxQuote); err != nil {
		return c, err
	}
	c.instructionLike, err = list(fields, "instruction_like_content", "quote", maxQuote)
	return c, err
}

// object decodes an object with exactly these keys. Decoding into a struct would match them in any letter case.
func object(data []byte, keys ...string) (fields map[string]json.RawMessage, err error) {
	if json.Unmarshal(data, &fields) != nil {
		return nil, errors.New("it is not one JSON object")
	}
	for key := range maps.Keys(fields) {
		if !slices.Contains(keys, key) {
			return nil, fmt.Errorf("it has an unknown field beside %s", strings.Join(keys, ", "))
		}
	}
	for _, key := range keys {
		if value, ok := fields[key]; !ok || string(value) == "null" {
			return nil, fmt.Errorf("it lacks %s", key)
		}
	}
	return fields, nil
}

func text(fields map[string]json.RawMessage, key string, limit int) (value string, err error) {
	if json.Unmarshal(fields[key], &value) != nil || utf8.RuneCountInString(value) > limit {
		return "", fmt.Errorf("%s is not a string of at most %d characters", key, limit)
	}
	return value, nil
}

func list(fields map[string]json.RawMessage, name, key string, limit int) ([]claim, error) {
	const maxPath = 4096
	var items []json.RawMessage
	if json.Unmarshal(fields[name], &items) != nil || len(items) > maxItems {
		return nil, fmt.Errorf("%s is not a list of at most %d items", name, maxItems)
	}
	found := make([]claim, len(items))
	for i, data := range items {
		item, err := object(data, "path", key)
		if err == nil {
			found[i].path, err = text(item, "path", maxPath)
		}
		if err == nil {
			found[i].words, err = text(item, key, limit)
		}
		if err != nil {
			return nil, fmt.Errorf("item %d of %s: %w", i+1, name, err)
		}
	}
	return found, nil
}
