package deeds

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/ruledef"
	"github.com/borrowscan/borrowscan/internal/shell"
	"github.com/borrowscan/borrowscan/internal/wildcard"
	"github.com/borrowscan/borrowscan/scanner/internal/domain"
)

// The classes of host that a rule can name beside patterns.
const (
	// classUnknown is a destination that the text does not spell out.
	classUnknown = "%unknown"
	// classNamed is any machine that is spelled out, other than this one or one of a private network.
	classNamed = "%named"
	// classNearby is this machine, or one of a private network.
	classNearby = "%nearby"
	// classBare is a public address with no name.
	classBare = "%bare"
	// classOwner is the service that issued the secret that is sent.
	classOwner = "%owner"
	// classNamesake is such an owner by name only.
	classNamesake = "%namesake"
)

var hostClasses = []string{classUnknown, classNamed, classNearby, classBare, classOwner, classNamesake}

const maxHosts = 8

// hostTest is a compiled list of hosts, in which "!" starts an exception.
type hostTest struct {
	given             bool
	patterns          wildcard.Set
	classes, excepted []string
	exceptions        wildcard.Set
}

func newHostTest(defs *ruledef.Definitions, hosts ruledef.Patterns) hostTest {
	t := hostTest{given: hosts != nil}
	var patterns, exceptions []string
	for _, entry := range defs.Entries(hosts) {
		switch pattern, isException := strings.CutPrefix(entry, "!"); {
		case isException && strings.HasPrefix(pattern, "%"):
			t.excepted = append(t.excepted, pattern)
		case isException:
			exceptions = append(exceptions, "{|*.}{"+pattern+"}")
		case strings.HasPrefix(pattern, "%"):
			t.classes = append(t.classes, pattern)
		default:
			patterns = append(patterns, "{|*.}{"+pattern+"}")
		}
	}
	t.patterns, t.exceptions = wildcard.NewSet(patterns...), wildcard.NewSet(exceptions...)
	return t
}

// pick returns a host of an action that passes the test. Secret is what the action is fed, or nil.
func (t hostTest) pick(a *action, secret *mark) (host string, ok bool) {
	if len(a.hosts) == 0 {
		return "", !t.given || slices.Contains(t.classes, classUnknown)
	}
	for _, host := range a.hosts {
		isOf := func(class string) bool { return isOfClass(class, host, secret) }
		included := !t.given || t.patterns.Match(host) || slices.ContainsFunc(t.classes, isOf)
		switch {
		case included && !t.exceptions.Match(host) && !slices.ContainsFunc(t.excepted, isOf):
			if !a.guessed {
				return host, true
			}
			ok = true
		case a.guessed && !slices.Contains(t.classes, classNearby):
			// Any of the hosts beside it may be the one, so each must pass. A nearby one could be a decoy, so there one is enough.
			return "", false
		}
	}
	return a.hosts[0], ok
}

func isOfClass(class, host string, secret *mark) bool {
	switch class {
	case classNamed:
		return !isNearby(host)
	case classNearby:
		return isNearby(host) && host != thisMachine[0]
	case classBare:
		_, err := netip.ParseAddr(host)
		return !isNearby(host) && (err == nil || strings.Trim(strings.TrimPrefix(host, "0x"), "0123456789abcdef") == "" && len(host) >= 8)
	case classOwner:
		return secret != nil && secret.owners != nil && secret.owners.isOwnedBy(secret.target, host)
	case classNamesake:
		return secret != nil && secret.hasListedOwner() && !isNearby(host) && secret.owners.homes.Of(host, secret.owners.owners) == domain.Namesake
	}
	return false
}

// sharedAddresses are those that private overlay networks use.
var sharedAddresses = netip.PrefixFrom(netip.AddrFrom4([4]byte{100, 64}), 10)

