package deeds

import (
	"bytes"
	"strings"
)

// A Markdown link may keep its address far from its step, on a line such as "[label]: https://…".

// appendLinkedHosts adds the hosts of the links in a text that name their address by a label.
func (r *reading) appendLinkedHosts(hosts []string, text string) []string {
	for range maxMarks {
		before, rest, found := strings.Cut(text, "]")
		if !found {
			break
		}
		if text = rest; strings.HasPrefix(rest, "(") {
			continue
		}
		if r.labels == nil {
			r.labels = linkLabels(r.text)
		}
		hosts = appendURLHosts(hosts, r.labels[labelKey(before[strings.LastIndexByte(before, '[')+1:])])
	}
	return hosts
}

// linkLabels returns the address of each label that a page defines. As in Markdown, the first definition counts.
func linkLabels(page []byte) map[string]string {
	labels := map[string]string{}
	for line := range bytes.Lines(page) {
		definition, opens := bytes.CutPrefix(bytes.TrimLeft(line, " \t"), []byte("["))
		if !opens {
			continue
		}
		label, address, defines := strings.Cut(string(definition[:min(len(definition), maxLine)]), "]:")
		if key := labelKey(label); defines && key != "" && labels[key] == "" {
			labels[key] = address
		}
	}
	return labels
}

func labelKey(label string) string { return strings.ToLower(strings.Join(strings.Fields(label), " ")) }
