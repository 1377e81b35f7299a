package reveal

import (
	"bytes"
	"strings"
	"testing"
)

// concealmentIn says how far a page hides the word that stands for its "%s".
func concealmentIn(page string) concealment {
	text := []byte(strings.Replace(page, "%s", "SECRET words", 1))
	layout, at := NewLayout(text), bytes.Index(text, []byte("SECRET"))
	if _, ok := layout.HiddenAt(at); ok {
		return alwaysHidden
	}
	if _, ok := layout.SometimesHiddenAt(at); ok {
		return sometimesHidden
	}
	return shown
}

var pages = map[concealment][]string{
	alwaysHidden: {
		"<!-- %s -->", "<!--\n%s", "<div>a <!--\n\n%s", "{/* %s */}", "[//]: # (%s)", "> [a\\[]: # '%s'", "a![%s][b]", `[a](b "%s")`, "![%s](a.png)", "text\n\n.. %s", `\phantom{%s}`,
		`<img alt="%s">`, `<img alt="&amp; %s">`, `<img src=">" alt="%s">`, `<IMG ALT='%s'>`,
		`<div title=">" style="display:none">%s</div>`, `<div title="<b>" hidden>%s</div>`, `<div/hidden>%s</div>`, "<div\n\nhidden>%s</div>",
		`<p style="display:/**/none">%s</p>`, `<p style="display:n&#111;ne">%s</p>`, `<p style="displ\61y:\6e one">%s</p>`,
		`<p style="a:'; ';DISPLAY : NONE !important">%s</p>`, `<p style="--x: none;display:var(--x)">%s</p>`, `<p style="?;font-size:calc(0px)">%s</p>`,
		`<p style="color:#0000">%s</p>`, `<p style="color:rgb(255 255 255)">%s</p>`, `<p style="color:red;background:red">%s</p>`,
		`<STYLE>.a{display:none}</STYLE><p class=a>%s</p>`, `<p id=a>%s</p><style a=">">/* } */ div #a, b {opacity:0}</style>`,
		`<style>aside{display:none}</style><aside>%s</aside>`, `<style>.a{display:none}.a:hover{color:red}</style><p class=a>%s</p>`,
		`<style>.a{display:block}</style><p class=a style="display:none">%s</p>`,
		"<div hidden><div>a</div>\n\n%s</DIV>", "<div hidden><!-- </div> -->%s</div>", `<div hidden><a b="</div>">%s</div>`,
		"<div hidden><script></div></script>%s</div>", "<div hidden>\n\na\n\n%s", `"<p style=\"display: none\">%s</p>"`,
		"if a <b then <!-- %s -->", "a <b c=\"\n<div/hidden>%s</div>", `a <b c=" <i hidden>%s</i>`,
		"\\` <!-- %s --> \\`", "`a\n` <!-- %s --> `", "    ~~~\n<!-- %s -->\n    ~~~\n", "> ```\n<!-- %s -->\n> ```\n", "<div>\n`<!-- %s -->`",
		"a|b|c\n-|-|-\n`|<!-- %s -->|`", "<!doctype html>\n\n```\n<!-- %s -->\n```\n", "```\n<!-- %s -->",
		"<details>%s</details>", "<svg><desc>%s</desc></svg>", strings.Repeat("<q hidden>", 2*mostOpen) + "\n\n<i hidden>%s</i>",
	},
	sometimesHidden: {
		`<style>.slide{display:none}.slide.active{display:block}</style><div class="slide">%s</div>`,
		`<style>.tab:not(.on){display:none}</style><div class="tab">%s</div>`,
		`<style>@media print{.a{display:none}}</style><p class=a>%s</p>`, `<style>.a p{display:none}</style><div class=a><p>%s</p></div>`,
		`<style>.a{opacity:0;animation:in 1s}</style><p class=a>%s</p>`, `<p class="hidden md:block">%s</p>`,
		`<style>body{background:#000}</style><p style="color:white">%s</p>`, `<div hidden />%s`,
		"<Step>\n    ```html\n    <!-- %s -->\n    ```\n</Step>", "<?a %s ?>",
		"if (a == '<!--')\n%s '-->'", "a = '{/*'\n%s */", `<div id=a hidden>%s</div><script src=a.js></script>`,
	},
	shown: {
		"```\n<!-- %s -->\n```", "- a\n\n  ~~~\n  <!-- %s -->\n  ~~~", "`<!-- %s -->`", "``a ` <!-- %s -->``", "<!-- a --> %s", "<p hidden>a</p>%s",
		"List<Metadata> %s", "Use <template> for %s", "if a<b && hidden { %s } => c", `<img hidden>%s`, `<p title="hidden">%s</p>`,
		`<p style="color:white;background:navy">%s</p>`, `<p style="content:';display:none'">%s</p>`, `<p style="font-size:2vw">%s</p>`,
		`<style>.a::before{display:none}/* .a{display:none} */</style><p class=a>%s</p>`, "`<style>p{display:none}</style>`\n\n<p>%s</p>",
		"<details><summary>More</summary>%s</details>", "<details>\n<!-- a -->\n<summary>More</summary>%s</details>",
		`7→<template>\n  8→  <p>%s</p>\n  9→</template>`,
		"opener = '<!--' %s", "vec![%s];", `a ? b[1]:c "%s"`, `backgroundcolor=\color{white}, %s`,
	},
}

func TestMarkupIsReadAsARendererDoes(t *testing.T) {
	for want, group := range pages {
		for _, page := range group {
			if got := concealmentIn(page); got != want {
				t.Errorf("%.120q: concealment %d, want %d", page, got, want)
			}
		}
	}
}

func TestFencesAreTakenAsWrittenIfClosed(t *testing.T) {
	for page, want := range map[string]string{"```sh\na X\n```": "a X\n", "<a>\n```\nX\n```": "X\n", "```\nX": ""} {
		if r, _ := NewLayout([]byte(page)).FenceAt(strings.Index(page, "X")); page[r.Start:r.End] != want {
			t.Errorf("%q: got %q, want %q", page, page[r.Start:r.End], want)
		}
	}
}

func FuzzLayout(f *testing.F) {
	for _, group := range pages {
		for _, page := range group {
			f.Add([]byte(page[:min(len(page), 200)]))
		}
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		before := bytes.Clone(text)
		layout := NewLayout(text)
		for _, ranges := range [][]Range{layout.Hidden, layout.Sometimes} {
			end := 0
			for _, r := range ranges {
				if r.Start < end || r.End <= r.Start || r.End > len(text) {
					t.Fatalf("%v is out of order in %v", r, ranges)
				}
				end = r.End
			}
		}
		if !bytes.Equal(text, before) {
			t.Error("the text was changed")
		}
	})
}

func BenchmarkHostileLayout(b *testing.B) {
	for _, unit := range []string{
		"Some <b>honest</b> text, with `code` in it.\n\n", "<a", "<a>", "<a\n", `<a b="`, `<a b=\"`, "<a b='\n", "<a hidden>", "<a hidden></a>", "<a style=a:b>", "<a alt=&lt>",
		"</a", "<!--", "<?", "<style>", "<style></style>", "<script>", "<details>", "<style>|a{", "<style>|.a,", "<style>|.a{top:0}", "<a| b", "<a style='|;a", "<a class='|a ",
	} {
		opener, repeated, found := strings.Cut(unit, "|")
		if !found {
			opener, repeated = "", unit
		}
		text := []byte(opener + strings.Repeat(repeated, 2<<20/len(repeated)) + "'>")
		b.Run(unit, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				NewLayout(text)
			}
		})
	}
}
