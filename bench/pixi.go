package main

import _ "embed"

const pixiPackage = "pixi.js@8.23.0"

//go:embed pixi.cjs
var pixiScript string

func benchPixi(t *table) {
	withNode(t, pixiPackage, pixiScript, func(ask func(...any) int) {
		const frames = 20_000 // enough to dwarf the trip through the pipe
		ours, stop := frameOf(counters(1000), frames)
		defer stop()
		r := race(15, ours, func() int { return ask(frames) })
		t.lower("a frame of 1,000 listeners", r[0], "Ticker of "+pixiPackage, r[1], 2)
	})
}
