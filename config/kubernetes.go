package config

import (
	"regexp"
	"slices"
	"strings"
)

var (
	serviceVariable = regexp.MustCompile(`_(SERVICE_HOST|SERVICE_PORT(_\w+)?|PORT_\d+_(TCP|UDP|SCTP)(_\w+)?)$`)
	serviceAddress  = regexp.MustCompile(`_PORT=(tcp|udp|sctp)://`)
)

// withoutServiceLinks drops the variables that Kubernetes adds for each Service.
// For a Service named tactus-arena they would pass for settings. A name that is
// also a key is kept, unless it holds the Service's address.
func withoutServiceLinks(environ []string, isKey func(name string) bool) []string {
	return slices.DeleteFunc(slices.Clone(environ), func(pair string) bool {
		if found := serviceAddress.FindStringIndex(pair); found != nil {
			host := pair[:found[0]] + "_SERVICE_HOST="
			if slices.ContainsFunc(environ, func(other string) bool { return strings.HasPrefix(other, host) }) {
				return true
			}
		}
		name, _, _ := strings.Cut(pair, "=")
		return serviceVariable.MatchString(name) && !isKey(name)
	})
}
