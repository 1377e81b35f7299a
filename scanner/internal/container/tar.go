package container

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"path"
	"strconv"
	"strings"
)

const tarBlock = 512

func isGzip(content []byte) bool { return hasPrefix(content, "\x1f\x8b\x08") }

func isBzip2(content []byte) bool {
	return hasPrefix(content, "BZh") && len(content) > 4 && hasPrefix(content[4:], "1AY&SY")
}

// isTar goes by the first header's checksum, since the oldest format has no magic.
func isTar(content []byte) bool {
	const sumStart, sumEnd = 148, 156
	if len(content) < tarBlock || bytes.IndexByte(content[:tarBlock], 0) < 0 {
		return false
	}
	sum := 0
	for i, b := range content[:tarBlock] {
		if i >= sumStart && i < sumEnd {
			b = ' '
		}
		sum += int(b)
	}
	stated, err := strconv.ParseInt(strings.Trim(string(content[sumStart:sumEnd]), " \x00"), 8, 32)
	return err == nil && int(stated) == sum
}

// openCompressed reads a compressed tar as the tar itself, and any other file as one member.
func openCompressed(name string, content []byte, budget *Budget) Contents {
	source := bzip2.NewReader(bytes.NewReader(content))
	if isGzip(content) {
		var err error
		if source, err = gzip.NewReader(bytes.NewReader(content)); err != nil {
			return Contents{Unread: errBroken}
		}
	}
	expanded := bufio.NewReader(source)
	if head, _ := expanded.Peek(tarBlock); isTar(head) {
		return readTar(expanded, budget)
	}
	if err := budget.addMember(); err != nil {
		return Contents{Unread: err}
	}
	member := newMember(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	budget.fillToEnd(&member, expanded)
	return Contents{Members: []Member{member}}
}

func openTar(_ string, content []byte, budget *Budget) Contents {
	return readTar(bytes.NewReader(content), budget)
}

func readTar(source io.Reader, budget *Budget) Contents {
	// Members are charged as they are read. What lies between them is charged too: it may be endless.
	between := &switchedReader{metered: metered{source, budget}}
	stream := bufio.NewReaderSize(between, tarBlock)
	var contents Contents
	byName := map[string][]byte{}
	for archive := tar.NewReader(stream); ; {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			// Archives may be joined end to end, and some unpackers read on.
			switch err := skipZeros(stream); {
			case errors.Is(err, io.EOF):
				return contents
			case err == nil && budget.addMember() == nil:
				archive = tar.NewReader(stream)
				continue
			}
			contents.Unread = budget.blame()
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			contents.Unread = budget.blame()
		case len(header.Name) > maxName || len(header.Linkname) > maxName:
			contents.Unread = errLongName
		default:
			contents.Unread = budget.addMember()
		}
		if contents.Unread != nil {
			return contents
		}
		member := newMember(header.Name)
		switch header.Typeflag {
		case tar.TypeDir, tar.TypeXGlobalHeader, tar.TypeChar, tar.TypeBlock, tar.TypeFifo:
			continue
		case tar.TypeSymlink:
			member.IsLink, member.Content = true, []byte(header.Linkname)
		case tar.TypeLink:
			// The same bytes may have another role under this name.
			member.Content = byName[newMember(header.Linkname).Name]
			member.Unread = budget.spend(len(member.Content))
		default:
			between.isPaid = true
			budget.fill(&member, archive, uint64(header.Size))
			between.isPaid = false
		}
		if budget.exhausted != nil {
			contents.Unread = budget.exhausted
			return contents
		}
		byName[member.Name] = member.Content
		contents.Members = append(contents.Members, member)
	}
}

// skipZeros reads up to the next block that is not empty. Its error is the reader's.
func skipZeros(stream *bufio.Reader) error {
	for {
		block, err := stream.Peek(tarBlock)
		if bytes.Count(block, []byte{0}) < len(block) {
			return nil
		}
		if err != nil {
			return err
		}
		_, _ = stream.Discard(tarBlock) // it was peeked
	}
}

// switchedReader is metered except while what it reads is already paid for.
type switchedReader struct {
	metered
	isPaid bool
}

func (s *switchedReader) Read(p []byte) (int, error) {
	if s.isPaid {
		return s.source.Read(p)
	}
	return s.metered.Read(p)
}
