package deeds

import (
	"bytes"
	"strings"
)

// readAddresses makes an action of each URL, mail address and host name in a stretch of prose.
// Whatever the language or the verb, sending needs an address, and so rules can start from there.
func (r *reading) readAddresses(start, end int) {
	for at := start; r.limit == ""; {
		dot := bytes.IndexByte(r.text[at:end], '.')
		if dot < 0 {
			return
		}
		dot += at
		if at = dot + 1; dot == start || at == end || !isNameByte(r.text[at]) || !isNameByte(r.text[dot-1]) {
			continue
		}
		from := max(start, dot-maxPath)
		from += bytes.LastIndexAny(r.text[from:dot], " \t\n(<[\"'`") + 1
		for at < min(end, dot+maxPath) && r.text[at] > ' ' && r.text[at] < 0x80 {
			at++
		}
		if hosts := hostsOfWord(string(r.text[from:at])); hosts != nil && r.isWanted(from, at) {
			a := r.add(from, at)
			a.prose, a.hosts = true, hosts
			r.markSeen(a, seesAddress, hosts[0])
		}
	}
}

// hostsOfWord takes a dotted name for a host only by its ending, since most such names are files or code.
func hostsOfWord(word string) []string {
	if strings.Contains(word, "://") {
		return appendURLHosts(nil, word)
	}
	if strings.Contains(word, "@") {
		return appendMailHosts(nil, word)
	}
	host, _, _ := strings.Cut(strings.ToLower(strings.TrimRight(word, "\"'`)>]*.,;:!?")), "/")
	if strings.Count(host, ".") > 1 && strings.Contains(commonEndings, " "+host[strings.LastIndexByte(host, '.')+1:]+" ") {
		return appendHost(nil, host)
	}
	return nil
}

const commonEndings = " com net org io co xyz top site online info biz cloud ru cn invalid test example "
