// Package project holds tests of the repository itself: its import rules, and
// that its docs match its code.
package project