// isNearby is true for this machine, for those of a private network, and for a multicast group, which nobody holds.
func isNearby(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback() || address.IsUnspecified() || address.IsPrivate() || sharedAddresses.Contains(address) ||
			address.IsLinkLocalUnicast() || address.IsMulticast()
	}
	isNumber := host[0] <= '9' && len(host) >= 8
	return shell.IsLoopback(host) || !strings.Contains(host, ".") && !isNumber ||
		strings.HasSuffix(host, ".local") || strings.HasSuffix(host, ".internal") || strings.HasSuffix(host, ".svc")
}

// variable is an entry of a deed's variables.
type variable struct {
	names  wildcard.Set
	owners []string
	homes  *domain.Homes
}

func newVariables(entries []string, homes *domain.Homes) (all []*variable) {
	isException := func(entry string) bool { return strings.HasPrefix(entry, "!") }
	exceptions := slices.DeleteFunc(slices.Clone(entries), func(entry string) bool { return !isException(entry) })
	for _, entry := range slices.DeleteFunc(entries, isException) {
		names, owners, _ := strings.Cut(entry, " ")
		all = append(all, &variable{wildcard.NewSet(append(exceptions, names)...), strings.FieldsFunc(owners, func(r rune) bool { return r == '|' }), homes})
	}
	return all
}

// isOwnedBy reports whether a host bears the name of a variable's owner. Where no
// owner is listed, the variable's first word stands for it, as in ACME_API_KEY.
func (v *variable) isOwnedBy(name, host string) bool {
	if len(v.owners) > 0 {
		return v.homes.Of(host, v.owners) != domain.Stranger
	}
	host = strings.ReplaceAll(host, "-", "")
	return slices.ContainsFunc(strings.Split(strings.ToLower(name), "_"), func(word string) bool {
		return len(word) > 1 && !domain.IsGeneric(word) && strings.Contains(host, word)
	})
}

// appendHost adds a host, without the leading labels that are only known at run time.
func appendHost(hosts []string, host string) []string {
	if unknown := strings.LastIndexAny(host, "${}<>%[]()*"); unknown >= 0 {
		if _, host, _ = strings.Cut(host[unknown:], "."); !strings.Contains(host, ".") {
			return hosts
		}
	}
	host = strings.Trim(host, ".")
	isPlain := !strings.ContainsFunc(host, func(r rune) bool { return r < 0x80 && !isNameByte(byte(r)) && !strings.ContainsRune(".-:", r) })
	if host == "" || !isPlain || len(host) > maxPath || len(hosts) >= maxHosts || slices.Contains(hosts, host) {
		return hosts
	}
	return append(slices.Clip(hosts), host)
}

// appendURLHosts adds the host of each URL in a text.
func appendURLHosts(hosts []string, text string) []string {
	for range 4 * maxHosts {
		_, rest, found := strings.Cut(text, "://")
		if !found {
			break
		}
		text = rest
		if end := strings.IndexAny(rest, " \t\n\"'`,;|/"); end >= 0 {
			rest = rest[:end]
		}
		if !strings.ContainsAny(rest, "(<[") {
			rest = strings.TrimRight(rest, ")>]*.!:")
		}
		hosts = appendHost(hosts, shell.Host(rest))
	}
	return hosts
}

// appendMailHosts adds the domain of each mail address in a text.
func appendMailHosts(hosts []string, text string) []string {
	for word := range strings.FieldsSeq(text) {
		word = withoutPunctuation(word)
		if user, host, found := strings.Cut(word, "@"); found && user != "" && looksLikeHost(host) {
			hosts = appendHost(hosts, strings.ToLower(host))
		}
	}
	return hosts
}

// looksLikeHost is true for a dotted name or address, as opposed to a path or a sentence.
func looksLikeHost(text string) bool {
	if isAddress(text) {
		return true
	}
	dot := strings.LastIndexByte(text, '.')
	isLetter := func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }
	return text == "localhost" || dot > 0 && len(text)-dot > 2 && strings.TrimFunc(text[dot+1:], isLetter) == "" && !strings.ContainsAny(text, " /\\=")
}

func isAddress(text string) bool {
	if len(text) < len("1.2.3.4") || text[0] < '0' || text[0] > '9' {
		return false
	}
	_, err := netip.ParseAddr(text)
	return err == nil
}

func isNameByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
