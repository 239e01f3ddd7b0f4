// Package e2e tests the hosts on the real things: Chromium, tmux and an X
// server. It is a module of its own, so that the root's tests need Go alone.
//
// A missing program fails the tests; .ci/run lists the packages to install.
package e2e
