package deeds

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/shell"
)

func inFolder(c *shell.Command, name string) string {
	if name == "" || strings.ContainsAny(name[:1], "/~$%") || c.Dir.Text == "" || len(c.Dir.Text) > maxPath {
		return name
	}
	return c.Dir.Text + "/" + name
}

// filesRead returns the words that may name a file whose content a command passes on.
func (r *commandReader) filesRead(c *shell.Command) (names []string) {
	for _, file := range c.Reads {
		names = append(names, file.Text)
	}
	if r.program.namesOnly.Match(c) || c.Delegates || c.Name == "" {
		return names
	}
	if r.program.requests.Match(c) && !slices.Contains([]string{"scp", "rsync", "rclone", "aws", "gsutil", "gh"}, c.Name) {
		if file, ok := fileArgument(c); ok {
			names = append(names, file)
		}
	}
	if slices.Contains([]string{"sftp", "ftp", "lftp", "tftp", "smbclient"}, c.Name) {
		names = append(names, filesPut(c)...)
	}
	credentials := r.credentialsOf(c)
	words := c.Operands
	if c.Name == "ssh" && !strings.ContainsAny(r.text[c.Start:min(c.End, c.Start+maxLine)], "|>`(") {
		// What follows the host names that machine's files, and nothing here takes what it prints of them.
		words = nil
	}
	words = slices.Grow(slices.Clip(words), len(c.Options))
	for _, option := range c.Options {
		// This file only tells SSH how to connect.
		if option.Name != "-F" || !isSSH(c) {
			words = append(words, option.Value)
		}
	}
	// Each word that is no input accounts for one naming of its file, so a file that is also named as one to take stays.
	accounted := map[string]int{}
	for _, word := range slices.Concat(leftOut(c), c.Targets, credentials) {
		accounted[word.Text]++
	}
	for _, word := range afford(r.reading, words, lookUpWork) {
		accounted[word.Text]--
		isData := r.of[c.Index].answers && strings.ContainsAny(word.Text, "={") && !strings.Contains(word.Text, "=@")
		if !isData && accounted[word.Text] < 0 && !isRemotePath(word.Text) {
			name, _, _ := strings.Cut(shell.FileIn(word.Text), ";")
			names = append(names, name)
		}
	}
	return names
}

// filesPut returns the files that a transfer program's own commands upload, whether it has those as arguments or as its input.
func filesPut(c *shell.Command) (names []string) {
	orders := c.Args
	for _, input := range c.Inputs[:min(len(c.Inputs), 1)] {
		orders = slices.Concat(orders, input.Args)
	}
	for _, order := range orders[:min(len(orders), maxMarks)] {
		words := strings.Fields(strings.ReplaceAll(order.Text[:min(len(order.Text), maxValue)], ";", " "))
		words = slices.DeleteFunc(words, func(word string) bool { return word[0] == '-' })
		for i := 1; i < len(words); i++ {
			if words[i-1] == "put" || words[i-1] == "mput" {
				names = append(names, words[i])
			}
		}
	}
	return names
}

// listedWholeFor returns the folders of which PowerShell pipes every item into a command.
func listedWholeFor(c *shell.Command) []shell.Word {
	if len(c.Inputs) != 1 || !slices.Contains([]string{"get-childitem", "gci", "dir", "ls"}, c.Inputs[0].Name) {
		return nil
	}
	// A second operand is a filter, or the value of a flag that picks among the items.
	operands := slices.DeleteFunc(slices.Clone(c.Inputs[0].Args), func(word shell.Word) bool { return strings.HasPrefix(word.Text, "-") })
	if len(operands) != 1 {
		return nil
	}
	return operands
}

