package quarantine

import (
	"bytes"
	"os"
	"testing"

	"github.com/borrowscan/borrowscan/internal/testutil/gittest"
	"github.com/borrowscan/borrowscan/rules"
)

func withheldInA() Finding {
	finding := blockIn("a")
	finding.Severity, finding.Withhold, finding.PassageLine, finding.PassageEndLine = rules.Glance, true, 1, 3
	return finding
}

func TestAPassageIsWithheldUnlessTheMirrorIsTrusted(t *testing.T) {
	for _, trusted := range []bool{false, true} {
		gittest.Isolate(t)
		root := gittest.New(t, nil)
		if err := Configure(t.Context(), root, Settings{Trusted: trusted}); err != nil {
			t.Fatal(err)
		}
		certify(t, root, []File{{Path: "a"}}, withheldInA())
		marker, err := CheckUnder(root, "digest")
		if err != nil || !marker.Clears("a", Hash([]byte("a"))) {
			t.Fatalf("got %+v, %v", marker, err)
		}
		if f := marker.Findings[0]; f.Withhold == trusted || f.Restored != trusted || f.PassageEndLine != 3 {
			t.Errorf("trusted %t: got %+v", trusted, f)
		}
	}
}

func TestAMarkerOfOtherRulesOrOfAnOlderWriterIsStale(t *testing.T) {
	gittest.Isolate(t)
	root := gittest.New(t, nil)
	if stamp := Stamp(root, "digest"); stamp != "" {
		t.Errorf("a mirror with no marker has the stamp %q", stamp)
	}
	certify(t, root, []File{{Path: "a"}}, withheldInA())
	stamp := Stamp(root, "digest")
	if _, err := CheckUnder(root, "other"); causeOf(err) != Stale || Stamp(root, "other") == stamp {
		t.Errorf("under other rules: %v", err)
	}
	path, err := Path(root)
	if err != nil {
		t.Fatal(err)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, bytes.Replace(content, []byte(`"passages":true,`), nil, 1), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := CheckUnder(root, "digest"); causeOf(err) != Stale || Stamp(root, "digest") == stamp {
		t.Errorf("after an older program rewrote it: %v", err)
	}
	if _, err := Check(root); err != nil {
		t.Errorf("an older marker must still open: %v", err)
	}
}
