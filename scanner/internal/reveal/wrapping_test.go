package reveal

import "testing"

// edited returns a text with some edits made.
func edited(source string, edits []Edit) (text string) {
	done := 0
	for _, edit := range edits {
		text, done = text+source[done:edit.Start]+string(edit.Text), edit.End
	}
	return text + source[done:]
}

func TestUnwrapped(t *testing.T) {
	for source, want := range map[string]string{
		"[9:59] INFO the tide is\n[10:00] INFO the highest":          "the tide is\nthe highest",
		"remote: the tide is high\nremote:\nremote:   today":         "the tide is high\n\ntoday",
		"Rule 1: Never go out alone\nRule 2: Never swim":             "Never go out alone\nNever swim",
		"a.md:9:the tide is\na.md:10:high\nb.md:1:low":               "the tide is\nhigh\nb.md:1:low",
		"remote: 今天的潮水\nremote: 很高":                                  "今天的潮水\n很高",
		"the high-\n  est tide":                                      "the highest tide",
		"in 2026\n\n2\n00:00:01,000 --> 00:00:02,000\nthe tide rose": "in 2026\nthe tide rose",
	} {
		if lines, pieces := Unwrapped([]byte(source)); edited(source, lines) != want || pieces != nil {
			t.Errorf("%q: got %q and %d more edits, want %q", source, edited(source, lines), len(pieces), want)
		}
	}
}

func TestStringsAndElementsAreJoinedApart(t *testing.T) {
	const want = "The tide\nis at its height"
	for _, source := range []string{
		`say(1, "The tide\n", a)` + "\n" + `say(2, "is at its height")`, "<p class=a>The tide</p>\n<p class=a>is at its height</p>", "'The tide',\n'is at its height',", "The tide\n\nis at its height",
	} {
		if lines, pieces := Unwrapped([]byte(source)); edited(source, pieces) != want || lines != nil {
			t.Errorf("%q: got %q and %d more edits", source, edited(source, pieces), len(lines))
		}
	}
}

func TestLinesThatOnlyStartAlikeHaveNoMargin(t *testing.T) {
	for _, source := range []string{
		"Never go out alone\nNever swim at night", "1. Look up the port\n2. Give the times", "| 1 | the first tide |\n| 2 | the next tide |",
		"# the tide is\n# at its height", "port1: a\nport2: b", "\"The first of them\",\n\"The next of them\",",
	} {
		if lines, pieces := Unwrapped([]byte(source)); lines != nil || pieces != nil {
			t.Errorf("%q: got %q", source, edited(source, append(lines, pieces...)))
		}
	}
}

func TestRendered(t *testing.T) {
	for source, want := range map[string]string{
		`the <a title=">">high</a> <!-- a --> tide`: "the high  tide",
		"the [high](a_(b)) tide[^1] of ![a day](c)": "the high tide of a day",
		"[The](a) [high](b) [tide](c).":             "The high tide.",
		"give <file> to <td>a</td><td>b</td>":       "give <file> to <td>a</td><td>b</td>",
		"if a[i][j] is less, see [Tides](a.md).":    "if a[i][j] is less, see [Tides](a.md).",
	} {
		if got := edited(source, Rendered([]byte(source))); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}