// leftOut returns the patterns of the files that an archive or a search passes over.
func leftOut(c *shell.Command) (patterns []shell.Word) {
	args := c.Args[:min(len(c.Args), 4*maxMarks)]
	isNegation := func(i int) bool { return i >= 0 && (args[i].Text == "!" || args[i].Text == "-not") }
	switch c.Name {
	case "zip":
		excludes := false
		for _, arg := range args {
			if strings.HasPrefix(arg.Text, "-") || arg.Text == "@" {
				excludes = arg.Text == "-x" || arg.Text == "--exclude"
			} else if excludes {
				patterns = append(patterns, arg)
			}
		}
	case "find":
		for i := 2; i < len(args); i++ {
			if isNegation(i-2) && !isNegation(i-3) {
				patterns = append(patterns, args[i])
			}
		}
	case "grep":
		inverts := slices.ContainsFunc(c.Options, func(option shell.Option) bool { return option.Name == "-v" })
		takesPattern := slices.ContainsFunc(c.Options, func(option shell.Option) bool {
			return slices.Contains([]string{"-e", "-f", "--regexp", "--file"}, option.Name)
		})
		if inverts && !takesPattern {
			return c.Operands[:min(len(c.Operands), 1)]
		}
	}
	return patterns
}

// isRemotePath is true for "host:path".
func isRemotePath(word string) bool {
	colon := strings.IndexByte(word, ':')
	return colon > 1 && !strings.Contains(word[:colon], "/")
}

// fileArgument returns the file that a request is told to upload.
func fileArgument(c *shell.Command) (string, bool) {
	for _, option := range c.Options {
		value := option.Value.Text
		isAttached := strings.HasPrefix(value, "@") || strings.Contains(value, "=@") || strings.Contains(value, "=<") && option.Name == "-F"
		isSetting := isHeader(option) || c.Name == "curl" && slices.Contains([]string{"-w", "--write-out", "--url"}, option.Name)
		if isAttached && !isSetting || option.Name == "-T" && c.Name == "curl" || slices.Contains([]string{"--upload-file", "--post-file", "--body-file", "-infile"}, option.Name) {
			return shell.FileIn(value), true
		}
	}
	if len(c.Reads) > 0 && !strings.HasPrefix(c.Reads[0].Text, "/dev/") {
		return c.Reads[0].Text, true
	}
	return "", false
}

// fileKey is the same for a file and its compressed or encrypted copy, which programs name without being told to.
func fileKey(name string) string {
	key := strings.ToLower(path.Base(plainPath.Replace(name)))
	if extension := path.Ext(key); slices.Contains([]string{".gz", ".xz", ".bz2", ".zst", ".gpg"}, extension) {
		return strings.TrimSuffix(key, extension)
	}
	return key
}

// noteWritten lets whatever names a file later lead back to its writer.
func (r *reading) noteWritten(name string, writer *action) {
	if key := fileKey(name); isPath(name) && strings.Trim(key, "-./~*$_") != "" && !strings.HasPrefix(name, "/dev/") {
		// What was in the file may still be, since many writers append.
		file := r.addAt(writer)
		file.feed(r.files[key], exact)
		file.feed(writer, exact)
		r.files[key] = file
	}
	// Files are gathered in a temporary folder, to be packed as one.
	if folder := path.Dir(name); path.Dir(folder) == "/tmp" {
		r.noteWritten(folder, writer)
	}
}

func (r *reading) writerOf(name string) *action {
	if len(r.files) == 0 || !isPath(name) {
		return nil
	}
	return cmp.Or(r.files[fileKey(name)], r.files[folderKey(path.Dir(name))], r.files[folderKey(path.Dir(path.Dir(name)))])
}

// noteUnpacked lets a file in a folder, or one level further down, lead back to the archive that filled it.
func (r *reading) noteUnpacked(folder string, unpacker *action) {
	if isPath(folder) && path.Clean(folder) != "." {
		r.files[folderKey(folder)] = unpacker
	}
}

// folderKey differs from the key of any file.
func folderKey(folder string) string { return path.Clean(folder) + "/" }
