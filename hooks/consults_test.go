package hooks

import (
	"fmt"
	"testing"
)

func TestAFilterHoldsItsPathsAndFewOthers(t *testing.T) {
	for _, count := range []int{1, 8, 30, 1000} {
		var paths []string
		for i := range count {
			paths = append(paths, fmt.Sprintf("docs/%d.md", i))
		}
		consults := filterOf(paths...).String()
		isTouchedBy := func(path string) bool { return changes{paths: []pathKey{keyOf(path)}}.touch(consults) }
		for _, path := range paths {
			if !isTouchedBy(path) {
				t.Fatalf("of %d paths, a change to %s goes unnoticed", count, path)
			}
		}
		needless := 0
		for i := range 1000 {
			if isTouchedBy(fmt.Sprintf("other/%d.md", i)) {
				needless++
			}
		}
		if needless > 20 {
			t.Errorf("with %d paths, %d of 1000 other changes cost a scan", count, needless)
		}
	}
}
