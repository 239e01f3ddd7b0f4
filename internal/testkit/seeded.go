package testkit

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Check is rapid.Check on a fixed seed, so that CI is repeatable. To explore, pass
// another: go test ./adaptive -rapid.seed=7 -rapid.checks=10000.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}
