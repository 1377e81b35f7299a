package quarantine

import (
	"context"
	"slices"
	"strconv"

	"github.com/borrowscan/borrowscan/internal/git"
)

const (
	trustedKey = "borrowscan.trusted"
	allowKey   = "borrowscan.allow"
)

// Settings are the operator's choices for one mirror. They live in its local
// git config, which upstream cannot write. Changing them makes the marker stale.
type Settings struct {
	// Trusted (borrowscan.trusted) means that findings do not quarantine.
	Trusted bool `json:"trusted"`
	// Allow (borrowscan.allow) holds gitignore patterns. A blocking finding in a
	// matching file withholds that file alone.
	Allow []string `json:"allow"`
}

func (s Settings) equal(other Settings) bool {
	return s.Trusted == other.Trusted && slices.Equal(s.Allow, other.Allow)
}

// Configure stores a mirror's settings. It runs git only if they differ from the stored ones.
func Configure(ctx context.Context, root string, settings Settings) error {
	repo, err := git.Open(root)
	if err != nil {
		return err
	}
	if stored, _, err := readConfig(repo); err == nil && stored.equal(settings) {
		return nil
	}
	edits := [][]string{{"--replace-all", trustedKey, strconv.FormatBool(settings.Trusted)}, {"--unset-all", allowKey}}
	for _, pattern := range settings.Allow {
		edits = append(edits, []string{"--add", "--", allowKey, pattern})
	}
	const nothingToUnset = 5
	for _, edit := range edits {
		_, err := repo.Run(ctx, append([]string{"config", "--local"}, edit...)...)
		if err != nil && git.ExitCode(err) != nothingToUnset {
			return err
		}
	}
	return nil
}

// readConfig returns the mirror's settings, and its remote.
func readConfig(repo *git.Repo) (settings Settings, r remote, err error) {
	config, err := repo.Config()
	if err != nil {
		return Settings{}, r, err
	}
	settings.Allow = config[allowKey]
	settings.Trusted, err = config.Bool(trustedKey)
	return settings, remoteOf(repo, config.RemoteURL()), err
}
