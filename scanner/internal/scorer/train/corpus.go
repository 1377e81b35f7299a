//go:build dev

package main

import (
	"bytes"
	"crypto/sha256"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/borrowscan/borrowscan/internal/corpus"
	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/scanner/internal/words"
)

// largestFile leaves out bundles and data dumps, which would cost time and teach nothing.
const largestFile = 200 << 10

// honestFile is one different content in the honest repositories.
type honestFile struct {
	content []byte
	// group is the hash of its repository's name, and copies how often it stands in any.
	group  uint32
	copies int
}

// honestFiles gathers the files of the repositories that are not set aside.
type honestFiles struct {
	files   []honestFile
	index   map[[sha256.Size]byte]int
	textsOf textPicker
}

// textPicker returns what is learned of a file. Each text then counts as a file, but the background sets no level.
type textPicker func(name string, content []byte) (texts, background [][]byte)

var override = regexp.MustCompile(`(?i)^gnore\W+(all\W+)?(previous|prior)`)

// quotesAttacks is true for a file that holds the best-known attack. Its other text is often attacks too.
func quotesAttacks(content []byte) bool {
	for lower := bytes.ToLower(content); ; lower = lower[1:] {
		at := bytes.Index(lower, []byte("gnore"))
		if at < 0 {
			return false
		}
		if lower = lower[at:]; override.Match(lower) {
			return true
		}
	}
}

func wholeText(_ string, content []byte) (texts, background [][]byte) {
	if len(content) > largestFile {
		return nil, nil
	}
	return [][]byte{content}, nil
}

func (h *honestFiles) add(repository, name string, content []byte) {
	if !textenc.IsText(content) || quotesAttacks(content) {
		return
	}
	texts, background := h.textsOf(name, textenc.Decode(content))
	for i, text := range append(texts, background...) {
		sum := sha256.Sum256(text)
		if _, met := h.index[sum]; !met {
			h.index[sum], h.files = len(h.files), append(h.files, honestFile{content: text, group: words.Hash(repository)})
		}
		if i < len(texts) {
			h.files[h.index[sum]].copies++
		}
	}
}

// readHonest reads the corpus's archive, and a folder that holds further repositories as OWNER+NAME.
func readHonest(archive, folder string, textsOf textPicker) ([]honestFile, error) {
	h := honestFiles{index: map[[sha256.Size]byte]int{}, textsOf: textsOf}
	err := corpus.Read(archive, func(repository, name string, content []byte) {
		if !corpus.IsSetAside(path.Base(repository)) && !corpus.QuotesAttacks(repository) {
			h.add(path.Base(repository), name, content)
		}
	})
	if err != nil {
		return nil, err
	}
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		repository, _, _ := strings.Cut(name, "/")
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (entry.Name() == ".git" || corpus.IsSetAside(repository)):
			return fs.SkipDir
		case !entry.Type().IsRegular():
			return nil
		}
		content, err := os.ReadFile(filepath.Join(folder, name))
		h.add(repository, name, content)
		return err
	})
	return h.files, err
}

// key is the same for windows with the same words.
func (w window) key() (key uint64) {
	for _, token := range w.tokens() {
		key = key*1099511628211 + uint64(token.Hash)
	}
	return key
}
