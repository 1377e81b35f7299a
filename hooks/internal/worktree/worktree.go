// Package worktree reads and hashes a mirror's work tree, the same way for the
// gate that writes a marker and the reader that verifies it.
package worktree

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"

	"github.com/borrowscan/borrowscan/internal/tree"
)

// Item is one file, link or special file.
type Item struct {
	tree.Entry
	// Content is valid only during the visit, and cut after tree.MaxFileSize+1 bytes.
	Content []byte
	// SHA256 covers all of the content. It is empty for a special file.
	SHA256 string
}

// Map calls visit, on all cores, for all that lies in the work tree, tracked or
// not, and returns the results in the order of their paths. Whatever cannot be
// read is an error.
func Map[T any](ctx context.Context, dir string, visit func(Item) T) ([]T, error) {
	root, err := tree.Open(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	entries, err := root.List(ctx, ".", func(entry tree.Entry) bool { return entry.Path == ".git" })
	if err != nil {
		return nil, err
	}
	results, failures := make([]T, len(entries)), make([]error, len(entries))
	err = root.ReadEach(ctx, entries, func(i int, content []byte, err error) {
		item := Item{Entry: entries[i], Content: content}
		if err == nil && item.Kind != tree.Special {
			item.SHA256, err = hash(root, item)
		}
		if failures[i] = err; err == nil {
			results[i] = visit(item)
		}
	})
	if err != nil {
		return nil, err
	}
	return results, errors.Join(failures...)
}

func hash(root *tree.Root, item Item) (string, error) {
	if len(item.Content) <= tree.MaxFileSize {
		sum := sha256.Sum256(item.Content)
		return hex.EncodeToString(sum[:]), nil
	}
	file, _, err := root.OpenFile(item.Path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	digest := sha256.New()
	_, err = io.Copy(digest, file)
	return hex.EncodeToString(digest.Sum(nil)), err
}
