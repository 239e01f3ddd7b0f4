// Package ulimit reads the limits that the system sets for this process.
package ulimit
