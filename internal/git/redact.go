package git

import (
	"net/url"
	"regexp"
	"strings"
)

// shortestSecret keeps a one-letter password from garbling a whole message.
const shortestSecret = 4

var urlInText = regexp.MustCompile(`[A-Za-z][A-Za-z0-9+.-]*://\S*[^\s'":.,]`)

// StripCredentials returns a remote's URL without its password, token or query.
// The user name of an ssh URL is no secret, and stays.
func StripCredentials(remote string) string {
	stripped, _ := splitCredentials(remote)
	return stripped
}

// Redact strips every URL in text of its credentials, and hides those of the
// given remotes wherever else they stand.
func Redact(text string, remotes ...string) string {
	for _, remote := range remotes {
		stripped, secrets := splitCredentials(remote)
		if stripped != remote {
			text = strings.ReplaceAll(text, remote, stripped)
		}
		for _, secret := range secrets {
			if len(secret) >= shortestSecret {
				text = strings.ReplaceAll(text, secret, "***")
			}
		}
	}
	return urlInText.ReplaceAllStringFunc(text, StripCredentials)
}

// splitCredentials works on the text: net/url refuses what people paste, such as a bare "%" in a password.
func splitCredentials(remote string) (stripped string, secrets []string) {
	scheme, rest, ok := strings.Cut(remote, "://")
	if !ok || strings.EqualFold(scheme, "file") && strings.HasPrefix(rest, "/") {
		return remote, nil
	}
	if at := userinfoEnd(rest); at >= 0 {
		user, password, _ := strings.Cut(rest[:at], ":")
		rest = rest[at+1:]
		switch {
		case strings.Contains(scheme, "ssh"):
			rest = user + "@" + rest
		case password == "" || password == "x-oauth-basic":
			password = user // the token stands in the user's place
		}
		decoded, _ := url.PathUnescape(password)
		secrets = append(secrets, password, decoded)
	}
	rest, query, _ := strings.Cut(rest, "?")
	return scheme + "://" + rest, append(secrets, query)
}

var hostAndPort = regexp.MustCompile(`^(\[[^\]]*\]|[^:]*)(:\d*)?$`)

// userinfoEnd returns the index of the "@" before the host, or -1.
func userinfoEnd(rest string) int {
	authority, _, _ := strings.Cut(rest, "/")
	if at := strings.LastIndex(authority, "@"); at >= 0 || hostAndPort.MatchString(authority) {
		return at
	}
	return strings.LastIndex(rest, "@") // a password with an unescaped "/"
}
