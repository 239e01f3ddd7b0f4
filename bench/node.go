package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// withNode installs an npm package, and runs a script under node with the package's
// folder as its argument. It gives measure a function that sends the script a line,
// and returns the number that it answers. Without node, it leaves a note instead.
func withNode(t *table, npmPackage, script string, measure func(ask func(request ...any) int)) {
	if _, err := exec.LookPath("npm"); err != nil {
		t.note("%s is not measured: it needs node and npm", npmPackage)
		return
	}
	dir, err := os.MkdirTemp("", "tactus-bench-")
	check(err)
	defer os.RemoveAll(dir)
	if out, err := exec.Command("npm", "install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund", npmPackage).CombinedOutput(); err != nil {
		t.note("%s is not measured: npm could not install it: %v: %q", npmPackage, err, out)
		return
	}

	name, _, _ := strings.Cut(npmPackage, "@")
	node := exec.Command("node", "-e", script, filepath.Join(dir, "node_modules", name))
	node.Stderr = os.Stderr
	requests, err := node.StdinPipe()
	check(err)
	stdout, err := node.StdoutPipe()
	check(err)
	check(node.Start())
	replies := bufio.NewReader(stdout)

	measure(func(request ...any) (reply int) {
		fmt.Fprintln(requests, request...)
		_, err := fmt.Fscanln(replies, &reply)
		check(err)
		return reply
	})
	check(requests.Close())
	check(node.Wait())
}
