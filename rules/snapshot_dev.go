//go:build dev

package rules

// Snapshot returns what snapshot.bin should hold. Only its generator is built with it.
func Snapshot() ([]byte, error) { return makeSnapshot(builtin) }
