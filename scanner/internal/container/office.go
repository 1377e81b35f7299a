package container

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/borrowscan/borrowscan/internal/textenc"
	"github.com/borrowscan/borrowscan/scanner/internal/container/flow"
)

// xmlCost is how many times its size a part is charged, as XML is slow to read.
const xmlCost = 3

var errBrokenXML = errors.New("its XML is broken")

// readOfficeParts turns the XML parts of a Word, PowerPoint, Excel or OpenDocument file into their text.
func readOfficeParts(contents *Contents, budget *Budget) {
	isOpenXML := slices.ContainsFunc(contents.Members, isOpenXMLBody)
	isOpenDocument := slices.ContainsFunc(contents.Members, func(m Member) bool {
		return m.Name == "mimetype" && hasPrefix(m.Content, "application/vnd.oasis.opendocument")
	})
	if contents.IsDocument = isOpenXML || isOpenDocument; !contents.IsDocument {
		return
	}
	for i := range contents.Members {
		part := &contents.Members[i]
		// Any other XML file, such as an editor's settings, keeps its role.
		if part.Unread != nil || path.Ext(part.Name) != ".xml" || strings.Contains("/"+part.Name, "/.") {
			continue
		}
		if part.Unread = budget.spend(xmlCost * len(part.Content)); part.Unread != nil {
			contents.Unread, part.Unread = part.Unread, nil
			return
		}
		if text, err := partText(part.Content); err != nil {
			part.Unread = errBrokenXML
		} else {
			part.Content, part.IsProse, part.IsLink = text, true, false
		}
	}
}

func isOpenXMLBody(m Member) bool {
	folder, name := path.Split(strings.ToLower(m.Name))
	return (folder == "word/" || folder == "ppt/" || folder == "xl/") && path.Ext(name) == ".xml"
}

// openDocumentText is the prefix of the elements whose text all flows. In the other formats only <t>'s does.
const openDocumentText = "text"

// maxNesting is how many paragraphs may lie in each other, as comments and text boxes do.
const maxNesting = 100

// maxAttributes bounds what the decoder holds for one tag.
const maxAttributes = 100_000

// paragraph is the text of one paragraph, cell or comment.
type paragraph struct {
	flow.Text
	// aside is what stands in it but does not flow with it: deleted text, fields, descriptions.
	aside     strings.Builder
	flowsAll  bool
	runHidden bool
}

type partReader struct {
	out  bytes.Buffer
	open []*paragraph
	// element is the innermost element, if nothing has ended since it began.
	element string
	// shaded counts the open tables and boxes, in which white text may well be seen.
	shaded int
}

// partText joins the runs of each paragraph, and keeps every other text too: none of it is safe to skip.
func partText(content []byte) ([]byte, error) {
	content = textenc.Decode(content)
	for tag := range bytes.SplitSeq(content, []byte("<")) {
		if len(tag) > maxAttributes && bytes.Count(tag, []byte("=")) > maxAttributes {
			return nil, errBrokenXML
		}
	}
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	r := partReader{open: []*paragraph{{}}}
	for len(r.open) < maxNesting {
		token, err := decoder.RawToken()
		switch token := token.(type) {
		case xml.StartElement:
			r.start(token)
		case xml.EndElement:
			r.end(token.Name.Local)
		case xml.CharData:
			r.text(string(token))
		case xml.Comment:
			r.setAside(string(token) + "\n\n")
		case xml.Directive:
			r.setAside(string(token) + "\n\n")
		case xml.ProcInst:
			r.setAsideIfProse(string(token.Inst))
		}
		if errors.Is(err, io.EOF) {
			for len(r.open) > 0 {
				r.closeParagraph()
			}
			return r.out.Bytes(), nil
		} else if err != nil {
			return nil, err
		}
	}
	return nil, errBrokenXML
}

func isParagraph(element string) bool {
	return element == "p" || element == "h" || element == "si" || element == "is" || element == "comment"
}

func isShaded(element string) bool { return element == "tbl" || element == "txbxContent" }

func (r *partReader) current() *paragraph { return r.open[len(r.open)-1] }

func (r *partReader) start(element xml.StartElement) {
	r.element = element.Name.Local
	p, value := r.current(), ""
	for _, attribute := range element.Attr {
		if attribute.Name.Local == "val" {
			value = strings.ToLower(attribute.Value)
		}
		if attribute.Name.Local != "Ignorable" {
			r.setAsideIfProse(attribute.Value)
		}
	}
	switch r.element {
	case "r":
		p.runHidden = false
	case "vanish", "specVanish":
		p.runHidden = p.runHidden || value != "0" && value != "false" && value != "off"
	case "color":
		p.runHidden = p.runHidden || value == "ffffff" && r.shaded == 0
	case "sz":
		// In half points.
		p.runHidden = p.runHidden || value == "1" || value == "2"
	case "s", "tab":
		p.Space()
	case "br", "cr", "line-break":
		p.Line()
	case "noBreakHyphen":
		p.Write("-", p.runHidden)
	}
	if isShaded(r.element) {
		r.shaded++
	}
	if isParagraph(r.element) {
		r.open = append(r.open, &paragraph{flowsAll: element.Name.Space == openDocumentText})
	}
}

func (r *partReader) end(element string) {
	if element == r.element && element != "t" && element != "delText" && element != "instrText" && r.current().aside.Len() > 0 {
		r.setAside("\n\n")
	}
	r.element = ""
	if isShaded(element) {
		r.shaded--
	}
	if isParagraph(element) && len(r.open) > 1 {
		r.closeParagraph()
	}
}

func (r *partReader) text(text string) {
	switch p := r.current(); {
	case r.element == "t" || p.flowsAll:
		p.Write(text, p.runHidden)
	case r.element == "delText" || r.element == "instrText" || strings.ContainsFunc(text, isWordLike):
		r.setAside(text)
	}
}

// isWordLike tells text from the numbers that fill a sheet.
func isWordLike(r rune) bool { return unicode.IsLetter(r) || r > unicode.MaxASCII }

func (r *partReader) setAside(text string) {
	if aside := &r.current().aside; text != "\n\n" || !strings.HasSuffix(aside.String(), text) {
		aside.WriteString(text)
	}
}

// setAsideIfProse keeps an attribute that is more than a setting, such as a picture's description.
func (r *partReader) setAsideIfProse(value string) {
	hasWords := strings.Count(value, " ") >= 2 && strings.ContainsFunc(value, unicode.IsLetter)
	if hasWords || strings.ContainsFunc(value, func(r rune) bool { return r > unicode.MaxLatin1 }) {
		r.setAside("\n\n")
		r.setAside(value + "\n\n")
	}
}

func (r *partReader) closeParagraph() {
	p := r.current()
	r.open = r.open[:len(r.open)-1]
	for _, text := range []string{string(p.Bytes()), p.aside.String()} {
		if text = strings.TrimSpace(text); text != "" {
			r.out.WriteString(text + "\n\n")
		}
	}
}
