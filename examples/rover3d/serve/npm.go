package main

import (
	"context"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

//go:embed package.json package-lock.json
var manifest embed.FS

// threeFiles are the files of the three package that the page imports.
var threeFiles = []string{
	"build/three.module.js",
	"build/three.core.js",
	"examples/jsm/loaders/GLTFLoader.js",
	"examples/jsm/utils/BufferGeometryUtils.js",
	"examples/jsm/utils/SkeletonUtils.js",
}

// installThree returns the locked version of three.js, by the paths to serve it
// at. npm checks it against the lock file's hash and caches it, so only the first
// run needs the network.
func installThree(ctx context.Context) (map[string][]byte, error) {
	npm, err := exec.LookPath("npm")
	if err != nil {
		return nil, fmt.Errorf("npm is needed to install three.js; install Node.js, which includes it: %w", err)
	}
	dir, err := os.MkdirTemp("", "rover3d")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, manifest); err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, npm, "ci", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund")
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("npm could not install three.js; the first run needs the network: %w\n%s", err, output)
	}
	files := make(map[string][]byte)
	for _, name := range threeFiles {
		if files["/three/"+name], err = os.ReadFile(filepath.Join(dir, "node_modules", "three", name)); err != nil {
			return nil, err
		}
	}
	return files, nil
}
