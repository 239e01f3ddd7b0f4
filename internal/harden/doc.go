// Package harden holds tests that put several plugins under strain together:
// random calls from all sides, a month of frames, a stopped process, and ten
// thousand apps.
package harden
