package pdf

import (
	"errors"
	"strings"
	"testing"

	"github.com/borrowscan/borrowscan/internal/testutil/packtest"
)

var errSpent = errors.New("spent")

func within(limit int) func(int) error {
	return func(size int) error {
		if limit -= size; limit < 0 {
			return errSpent
		}
		return nil
	}
}

func TestPageText(t *testing.T) {
	const font = "<< /Subtype /Type1 /Encoding << /Differences [1 /fi /comma /uni00E9 /seven] >> >>"
	for content, want := range map[string]string{
		`(a\(b\) \101\n(c)) Tj`:                      "a(b) A\n(c)",
		`<48 69 2> Tj`:                               "Hi ",
		`(one) Tj 0 -14 Td (two) Tj 0 -40 Td (3) Tj`: "one\ntwo\n\n3",
		`14 TL (one) Tj (two) ' 0 0 (three) "`:       "one\ntwo\nthree",
		`(on) Tj 12 0 Td (e) Tj 10 0 Td (two) Tj`:    "one two",
		`/F#32 12 Tf (\1\2\3\4) Tj`:                  "fi,é7",
		"BI /W 1 ID (((\x00 EI (after) Tj":           "after",
		`q 3 Tr (unseen) Tj Q ( seen) Tj % (no) Tj`:  "<!--unseen--> seen",
	} {
		document, err := Read([]byte(packtest.PDF("BT /F1 12 Tf "+content, font)), within(1<<20))
		if string(document.Text) != want || err != nil {
			t.Errorf("%s gives %q, error %v; want %q", content, document.Text, err, want)
		}
	}
}

func TestWorkThatMultipliesIsCharged(t *testing.T) {
	for name, content := range map[string]string{
		"open strings": "%PDF-" + strings.Repeat("1 0 obj (", 20000),
		"open streams": "%PDF-" + strings.Repeat("1 0 obj <<>> stream ", 20000),
		"forms":        packtest.PDF(strings.Repeat("/X1 Do ", 9000), packtest.Stream("/Subtype /Form", strings.Repeat("(a) Tj ", 9000))),
		"ranges": packtest.PDF("/F2 1 Tf (a) Tj", "<< /ToUnicode 6 0 R >>",
			packtest.Stream("", strings.Repeat("<0001> <FFFF> <0041> endbfrange ", 9000))),
	} {
		if _, err := Read([]byte(content), within(8<<20)); !errors.Is(err, errSpent) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// FuzzRead fails on any panic but the reader's own stop.
func FuzzRead(f *testing.F) {
	stream := func(entries, content string) string { return "<<" + entries + ">>stream\n" + content + "\nendstream" }
	f.Add([]byte(packtest.PDF("/X1 Do", stream("/Subtype/Form/Matrix[1 0 0 1 0 0]", "q 1 g BT/F1 9 Tf 1 0 0 1 2 2 Tm[(a)-9<41>]TJ/P<</ActualText(a b)>>BDC BI ID x EI Q"))))
	f.Add([]byte(packtest.PDF("/F2 9 Tf <0001>Tj", "<</Subtype/Type0/ToUnicode 6 0 R/DescendantFonts[<</W[1[5]2 3 4]>>]>>",
		stream("", "<01><41>endbfchar<02><03>[<41><42>]<04><09><0041>endbfrange"))))
	f.Add([]byte(packtest.PDF("", stream("/N 1/First 4/Filter[/AHx]/DecodeParms[<</Columns 2>>]", "392030203C3C2F562861293E3E>"), "<</EF<</F 5 0 R>>>>")))
	f.Fuzz(func(_ *testing.T, content []byte) {
		defer func() {
			if cause := recover(); cause != nil {
				if _, isOurs := cause.(stop); !isOurs {
					panic(cause)
				}
			}
		}()
		newReader(within(2 << 20)).read(content)
	})
}
