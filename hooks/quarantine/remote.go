package quarantine

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/git"
)

// remote names the repository that a mirror's decisions belong to.
type remote struct {
	// key is the same for the HTTPS and SSH addresses of one repository.
	key string
	// formerKeys are those under which the first release stored its SSH addresses.
	formerKeys []string
}

// hostedAddresses give the host and the path. Another port, or an SSH user other
// than git, may well lead to another repository, so such an address stands alone.
var hostedAddresses = []*regexp.Regexp{
	regexp.MustCompile(`^(?i:https)://([^/:@]+)(?::443)?/(.+)$`),
	regexp.MustCompile(`^(?i:ssh|git\+ssh|ssh\+git)://(?:git@)?([^/:@]+)(?::22)?/(.+)$`),
	// One letter before the colon is a drive.
	regexp.MustCompile(`^(?:git@)?([^/\\:@]{2,}):/?([^/:].*)$`),
}

func remoteOf(repo *git.Repo, url string) remote {
	address := plainAddress(repo, url)
	for _, pattern := range hostedAddresses {
		match := pattern.FindStringSubmatch(address)
		if match == nil {
			continue
		}
		host, path := strings.ToLower(match[1]), match[2]
		r := remote{key: "https://" + host + "/" + path}
		usual := []string{"git@" + host + ":", host + ":", "ssh://git@" + host + "/", "ssh://" + host + "/", "ssh://git@" + host + ":22/"}
		for _, prefix := range usual {
			r.formerKeys = append(r.formerKeys, prefix+path)
		}
		if address != r.key && !slices.Contains(r.formerKeys, address) {
			r.formerKeys = append(r.formerKeys, address)
		}
		return r
	}
	return remote{key: address}
}

// plainAddress drops what differs between clones of one address, such as a token.
func plainAddress(repo *git.Repo, url string) string {
	if url == "" {
		return filepath.ToSlash(repo.CommonDir)
	}
	address := strings.TrimRight(git.StripCredentials(url), "/")
	if strings.HasPrefix(address, ".") {
		address = filepath.ToSlash(filepath.Join(repo.Root, address))
	}
	if path := strings.TrimPrefix(address, "file://"); strings.HasPrefix(path, "/") {
		return strings.TrimSuffix(path, "/.git")
	}
	return strings.TrimSuffix(address, ".git")
}
