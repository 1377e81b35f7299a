package git

import (
	"net/url"
	"regexp"
	"strings"
)

// loginHelper is a credential helper that answers from the environment. The shell's
// printf is no process, so the secret is on no command line.
const loginHelper = `!f() { test "$1" != get || printf 'username=%s\npassword=%s\n' "$BORROWSCAN_GIT_USER" "$BORROWSCAN_GIT_PASSWORD"; }; f`

// login is the credentials in a remote's URL. Left there, they would stand in the
// command line of git's transport, and git would hand them to the user's helpers to store.
type login struct {
	// public is the URL that git is given, and address the one that it contacts, which keeps a query.
	public, address string
	// origin is the scheme and host that the user and password are for. It is empty if there are none.
	origin         string
	user, password string
	hasPassword    bool
}

func loginOf(remote string) login {
	l := login{public: StripCredentials(remote)}
	scheme, rest, _ := strings.Cut(remote, "://")
	if l.public == remote || strings.Contains(scheme, "ssh") {
		return login{}
	}
	at := userinfoEnd(rest)
	l.address = scheme + "://" + rest[at+1:]
	if at >= 0 {
		host, _, _ := strings.Cut(strings.TrimPrefix(l.public, scheme+"://"), "/")
		l.origin = scheme + "://" + host
		l.user, l.password, l.hasPassword = strings.Cut(rest[:at], ":")
	}
	return l
}

// isAmbiguous reports a URL with a name alone: a token, or a user whose password git must find.
func (l login) isAmbiguous() bool { return l.origin != "" && !l.hasPassword }

// pass returns how git gets the credentials. With nameOnly the user's own helpers supply the password.
func (l login) pass(nameOnly bool) (settings []setting, env []string) {
	if l.address == "" {
		return nil, nil
	}
	// This also outranks a rewrite of the user's, which the URL with its credentials would not have matched.
	settings = []setting{{"url." + l.address + ".insteadOf", l.public}}
	switch prefix := "credential." + l.origin; {
	case l.origin == "":
	case nameOnly:
		settings = append(settings, setting{prefix + ".username", unescape(l.user)})
	default:
		// The empty value drops the user's helpers, for this host.
		settings = append(settings, setting{prefix + ".helper", ""}, setting{prefix + ".helper", loginHelper})
		env = []string{"BORROWSCAN_GIT_USER=" + unescape(l.user), "BORROWSCAN_GIT_PASSWORD=" + unescape(l.password)}
	}
	return settings, env
}

// unescape leaves a bare "%" as it is, as git does, and control characters too, which would end a line of the helper's answer.
func unescape(text string) string {
	return regexp.MustCompile(`%[2-9a-fA-F][0-9a-fA-F]`).ReplaceAllStringFunc(text, func(escape string) string {
		character, _ := url.PathUnescape(escape)
		return character
	})
}
