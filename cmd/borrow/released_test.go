package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"
)

// recordedIn is the folder in which testdata/released/record works.
const recordedIn = "/tmp/borrowscan-released/work"

func init() { scriptCommands["restore"] = restore }

// restore is "restore RELEASE": it unpacks what that release's programs stored,
// as if they had worked in the script's folder.
func restore(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) != 1 {
		ts.Fatalf("usage: restore RELEASE")
	}
	packed, err := os.ReadFile(filepath.Join("testdata", "released", args[0]+".tar.gz"))
	ts.Check(err)
	unzipped, err := gzip.NewReader(bytes.NewReader(packed))
	ts.Check(err)
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return
		}
		ts.Check(err)
		path := ts.MkAbs(header.Name)
		if header.Typeflag == tar.TypeDir {
			ts.Check(os.MkdirAll(path, 0o755))
			continue
		}
		content, err := io.ReadAll(archive)
		ts.Check(err)
		// A path of another length would break a binary file.
		if !bytes.Contains(content, []byte{0}) {
			content = bytes.ReplaceAll(content, []byte(recordedIn), []byte(filepath.ToSlash(ts.MkAbs("."))))
		}
		ts.Check(os.WriteFile(path, content, header.FileInfo().Mode()))
	}
}
