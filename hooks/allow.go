package hooks

import "errors"

// allowMatcher fails closed until the pattern matcher is in the tree.
func allowMatcher(patterns []string) (func(path string) bool, error) {
	if len(patterns) > 0 {
		return nil, errors.New("allow patterns are not supported yet")
	}
	return func(string) bool { return false }, nil
}
