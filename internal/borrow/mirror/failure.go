package mirror

import "github.com/borrowscan/borrowscan/internal/borrow/config"

// RecordFailure notes in state.json that the sync of remotes failed after they
// were fetched and gated, as when they could not be indexed. An earlier cause stands.
func (f *Folder) RecordFailure(remotes []config.Remote, failure error) error {
	s, _, err := loadState(f.path)
	if err != nil {
		return err
	}
	for _, remote := range remotes {
		if s.entry(remote.Tag).Error == "" {
			s.edit(remote, func(entry *Entry) { entry.Error = failure.Error() })
		}
	}
	return s.save()
}
