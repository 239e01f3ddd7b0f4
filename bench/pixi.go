package main

import (
	"bufio"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const pixiPackage = "pixi.js@8.23.0"

//go:embed pixi.cjs
var pixiScript string

func benchPixi(t *table) {
	if _, err := exec.LookPath("npm"); err != nil {
		t.note("not measured: it needs node and npm")
		return
	}
	dir, err := os.MkdirTemp("", "tactus-bench-")
	check(err)
	defer os.RemoveAll(dir)
	if out, err := exec.Command("npm", "install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund", pixiPackage).CombinedOutput(); err != nil {
		t.note("not measured: npm could not install %s: %v: %q", pixiPackage, err, out)
		return
	}

	node := exec.Command("node", "-e", pixiScript, filepath.Join(dir, "node_modules", "pixi.js"))
	node.Stderr = os.Stderr
	requests, err := node.StdinPipe()
	check(err)
	stdout, err := node.StdoutPipe()
	check(err)
	check(node.Start())
	replies := bufio.NewReader(stdout)

	const frames = 20_000 // enough to dwarf the trip through the pipe
	ours, stop := frameOf(counters(1000), frames)
	defer stop()
	r := race(15, ours, func() int {
		fmt.Fprintln(requests, frames)
		var ran int
		_, err := fmt.Fscanln(replies, &ran)
		check(err)
		return ran
	})
	check(requests.Close())
	check(node.Wait())
	t.lower("a frame of 1,000 listeners", r[0], "Ticker of "+pixiPackage, r[1], 2)
}
