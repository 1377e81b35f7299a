package guard

import "testing"

func TestGitBashPathsGetTheirDriveLetter(t *testing.T) {
	for name, want := range map[string]string{
		"/c/Users/a/.ssh": "C:/Users/a/.ssh", "/d": "D:/", "/cygdrive/c/a": "C:/a",
		"/cc/a": "/cc/a", "/1/a": "/1/a", "c/a": "c/a", "/": "/", "": "",
	} {
		if got := withDriveLetter(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
