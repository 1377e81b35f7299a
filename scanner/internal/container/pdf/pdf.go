// Package pdf takes the text out of a stranger's PDF: its pages, notes, form
// fields, metadata and attachments.
//
// It ignores the cross-reference table and finds each object by its header, as
// viewers do to repair a file. So it reads broken files, and also what a later
// revision replaced. Stream filters come from pdfcpu. The rest is here because
// a whole reader from a library would slow every start of the program, or can be
// made to loop or exhaust memory; here every step is charged to the caller's budget.
package pdf

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/borrowscan/borrowscan/scanner/internal/container/flow"
)

var (
	errEncrypted = errors.New("it is an encrypted PDF")
	errBroken    = errors.New("it is a broken PDF, or has a stream that cannot be decoded")
	errFonts     = errors.New("its fonts do not say which characters they draw")
	errPictures  = errors.New("its pages are pictures, whose text is not read")
	errTooDense  = errors.New("it is a PDF with too many objects, or too deep a nesting of them")
)

// Document is what a PDF says.
type Document struct {
	Text        []byte
	Attachments []Attachment
}

// Attachment is a file inside a PDF.
type Attachment struct {
	Name    string
	Content []byte
}

// reader holds one document while it is read.
type reader struct {
	spend func(size int) error
	// all are the objects of every revision, and byNumber the latest.
	all      []*object
	byNumber map[int]*object
	// values is how many more values may be kept.
	values int
	fonts  map[*dictionary]*font
	// fontsByName are the fonts of all pages, for a stream that belongs to none.
	fontsByName map[string]value

	text        flow.Text
	attachments []Attachment
	// known and unknown count the glyphs by whether their font gave a character.
	known, unknown int
	hasPictures    bool
	fault          error
}

// stop is the panic that ends a reading, so that no loop must pass an error on.
type stop struct{ cause error }

// Read returns as much as could be read, and an error if that is not all. It
// calls spend with the bytes of each piece of work, and stops at its error.
func Read(content []byte, spend func(size int) error) (document Document, err error) {
	r := newReader(spend)
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case stop:
			r.fault = cause.cause
		default:
			r.fault = errBroken
		}
		document, err = Document{r.text.Bytes(), r.attachments}, r.fault
	}()
	r.read(content)
	return document, err
}

func newReader(spend func(size int) error) *reader {
	return &reader{spend: spend, byNumber: map[int]*object{}, values: maxValues, fonts: map[*dictionary]*font{}, fontsByName: map[string]value{}}
}

func (r *reader) read(content []byte) {
	r.findObjects(content)
	if r.isEncrypted(content) {
		r.fault = errEncrypted
		return
	}
	r.openObjectStreams()
	pages := r.pages()
	for _, page := range pages {
		r.readPage(page)
	}
	for _, found := range r.all {
		r.readStrings(found.value)
	}
	r.readOtherStreams()
	// A few symbols without a character are usual.
	const usualUnknown = 20
	switch {
	case len(pages) == 0:
		r.fault = errBroken
	case r.fault == nil && r.unknown > usualUnknown && r.unknown > r.known/10:
		r.fault = errFonts
	case r.fault == nil && r.known == 0 && r.hasPictures:
		r.fault = errPictures
	}
}

func (r *reader) charge(size int) {
	if err := r.spend(size); err != nil {
		panic(stop{err})
	}
}

// isEncrypted looks for the dictionary that a trailer would name.
func (r *reader) isEncrypted(content []byte) bool {
	return bytes.Contains(content, []byte("/Encrypt")) && slices.ContainsFunc(r.all, func(o *object) bool {
		hasPasswords := o.get("O").kind == isString && o.get("U").kind == isString
		return o.get("Filter").kind == isName && (hasPasswords || o.get("Recipients").kind != isNull || o.get("CF").kind != isNull)
	})
}

// pages returns the pages in reading order, and then those that no catalog leads to.
func (r *reader) pages() []value {
	var pages []value
	seen := map[*dictionary]bool{}
	var visit func(node value, depth int)
	visit = func(node value, depth int) {
		if node.dict == nil || seen[node.dict] || depth > maxDepth {
			return
		}
		seen[node.dict] = true
		if node.get("Type").text == "Page" || node.get("Contents").kind == isReference && node.get("Subtype").kind == isNull {
			pages = append(pages, node)
		}
		kids := r.get(node, "Kids").items
		r.charge(len(kids))
		for _, kid := range kids {
			visit(r.resolve(kid), depth+1)
		}
	}
	for _, found := range slices.Backward(r.all) {
		visit(r.get(found.value, "Pages"), 0)
	}
	for _, found := range r.all {
		visit(found.value, maxDepth)
	}
	return pages
}

