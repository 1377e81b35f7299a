//go:build dev

// Release builds the release archives and their checksums. From the module's root:
//
//	go run -tags dev ./internal/dev/release -version v1.0.0
//
// The same commit and toolchain give the same bytes.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"
)

const (
	allTargets      = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"
	versionVariable = "github.com/borrowscan/borrowscan/internal/version.release"
)

var (
	programs = []string{"borrowscan", "borrow"}
	// completionNames are the file names under which each shell looks for a program's completions.
	completionNames = []struct{ shell, pattern string }{{"bash", "%s"}, {"zsh", "_%s"}, {"fish", "%s.fish"}}
	validVersion    = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z.+-]*$`)
)

func main() {
	version := flag.String("version", "", "the version to stamp (default: from git describe)")
	out := flag.String("out", "dist", "the folder to write to")
	targets := flag.String("targets", allTargets, "the systems to build for")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := release(*version, *out, strings.Split(*targets, ",")); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(2)
	}
}

func release(version, out string, targets []string) error {
	version, modified, err := describe(version)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "borrowscan-release")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b := builder{version, scratch}
	common, err := b.commonFiles()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var checksums []byte
	for _, target := range targets {
		name, content, err := b.archive(target, common, modified)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), content, 0o644); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(content), name)
		fmt.Println(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "checksums.txt"), checksums, 0o644)
}

// describe completes the version from git, and returns the commit's time for the archives' files.
func describe(version string) (string, time.Time, error) {
	if version == "" {
		described, err := output(nil, "git", "describe", "--tags", "--always", "--dirty")
		if err != nil {
			return "", time.Time{}, err
		}
		version = strings.TrimSpace(string(described))
	}
	if !validVersion.MatchString(version) {
		return "", time.Time{}, fmt.Errorf("%q is not a version such as v1.0.0", version)
	}
	committed, err := output(nil, "git", "log", "-1", "--no-show-signature", "--format=%ct")
	if err != nil {
		return "", time.Time{}, err
	}
	seconds, err := strconv.ParseInt(strings.TrimSpace(string(committed)), 10, 64)
	return version, time.Unix(seconds, 0).UTC(), err
}

type builder struct{ version, scratch string }

func (b builder) archive(target string, common []file, modified time.Time) (name string, content []byte, err error) {
	system, architecture, ok := strings.Cut(target, "/")
	if !ok {
		return "", nil, errors.New("a target is SYSTEM/ARCHITECTURE")
	}
	var files []file
	for _, program := range programs {
		path, err := b.compile(program, system, architecture)
		if err != nil {
			return "", nil, err
		}
		binary, err := os.ReadFile(path)
		if err != nil {
			return "", nil, err
		}
		files = append(files, file{filepath.Base(path), binary, 0o755})
	}
	folder := fmt.Sprintf("borrowscan_%s_%s_%s", b.version, system, architecture)
	pack, extension := packTar, ".tar.gz"
	if system == "windows" {
		pack, extension = packZip, ".zip"
	}
	content, err = pack(folder, append(files, common...), modified)
	return folder + extension, content, err
}

func (b builder) compile(program, system, architecture string) (path string, err error) {
	path = filepath.Join(b.scratch, system+"_"+architecture, program)
	if system == "windows" {
		path += ".exe"
	}
	_, err = output([]string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + architecture},
		"go", "build", "-trimpath", "-ldflags", "-s -w -X "+versionVariable+"="+b.version, "-o", path, "./cmd/"+program)
	return path, err
}

// commonFiles returns what every archive holds: completions, the licence and the manual.
func (b builder) commonFiles() ([]file, error) {
	var files []file
	for _, program := range programs {
		path, err := b.compile(program, runtime.GOOS, runtime.GOARCH)
		if err != nil {
			return nil, err
		}
		for _, name := range completionNames {
			script, err := output(nil, path, "completion", name.shell)
			if err != nil {
				return nil, err
			}
			files = append(files, file{"completions/" + name.shell + "/" + fmt.Sprintf(name.pattern, program), script, 0o644})
		}
	}
	pages, err := output(nil, "git", "ls-files", "-z", "LICENSE", "README.md", "SECURITY.md", "docs")
	if err != nil {
		return nil, err
	}
	for name := range strings.SplitSeq(strings.TrimSuffix(string(pages), "\x00"), "\x00") {
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, content, 0o644})
	}
	return files, nil
}

type file struct {
	name    string
	content []byte
	mode    fs.FileMode
}

func output(env []string, program string, args ...string) ([]byte, error) {
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", filepath.Base(program), args[0], err)
	}
	return out, nil
}
