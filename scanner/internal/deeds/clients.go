package deeds

import (
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/shell"
)

// No list could hold every library and program that talks to another machine, but each must be told which.

// noteClientCall takes a call for a request if it is given an address, or is a method of an object that was. It returns the peers of its result.
func (r *codeReader) noteClientCall(a *action, c *callee, receiver value, arguments []value) (peers []string) {
	if a.answers || c.prints {
		return nil
	}
	if len(arguments) > 0 && strings.HasPrefix(arguments[0].text, "http") {
		peers = arguments[0].hosts
	} else if peers = r.peersAmong(arguments); peers == nil {
		peers = receiver.peers
	}
	if len(arguments) > 0 {
		r.noteGivenAddress(a, peers)
	}
	if c.joins || c.unwraps || c.selects || c.ignores || c.spawns {
		return nil
	}
	if object, known := r.names[receiver.word]; known && (strings.HasPrefix(c.last, "connect") || c.last == "setopt") {
		object.peers = peers
		r.names[receiver.word] = object
	}
	return peers
}

// peersAmong returns the host of the first argument that is nothing but an address or a host's name, or is a pair or options that start with one.
func (r *codeReader) peersAmong(arguments []value) []string {
	for i, argument := range arguments {
		if argument.peers != nil && argument.label == "" && len(arguments) == 1 {
			// One object is wrapped in another.
			return argument.peers
		}
		if len(argument.items) > 0 && (argument.items[0].label == "" && len(argument.items) == 2 || isHostLabel(argument.items[0].label)) {
			argument = argument.items[0]
		}
		// A bare name further on is more often something to compare with.
		isCalledHost := isHostLabel(argument.label)
		if i > 0 && !isCalledHost && !strings.HasPrefix(argument.text, "http") {
			continue
		}
		if hosts := r.hostOfArgument(argument.text, isCalledHost); hosts != nil {
			return hosts
		}
	}
	return nil
}

// hostsGivenTo returns the hosts among the arguments of a program that is no known client.
func (r *commandReader) hostsGivenTo(a *action, c *shell.Command) []string {
	if len(a.hosts) > 0 {
		return a.hosts
	}
	for _, word := range c.Args {
		if hosts := r.hostOfArgument(strings.TrimPrefix(word.Text, "//"), false); hosts != nil && !slices.Contains(c.Writes, word) {
			return hosts
		}
	}
	return nil
}

// packageHosts returns the hosts that lead the names of modules and images, as in "registry.example/team/tool:1".
// A URL among the arguments is for the program that is started.
func packageHosts(c *shell.Command) (hosts []string) {
	for _, word := range c.Operands {
		first, _, hasPath := strings.Cut(word.Text, "/")
		host, port, hasPort := strings.Cut(first, ":")
		if hasPath && looksLikeHost(host) && host[0] != '.' && (!hasPort || port != "") {
			hosts = appendHost(hosts, strings.ToLower(host))
		}
	}
	return hosts
}

func (r *reading) hostOfArgument(text string, isCalledHost bool) []string {
	switch {
	case len(text) > maxPath || !strings.Contains(text, ".") || strings.ContainsAny(text, " $@=*"):
		return nil
	case isCalledHost:
		return r.hostsOfWord(text, placeWords[0])
	}
	return r.hostsOfWord(text, "")
}
