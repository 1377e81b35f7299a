package textenc

import (
	"bytes"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

func TestDecodeReadsEveryEncoding(t *testing.T) {
	const prose = "Café “menu”\nof the day\n"
	saved := map[string][]byte{"BOM": []byte("\ufeff" + prose), "CR": bytes.ReplaceAll([]byte(prose), []byte("\n"), []byte("\r"))}
	saved["Windows-1252"], _ = charmap.Windows1252.NewEncoder().Bytes(bytes.ReplaceAll([]byte(prose), []byte("\n"), []byte("\r\n")))
	for _, w := range wideEncodings {
		encoded, _ := w.encoding.NewEncoder().Bytes([]byte(prose))
		saved["no mark "+w.bom], saved["mark "+w.bom] = encoded, append([]byte(w.bom), encoded...)
	}
	for name, content := range saved {
		if got := string(Decode(content)); got != prose || !IsText(content) || len(PlainRuns(content)) > len(content)/3 {
			t.Errorf("%q: got %q, text %v", name, got, IsText(content))
		}
	}
}

func TestIsText(t *testing.T) {
	if !IsText([]byte("one\x00two")) || IsText(bytes.Repeat([]byte("\x89PNG\x00\x00\x00\x01\x02"), 50)) {
		t.Error("a stray NUL must be text, and an image must not")
	}
	if IsText(bytes.Repeat([]byte("#\x00A\x88\x92\xe2\x02\x01"), 50)) {
		t.Error("machine code must not pass for UTF-16")
	}
	for _, script := range []string{"/*\x00\x01\x01\x01\x01\x01*/\nrun(everything)\n", "#!/bin/sh\n#" + string(make([]byte, 9000))} {
		if !IsText([]byte(script)) {
			t.Errorf("%.20q must be text", script)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\r\x00\x00\xd8"))
	f.Add([]byte("\x00\x00\xfe\xff\xff\xff: “a\r\n\x93"))
	f.Fuzz(func(t *testing.T, content []byte) {
		for _, text := range [][]byte{Decode(content), PlainRuns(content)} {
			if !utf8.Valid(text) || bytes.ContainsRune(text, '\r') {
				t.Errorf("%q is not UTF-8 with LF line ends", text)
			}
		}
	})
}
