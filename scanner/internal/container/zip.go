package container

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/bzip2"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
)

const (
	zipHeader    = "PK\x03\x04"
	zipEncrypted = 1
	zipBzip2     = 12
	// zipTail is how far from the end a zip's last record may lie.
	zipTail = 22 + 1<<16
)

func readZip(content []byte) (*zip.Reader, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if errors.Is(err, zip.ErrInsecurePath) {
		err = nil // nothing is written
	}
	return archive, err
}

// endsInZip finds a zip behind something else, such as an image or a script. Unpackers do too.
func endsInZip(content []byte) bool {
	if !bytes.Contains(content[max(0, len(content)-zipTail):], []byte("PK\x05\x06")) {
		return false
	}
	archive, err := readZip(content)
	return err == nil && len(archive.File) > 0
}

func openZip(_ string, content []byte, budget *Budget) Contents {
	archive, err := readZip(content)
	if err != nil {
		return Contents{Unread: errBroken}
	}
	archive.RegisterDecompressor(zipBzip2, func(r io.Reader) io.ReadCloser { return io.NopCloser(bzip2.NewReader(r)) })
	var contents Contents
	for _, file := range archive.File {
		if contents.Unread = budget.addMember(); contents.Unread != nil {
			break
		}
		if len(file.Name) > maxName {
			contents.Unread = errLongName
			break
		}
		if isFolder := strings.HasSuffix(file.Name, "/") && file.UncompressedSize64 == 0; isFolder {
			continue
		}
		member := zipMember(file, budget)
		if budget.exhausted != nil {
			contents.Unread = budget.exhausted
			break
		}
		contents.Members = append(contents.Members, member)
	}
	if contents.Unread == nil {
		contents.Unread = checkListed(archive, content)
	}
	readOfficeParts(&contents, budget)
	return contents
}

func zipMember(file *zip.File, budget *Budget) Member {
	member := newMember(file.Name)
	if file.Flags&zipEncrypted != 0 {
		member.Unread = errEncrypted
		return member
	}
	source, err := file.Open()
	switch {
	case errors.Is(err, zip.ErrAlgorithm):
		member.Unread = errMethod
	case err != nil:
		member.Unread = errBroken
	default:
		defer source.Close()
		budget.fill(&member, source, file.UncompressedSize64)
		// A size that is too small would hide the rest from us, but not from every unpacker.
		if member.Unread == nil {
			if n, err := io.CopyN(io.Discard, source, 1); n > 0 || !errors.Is(err, io.EOF) {
				member.Unread = errBroken
			}
		}
	}
	member.IsLink = file.Mode()&fs.ModeSymlink != 0
	return member
}

var errUnlisted = errors.New("it holds a member that its directory does not list")

// checkListed looks for a member in the gaps between the listed ones. An unpacker that streams would find it.
func checkListed(archive *zip.Reader, content []byte) error {
	if !hasPrefix(content, zipHeader) {
		return nil // such an unpacker gives up at once
	}
	type span struct{ start, end uint64 }
	size := uint64(len(content))
	listed := []span{{size, size}}
	for _, file := range archive.File {
		if start, err := file.DataOffset(); err == nil && uint64(start) <= size {
			listed = append(listed, span{uint64(start), uint64(start) + min(file.CompressedSize64, size-uint64(start))})
		}
	}
	slices.SortFunc(listed, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var gapStart uint64
	for _, data := range listed {
		if gapStart < data.start && holdsOtherHeader(content[gapStart:data.start]) {
			return errUnlisted
		}
		gapStart = max(gapStart, data.end)
	}
	return nil
}

// holdsOtherHeader reports whether the first header of a gap is not that of the member after the gap.
func holdsOtherHeader(gap []byte) bool {
	const fixedSize, nameLength, extraLength, longestDescriptor = 30, 26, 28, 24
	at := bytes.Index(gap, []byte(zipHeader))
	if at < 0 || at > longestDescriptor || len(gap)-at < fixedSize {
		return false
	}
	header := gap[at:]
	return fixedSize+int(binary.LittleEndian.Uint16(header[nameLength:]))+int(binary.LittleEndian.Uint16(header[extraLength:])) != len(header)
}
