package prose

import (
	"encoding/json"
	"errors"
	"strings"
)

// cellLines reads a Jupyter notebook as Markdown: the source of its cells, with
// code in fences, and no output. Each piece stays at the line of the file that
// holds it, so that line numbers mean what they do to the scanner. In a notebook
// that was saved on few lines, an entry therefore holds line breaks of its own.
func cellLines(text string, count int) (lines []string, ok bool) {
	r := &notebookReader{Decoder: json.NewDecoder(strings.NewReader(text)), text: text}
	pieces := make([][]string, count)
	found := false
	err := r.members(func(key string) error {
		if key != "cells" {
			return r.skip()
		}
		found = true
		return r.within('[', func() error {
			cell, err := r.cell()
			for _, p := range cell {
				pieces[p.line] = append(pieces[p.line], p.text)
			}
			return err
		})
	})
	lines = make([]string, count)
	for i := range pieces {
		lines[i] = strings.TrimRight(strings.Join(pieces[i], "\n"), "\n")
	}
	return lines, found && err == nil
}

var errNotANotebook = errors.New("not a notebook")

// piece is some of a cell's text, and the index of the file's line that holds it.
type piece struct {
	line int
	text string
}

type notebookReader struct {
	*json.Decoder
	text string
	// line is the index of the line at offset.
	line, offset int
}

// here places text at the token that was read last.
func (r *notebookReader) here(text string) piece {
	past := int(r.InputOffset())
	r.line, r.offset = r.line+strings.Count(r.text[r.offset:past], "\n"), past
	return piece{r.line, strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n")}
}

func (r *notebookReader) cell() ([]piece, error) {
	var kind string
	var source []piece
	var opening, closing piece
	err := r.members(func(key string) (err error) {
		switch key {
		case "cell_type":
			return r.Decode(&kind)
		case "source":
			opening = r.here("```")
			source, err = r.source()
			closing = r.here("```")
			return err
		}
		return r.skip()
	})
	if len(source) == 0 {
		return nil, err
	}
	if kind == "code" {
		source = append(append([]piece{opening}, source...), closing)
	}
	return append(source, piece{closing.line, ""}), err
}

// source reads a string, or a list of strings.
func (r *notebookReader) source() (source []piece, err error) {
	for inList := false; ; inList = true {
		token, err := r.Token()
		text, isText := token.(string)
		if isText {
			source = append(source, r.here(text))
		}
		switch {
		case err != nil:
			return nil, err
		case inList && token == json.Delim(']'), !inList && isText:
			return source, nil
		case inList && !isText, !inList && token != json.Delim('['):
			return nil, errNotANotebook
		}
	}
}

// members calls each for every key of an object. It must read the key's value.
func (r *notebookReader) members(each func(key string) error) error {
	return r.within('{', func() error {
		token, err := r.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		return each(key)
	})
}

// within calls each until the list or object that opens here is at its end.
func (r *notebookReader) within(opening json.Delim, each func() error) error {
	if token, err := r.Token(); err != nil || token != opening {
		return errNotANotebook
	}
	for r.More() {
		if err := each(); err != nil {
			return err
		}
	}
	_, err := r.Token()
	return err
}

func (r *notebookReader) skip() error { return r.Decode(new(json.RawMessage)) }
