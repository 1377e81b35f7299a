//go:build unix

package userdirs

import "testing"

func TestOnlyAbsoluteFoldersCount(t *testing.T) {
	for _, c := range []struct{ home, xdg, config, data string }{
		{"/home/u", "/xdg", "/xdg/p", "/xdg/p"},
		{"/home/u", "", "/home/u/.config/p", "/home/u/.local/share/p"},
		{"/home/u", "relative", "/home/u/.config/p", "/home/u/.local/share/p"},
		{"relative", "", "", ""},
		{"", "", "", ""},
	} {
		t.Setenv("HOME", c.home)
		t.Setenv("XDG_CONFIG_HOME", c.xdg)
		t.Setenv("XDG_DATA_HOME", c.xdg)
		config, err := Config("p")
		data, _ := Data("p")
		if config != c.config || data != c.data || (err != nil) != (c.config == "") {
			t.Errorf("%+v: got %q, %q, %v", c, config, data, err)
		}
	}
}