func (r *reader) readPage(page value) {
	resources := r.get(page, "Resources")
	for above, depth := page, 0; resources.dict == nil && above.dict != nil && depth < maxDepth; depth++ {
		above = r.get(above, "Parent")
		resources = r.get(above, "Resources")
	}
	parts := []value{page.get("Contents")}
	if list := r.resolve(parts[0]); list.kind == isArray {
		parts = list.items
	}
	var content []byte
	for _, part := range parts {
		r.charge(valueCost)
		if stream := r.objectOf(part); stream != nil {
			stream.isRead = true
			content = append(append(content, r.decode(stream)...), '\n')
		} else if part.kind == isReference {
			r.fault = errBroken
		}
	}
	r.drawPage(content, resources)
}

// proseKeys hold text that people write: notes, fields, descriptions, metadata, links and scripts.
var proseKeys = []string{
	"Contents", "RC", "Subj", "V", "DV", "TU", "Alt", "ActualText", "E", "Desc",
	"Title", "Subject", "Keywords", "Author", "Creator", "Producer", "URI", "JS",
}

// readStrings reads the strings of one object, and the files that it attaches.
func (r *reader) readStrings(v value) {
	for _, item := range v.items {
		r.readStrings(item)
	}
	if v.dict == nil {
		return
	}
	for _, key := range slices.Sorted(maps.Keys(*v.dict)) {
		entry := r.get(v, key)
		r.charge(len(entry.text))
		// Metadata may have keys of any name.
		if entry.kind == isString && (slices.Contains(proseKeys, key) || isSentence(entry.text)) {
			r.addParagraph(decodeText(entry.text))
		}
		r.readStrings(v.get(key))
	}
	for _, key := range []string{"UF", "F"} {
		if file := r.objectOf(r.get(v, "EF").get(key)); file != nil && !file.isRead {
			file.isRead = true
			r.attachments = append(r.attachments, Attachment{decodeText(r.get(v, key).text), r.decode(file)})
		}
	}
}

// isSentence tells prose from keys, dates and colour tables.
func isSentence(raw string) bool {
	text := decodeText(raw)
	return strings.Count(text, " ") >= 3 && !strings.HasPrefix(text, "/") && !strings.ContainsFunc(text, func(r rune) bool { return r < '\t' })
}

func (r *reader) addParagraph(text string) {
	r.text.Paragraph()
	r.text.Write(text, false)
	r.text.Paragraph()
}

// readOtherStreams reads what no page drew: the looks of notes and fields, metadata, and replaced revisions.
func (r *reader) readOtherStreams() {
	allFonts := value{kind: isDictionary, dict: &dictionary{"Font": {kind: isDictionary, dict: (*dictionary)(&r.fontsByName)}}}
	for i, found := range r.all {
		if !found.hasStream || found.isRead {
			continue
		}
		kind, subtype := r.get(found.value, "Type").text, r.get(found.value, "Subtype").text
		isFontOrTable := found.get("Length1").kind != isNull || found.get("N").kind != isNull || found.get("FunctionType").kind != isNull
		switch {
		case kind == "Metadata":
			r.addParagraph(withoutTags(r.decode(found)))
		case kind == "EmbeddedFile":
			r.attachments = append(r.attachments, Attachment{strconv.Itoa(i), r.decode(found)})
		case subtype == "Form" || kind == "Pattern":
			r.drawPage(r.decode(found), r.resourcesOr(found.value, allFonts))
		case kind == "" && subtype == "" && !isFontOrTable:
			// It may be anything, so that failing to decode it says nothing.
			fault := r.fault
			if content := r.decode(found); bytes.Contains(content, []byte("Tf")) && bytes.Contains(content, []byte("BT")) {
				known, unknown := r.known, r.unknown
				r.drawPage(content, allFonts)
				r.known, r.unknown = known, unknown
			}
			r.fault = fault
		}
	}
}

func (r *reader) resourcesOr(form, inherited value) value {
	if own := r.get(form, "Resources"); own.dict != nil {
		return own
	}
	return inherited
}

// withoutTags keeps the text between the tags of XMP metadata, but no thumbnail or id.
func withoutTags(markup []byte) string {
	var text strings.Builder
	for piece := range bytes.SplitSeq(markup, []byte("<")) {
		_, after, _ := bytes.Cut(piece, []byte(">"))
		if after = bytes.TrimSpace(after); bytes.Contains(after, []byte(" ")) {
			text.Write(after)
			text.WriteString("\n\n")
		}
	}
	return text.String()
}
