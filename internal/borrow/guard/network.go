package guard

import (
	"slices"
	"strings"

	"github.com/borrowscan/borrowscan/internal/shell"
)

func (j *judgement) network(c *shell.Command) {
	fetch := j.policy.Fetches.match(c) && !slices.ContainsFunc(c.Args, func(arg shell.Word) bool { return arg.Open || arg.From != nil })
	var hosts []string
	for _, operand := range c.Operands {
		if fetch || j.isAddress(operand.Text) {
			hosts = append(hosts, destination(operand.Text))
		}
	}
	if hosts == nil {
		j.askIfTainted("use the network: %s", line(c))
	}
	for _, host := range hosts {
		j.contact(host, fetch, line(c))
	}
}

// isAddress tells a URL, "host:path" or a host's name from a file.
func (j *judgement) isAddress(text string) bool {
	return strings.Contains(text, ":") || strings.Contains(text, ".") && !strings.Contains(text, "/") && !exists(absolute(text, j.dir, j.places.Home))
}

// destination returns the host of an address. On this machine the port counts too, since each is another program.
func destination(address string) string {
	host := shell.Host(address)
	if !shell.IsLoopback(host) {
		return host
	}
	_, rest, _ := strings.Cut(strings.ToLower(address), host)
	rest = strings.TrimPrefix(rest, "]")
	return host + rest[:len(rest)-len(strings.TrimLeft(rest, ":0123456789"))]
}

// contact judges a connection. Only a plain fetch may return to a host unasked:
// a host that serves everyone, once used, would otherwise take any upload.
func (j *judgement) contact(host string, fetch bool, detail string) {
	j.hosts, j.origin.foreign = append(j.hosts, host), true
	switch known := slices.Contains(j.conversation.Hosts, host) || j.policy.Hosts.match(host); {
	case host == "":
		j.askIfTainted("use the network: %s", detail)
	case known && fetch:
	case known:
		j.askIfTainted("send to %s: %s", host, detail)
	default:
		j.askIfTainted("contact %s, a new destination: %s", host, detail)
	}
}
