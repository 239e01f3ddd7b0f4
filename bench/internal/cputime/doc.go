// Package cputime reads the CPU time of the process.
package cputime
