//go:build unix && !linux

package tree

func (h handle) open(name string, flags int) (int, error) { return h.openByComponent(name, flags) }
