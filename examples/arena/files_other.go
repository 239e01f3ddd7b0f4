//go:build !unix && !js

package main

import "math"

func maxOpenFiles() int { return math.MaxInt32 }
