package model

import "testing"

func TestOnlyLoopbackJudgesTheResolvedAddress(t *testing.T) {
	for address, allowed := range map[string]bool{
		"127.0.0.1:1": true, "[::1]:1": true, "192.0.2.1:1": false, "0.0.0.0:1": false, "[2001:db8::1]:1": false,
	} {
		if err := onlyLoopback("tcp", address, nil); (err == nil) != allowed {
			t.Errorf("%s: %v", address, err)
		}
	}
}
