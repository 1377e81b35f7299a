package shell

import (
	"path"
	"slices"
	"strings"
)

// These follow data from the command that writes a file to those that name it.

// emit lists c, and connects it to the commands and files that feed it.
func (w *walker) emit(c *Command) *Command {
	c.Inputs = append(c.Inputs, c.stdin, c.Program.From)
	outputs := c.downloadTargets()
	for i, word := range slices.Concat(c.Args, c.Reads) {
		c.Inputs = append(c.Inputs, word.From)
		if len(w.files) == 0 {
			continue
		}
		// Each target accounts for one naming of its file, so one that is also uploaded stays an input.
		if outputs[word.Text] > 0 {
			outputs[word.Text]--
			continue
		}
		if i >= len(c.Args) || c.mayNameFile(word.Text) || w.hasWritten(word.Text) {
			c.Inputs = append(c.Inputs, w.writerOf(word))
		}
		if file := FileIn(word.Text); file != word.Text && (w.hasWritten(file) || c.output == nil && (c.mayNameFile(file) || strings.Contains(word.Text, "@"))) {
			c.Inputs = append(c.Inputs, w.writerOf(Word{Text: file, From: word.From}))
		}
	}
	c.Evaluates = present(c.Evaluates)
	c.Inputs = present(append(c.Inputs, c.Evaluates...))
	w.add(c)
	for _, file := range c.Writes {
		if key := w.fileKey(file.Text); !strings.HasPrefix(key, "/dev/") && key != "." {
			w.files[byOrigin(key, file)] = c
		}
	}
	return c
}

func (w *walker) hasWritten(file string) bool {
	return file != "" && len(file) <= maxBraced && w.files[w.fileKey(file)] != nil
}

var downloaders = names(strings.Fields("curl wget iwr irm invoke-webrequest invoke-restmethod"))

// downloadTargets counts the files that a download is saved in. What they held before is not sent.
func (c *Command) downloadTargets() map[string]int {
	if len(c.Targets) == 0 || !downloaders.has(c.Name) {
		return nil
	}
	targets := map[string]int{}
	for _, file := range c.Targets {
		targets[file.Text]++
	}
	return targets
}

// fileReaders take a plain word for a file, where most programs take it for a subcommand or a name.
var fileReaders = names(strings.Fields(`cat tac head tail sed awk cut grep sort rev strings dd jq paste get-content gc type
	base64 xxd openssl gpg zcat gunzip gzip xz bzip2 tar zip 7z cp mv ln install rsync scp crontab`))

// mayNameFile is false for an argument that is hardly a file. Once an archive is unpacked here, any word would pass for one of its files.
func (c *Command) mayNameFile(arg string) bool {
	if c.output != nil {
		return mayPrintPath(arg)
	}
	if arg == "" || arg[0] == '-' || strings.Contains(arg, "://") {
		return false
	}
	return NamesFile(arg) || strings.ContainsAny(arg, "$*") || arg[0] == '.' || fileReaders.has(c.Name)
}

// mayPrintPath is true for a path, and for a command that runs a file of this folder.
func mayPrintPath(printed string) bool {
	for i, word := range strings.Fields(printed[:min(len(printed), maxBraced)]) {
		isHere := slices.ContainsFunc([]string{"./", "$PWD/", "${PWD}/", Unknown + "/"}, func(folder string) bool { return strings.HasPrefix(word, folder) })
		// The second word is what an interpreter runs.
		isRun := i == 0 && (NamesFile(word) || word[0] == '$') || i == 1 && NamesFile(word) && !strings.ContainsAny(word[:1], `~$/"'`)
		if isHere || isRun && !strings.Contains(word, "=") {
			return true
		}
	}
	return false
}

// NamesFile reports whether a word in a program's place is a file's name. One such as ".env" on a line of its own is an entry of a list.
func NamesFile(program string) bool {
	return strings.Contains(program, "/") || strings.LastIndexByte(program, '.') > 0
}

// FileIn returns the file in an argument such as "@file", "name=@file" or "--flag=file".
func FileIn(arg string) string {
	if strings.Contains(arg, "://") {
		return strings.TrimPrefix(arg, "file://")
	}
	return arg[strings.LastIndexAny(arg, "@=<")+1:]
}

func (w *walker) fileKey(file string) string {
	if file == "" || strings.ContainsAny(file[:1], "/~$") || strings.HasPrefix(file[1:], ":/") {
		return path.Clean(file)
	}
	w.spend(len(w.dir.Text))
	return path.Join(w.dir.Text, file)
}

// byOrigin tells apart the files whose whole name is some command's output, which all have the same text.
func byOrigin(key string, file Word) string {
	if key != Unknown || file.From == nil {
		return key
	}
	// A branch or a list of commands hands the output on through ones that have no name.
	return key + file.From.traceBack(func(name string) bool { return name != "" }).Name
}

// traceBack follows last inputs up to a command of a wanted name, or else as far as it can.
func (c *Command) traceBack(isWanted func(name string) bool) *Command {
	for range maxDepth {
		if isWanted(c.Name) || len(c.Inputs) == 0 {
			break
		}
		c = c.Inputs[len(c.Inputs)-1]
	}
	return c
}

var folderListers = names(strings.Fields("ls find dir get-childitem gci pwd basename realpath readlink echo printf tar unzip"))

// mayListFiles is true if a command's output may be the name of the working folder or of a file in it.
func mayListFiles(c *Command) bool {
	return c != nil && folderListers.has(c.traceBack(folderListers.has).Name)
}

// writerOf returns the command that last wrote a file, or unpacked into a folder above it.
func (w *walker) writerOf(file Word) *Command {
	if len(w.files) == 0 || len(file.Text) > maxBraced {
		return nil
	}
	key := w.fileKey(file.Text)
	if !strings.Contains(file.Text, Unknown) {
		file.From = w.dir.From
	}
	// A name that the caller gives, or that some program prints, is not one of the files that were unpacked here.
	isForeign := key[0] == '$' && !strings.Contains(key, "/") && (key != Unknown || !mayListFiles(file.From))
	// A terminal starts in the home folder, so an archive may have been unpacked there, but hardly over its settings.
	isSetting := strings.Contains(key, "/.")
	for range 4 {
		if writer := w.files[byOrigin(key, file)]; writer != nil {
			return writer
		}
		isHome := key == "~" || key == "$HOME" || key == "${HOME}"
		if isForeign || isHome && isSetting || key == ".." || strings.HasSuffix(key, ":") {
			break
		}
		key = path.Dir(key)
	}
	return nil
}
