// Package packtest makes archives and documents in memory, for tests.
package packtest

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"
	"slices"
	"strings"
)

// must panics, as writing to memory fails only if a test is written wrongly.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func writeAndClose(w io.WriteCloser, content string) {
	_, err := io.WriteString(w, content)
	must(err)
	must(w.Close())
}

// Zip packs pairs of a name and a content.
func Zip(pairs ...string) string { return ZipWith(func(*zip.FileHeader) {}, pairs...) }

// ZipWith is Zip with a change to every header.
func ZipWith(change func(*zip.FileHeader), pairs ...string) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for pair := range slices.Chunk(pairs, 2) {
		header := &zip.FileHeader{Name: pair[0], Method: zip.Deflate}
		change(header)
		w, err := archive.CreateHeader(header)
		must(err)
		_, err = io.WriteString(w, pair[1])
		must(err)
	}
	must(archive.Close())
	return out.String()
}

// Tar packs pairs of a name and a content. "-> TARGET" makes a symbolic link, and "=> TARGET" a hard one.
func Tar(pairs ...string) string {
	var out strings.Builder
	archive := tar.NewWriter(&out)
	for pair := range slices.Chunk(pairs, 2) {
		header, content := &tar.Header{Name: pair[0], Mode: 0o644}, pair[1]
		if target, ok := strings.CutPrefix(content, "-> "); ok {
			header.Typeflag, header.Linkname, content = tar.TypeSymlink, target, ""
		} else if target, ok := strings.CutPrefix(content, "=> "); ok {
			header.Typeflag, header.Linkname, content = tar.TypeLink, target, ""
		}
		header.Size = int64(len(content))
		must(archive.WriteHeader(header))
		_, err := io.WriteString(archive, content)
		must(err)
	}
	must(archive.Close())
	return out.String()
}

// Gzip compresses content.
func Gzip(content string) string {
	var out strings.Builder
	writeAndClose(gzip.NewWriter(&out), content)
	return out.String()
}

// Word returns a document with a body, and further pairs of a part's name and content.
func Word(body string, parts ...string) string {
	return Zip(append([]string{"word/document.xml", `<w:document xmlns:w="w"><w:body>` + body + `</w:body></w:document>`}, parts...)...)
}

// Stream returns a compressed PDF stream with further entries in its dictionary.
func Stream(entries, content string) string {
	var packed bytes.Buffer
	writeAndClose(zlib.NewWriter(&packed), content)
	return fmt.Sprintf("<< /Filter /FlateDecode /Length %d %s >>\nstream\n%s\nendstream", packed.Len(), entries, &packed)
}

// PDF returns a file of one page that draws content. Further objects are numbered
// from 5: the page's font F2 is the first of them, and so is its form X1.
func PDF(content string, objects ...string) string {
	all := append([]string{
		"<< /Type /Catalog /Pages 2 0 R >>",
		"<< /Type /Pages /Kids [3 0 R] /Count 1 /Resources << /XObject << /X1 5 0 R >> /Font << /F1 << /Subtype /Type1 >> /F2 5 0 R >> >> >>",
		"<< /Type /Page /Parent 2 0 R /Contents 4 0 R >>",
		Stream("", content),
	}, objects...)
	var out strings.Builder
	out.WriteString("%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")
	for i, object := range all {
		fmt.Fprintf(&out, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return out.String() + "trailer\n<< /Root 1 0 R >>\n%%EOF\n"
}
