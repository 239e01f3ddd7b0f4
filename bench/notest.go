package main

import (
	"log"
	"testing"
)

// noTest lets tactustest serve a program that is no test. A failure ends the program.
type noTest struct {
	testing.TB
	cleanup func()
}

func (*noTest) Helper()                           {}
func (*noTest) Logf(string, ...any)               {}
func (*noTest) Errorf(format string, args ...any) { log.Fatalf(format, args...) }
func (*noTest) Fatalf(format string, args ...any) { log.Fatalf(format, args...) }
func (n *noTest) Cleanup(fn func())               { n.cleanup = fn }
