// Package container opens archives and documents in memory, and hands back what
// they hold. It tells them by their content, writes nothing, and stays within a Budget.
package container

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/scanner/internal/container/pdf"
)

// Member is one file of a container, or one piece of a document's text.
type Member struct {
	// Name is a clean relative path. Several members may have the same.
	Name string
	// Content is the target if the member is a link.
	Content []byte
	IsLink  bool
	// IsProse is set for text that was taken out of a document's own format.
	IsProse bool
	// Escape is the name as it was stored, if that leads out of the folder that it is unpacked into.
	Escape string
	// Unread says why Content is not all of the member, or is nil.
	Unread error
}

// Our own words for what cannot be read, each to follow "not fully scanned: ".
var (
	errEncrypted = errors.New("it is encrypted")
	errBroken    = errors.New("it is a broken or truncated archive")
	errMethod    = errors.New("it is compressed by a method that is not read")
	errOldOffice = errors.New("it is an Office document that is encrypted, or of the old binary kind")
)

// Contents is what a container holds.
type Contents struct {
	Members []Member
	// Unread says why there may be more than Members, or is nil.
	Unread error
	// IsDocument is set for a PDF or an office document.
	IsDocument bool
}

type opener func(name string, content []byte, budget *Budget) Contents

// Is reports whether content is an archive or a document, readable or not.
func Is(name string, content []byte) bool { return openerOf(name, content) != nil }

// Open reads a container, for which Is must hold. Name only names the member of a compressed file.
func Open(name string, content []byte, budget *Budget) (contents Contents) {
	// A fault in a decoder must cost no more than this file.
	defer func() {
		if recover() != nil {
			contents = Contents{Unread: errBroken}
		}
	}()
	return openerOf(name, content)(name, content, budget)
}

// unreadFormats are known by their first bytes, so that they are not passed over like an image.
var unreadFormats = []struct{ magic, name string }{
	{"7z\xbc\xaf\x27\x1c", "7z"}, {"Rar!\x1a\x07", "RAR"}, {"\xfd7zXZ\x00", "xz"},
	{"\x28\xb5\x2f\xfd", "Zstandard"}, {"\x04\x22\x4d\x18", "LZ4"}, {"MSCF\x00\x00\x00\x00", "cabinet"},
}

var officeExtensions = []string{".doc", ".docx", ".docm", ".ppt", ".pptx", ".pptm", ".xls", ".xlsx", ".xlsm"}

func openerOf(name string, content []byte) opener {
	extension := strings.ToLower(path.Ext(name))
	switch {
	case hasPrefix(content, zipHeader):
		return openZip
	case isGzip(content), isBzip2(content):
		return openCompressed
	case isTar(content):
		return openTar
	case isPDF(extension, content):
		return openPDF
	case hasPrefix(content, "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1") && slices.Contains(officeExtensions, extension):
		return refuse(Contents{Unread: errOldOffice, IsDocument: true})
	}
	for _, format := range unreadFormats {
		if hasPrefix(content, format.magic) {
			return refuse(Contents{Unread: errors.New("it is packed in the " + format.name + " format, which is not read")})
		}
	}
	if endsInZip(content) {
		return openZip
	}
	return nil
}

func refuse(contents Contents) opener {
	return func(string, []byte, *Budget) Contents { return contents }
}

func hasPrefix(content []byte, magic string) bool { return bytes.HasPrefix(content, []byte(magic)) }

// isPDF allows the junk before the header that viewers allow, but not in a text that only talks of PDFs.
func isPDF(extension string, content []byte) bool {
	const header = "%PDF-"
	return hasPrefix(content, header) || extension == ".pdf" && bytes.Contains(content[:min(len(content), 1024)], []byte(header))
}

func openPDF(_ string, content []byte, budget *Budget) Contents {
	document, err := pdf.Read(content, budget.spend)
	contents := Contents{Unread: err, IsDocument: true}
	if len(document.Text) > 0 {
		contents.Members = []Member{{Name: "text", Content: document.Text, IsProse: true}}
	}
	for _, file := range document.Attachments {
		if err := budget.addMember(); err != nil {
			contents.Unread = err
			break
		}
		contents.Members = append(contents.Members, Member{Name: "attachments/" + newMember(file.Name).Name, Content: file.Content})
	}
	return contents
}

// newMember names a member as the most forgiving unpacker would.
func newMember(stored string) Member {
	slashed := strings.ReplaceAll(stored, `\`, "/")
	member := Member{Name: path.Clean("/" + slashed)[1:]}
	if member.Name == "" {
		member.Name = "unnamed"
	}
	if strings.HasPrefix(path.Clean(slashed)+"/", "../") {
		member.Escape = stored
	}
	return member
}
