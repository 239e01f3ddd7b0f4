//go:build !js

package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestItFindsWhatCompilesOnlyOnSomeSystems(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("go.mod", []byte("module example.com/signals\n"), 0o600))
	require.NoError(t, os.WriteFile("kill.go", []byte(`package signals

import "syscall"

func Kill() error { return syscall.Kill(1<<32, 0) }
`), 0o600))
	require.NoError(t, check("darwin/arm64", []string{"."}))
	require.ErrorContains(t, check("windows/amd64", []string{"."}), "undefined: syscall.Kill")
	require.ErrorContains(t, check("linux/386", []string{"."}), "overflows")
}
