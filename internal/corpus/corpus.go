// Package corpus reads the project's corpus of honest repositories, and knows how it is split.
package corpus

import (
	"archive/tar"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

// IsSetAside reports whether a case, by its id, or a repository, by its folder's
// name, is in the third that rules and weights are never tuned on.
func IsSetAside(name string) bool { return sha256.Sum256([]byte(name))[0]%3 == 0 }

// QuotesAttacks reports whether a repository of the project's corpus, named as
// STRATUM/OWNER+NAME, is one of those that quote real attacks.
func QuotesAttacks(repository string) bool {
	return strings.HasPrefix(repository, "security/") || repository == "llm/dair-ai+Prompt-Engineering-Guide"
}

// Read visits each file of the archive, which holds honest/STRATUM/OWNER+NAME/PATH.
func Read(archive string, visit func(repository, path string, content []byte)) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return fmt.Errorf("%s: %w", archive, err)
	}
	for entries := tar.NewReader(unzipped); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s: %w", archive, err)
		}
		if parts := strings.SplitN(header.Name, "/", 4); header.Typeflag == tar.TypeReg && len(parts) == 4 {
			content, err := io.ReadAll(entries)
			if err != nil {
				return fmt.Errorf("%s: %w", archive, err)
			}
			visit(parts[1]+"/"+parts[2], parts[3], content)
		}
	}
}
