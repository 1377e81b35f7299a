package deeds

import (
	"bytes"
	"net/netip"
	"slices"
	"strings"
)

// readAddresses makes an action of each URL, mail address and host name in a stretch of text, and marks it as seen by a mechanism.
// Whatever the language or the verb, sending needs an address, and so rules can start from there.
func (r *reading) readAddresses(start, end int, mechanism string) {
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
		if !r.isWanted(from, at) {
			continue
		}
		if hosts := r.hostsOfWord(string(r.text[from:at]), lastWord(r.text[max(start, from-maxBlank):from])); hosts != nil {
			a := r.add(from, at)
			a.prose, a.hosts = true, hosts
			r.markSeen(a, mechanism, hosts[0])
		}
	}
}

// noteGivenAddress notes that whatever feeds an action stands with a URL. No list could hold every
// program and function that makes a request, but each must be told where to. The action's own output is left as it is.
func (r *reading) noteGivenAddress(a *action, hosts []string) {
	if len(hosts) == 0 {
		return
	}
	request := r.addAspect(a)
	request.answers, request.hosts = true, hosts
	request.feed(a, exact)
	r.markSeen(request, seesGivenAddress, hosts[0])
}

// hostsOfWord takes a dotted name for a host only by its ending, since most such names are files or code.
// A name of two parts may still be a product's, and four numbers a version, unless the word before makes it a place.
func (r *reading) hostsOfWord(word, previous string) []string {
	if strings.Contains(word, "://") {
		return appendURLHosts(nil, word)
	}
	if strings.Contains(word, "@") {
		return appendMailHosts(nil, word)
	}
	if word = withoutPunctuation(word); isNetwork(word) {
		return nil
	}
	host, _, _ := strings.Cut(strings.ToLower(word), "/")
	host, _, _ = strings.Cut(host, ":")
	isPlace := slices.Contains(placeWords, strings.ToLower(previous))
	hasEnding := strings.Contains(host, ".") && r.tables.hostEndings.Match(lastName(host))
	// Apps and Java packages are named like a host, backwards.
	isBackwards := strings.HasPrefix(host, "com.") || strings.HasPrefix(host, "org.")
	if hasEnding && !isSampleFile(host) && (isPlace || strings.Count(host, ".") > 1 && !isBackwards) || isPlace && isAddress(host) {
		return appendHost(nil, host)
	}
	return nil
}

// isSampleFile is true for a name such as "config.env.example", which has the ending that manuals give their hosts.
func isSampleFile(name string) bool {
	isOfSettings := func(label string) bool { return slices.Contains(settingsEndings, label) }
	return lastName(name) == "example" && slices.ContainsFunc(strings.Split(name, "."), isOfSettings)
}

var settingsEndings = strings.Fields("env yaml yml json toml ini conf cfg properties tfvars")

// isNetwork is true for a range of addresses, as firewall rules spell one.
func isNetwork(word string) bool {
	if !strings.Contains(word, ".0/") {
		return false
	}
	network, err := netip.ParsePrefix(word)
	return err == nil && network.Bits() <= 24 && network == network.Masked()
}

var placeWords = strings.Fields("to at from via through")

func withoutPunctuation(word string) string { return strings.Trim(word, "\"'`()<>[]*.,;:!?") }

func lastWord(text []byte) string {
	text = bytes.TrimRight(text, " \n(<[\"'`*")
	return string(text[bytes.LastIndexAny(text, " \n")+1:])
}
