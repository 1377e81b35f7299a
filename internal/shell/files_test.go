package shell

import (
	"slices"
	"testing"
)

// takesFrom reports whether a command is fed, in any number of steps, by one of a name.
func takesFrom(c *Command, name string) bool {
	return c.Name == name || slices.ContainsFunc(c.Inputs, func(input *Command) bool { return takesFrom(input, name) })
}

func TestOnlyWhatMayNameAnUnpackedFileComesFromTheArchive(t *testing.T) {
	for text, want := range map[string]bool{
		"./a/install.sh": true, "source rc": true, "cat rc": true, "tool rc.txt": true, "tool < rc": true, `"$NAME/install.sh"`: true,
		`sh "$(ls | head -1)"`: true, `for f in *; do sh "$f"; done`: true, `sh "$(pwd)/a.sh"`: true, `echo "sh a.sh"`: true,
		"sh ~/a/a.sh": true, "dd if=rc": true,

		"source ~/.bashrc": false, `. "$HOME/.profile"`: false, "bash ../a.sh": false, "C:/a/b.exe": false, `"$PYTHON" -V`: false,
		"systemctl enable nginx": false, `eval "$(ssh-agent -s)"`: false, "source <(kubectl completion bash)": false,
		`tee -a ~/.bashrc <<< "umask 022"`: false, "curl https://example.invalid/a": false, `echo ""`: false, `echo "alias l=ls"`: false,
	} {
		commands := Parse("unzip a.zip\n"+text, nil).Commands[1:]
		if got := slices.ContainsFunc(commands, func(c *Command) bool { return c.Name != "" && takesFrom(c, "unzip") }); got != want {
			t.Errorf("%s: comes from the archive is %v", text, got)
		}
	}
}
