package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// An environment says where a benchmark finds its programs and may write. Its paths are absolute.
type environment struct {
	root    string // the repository
	binary  string // flow-lsp
	scratch string // an empty folder, removed afterwards
}

func newEnvironment(binary string) (env environment, err error) {
	if env.root, err = os.Getwd(); err != nil {
		return env, err
	}
	if env.binary, err = filepath.Abs(binary); err != nil {
		return env, err
	}
	if _, err = os.Stat(env.binary); err != nil {
		return env, fmt.Errorf("run `make build` first: %w", err)
	}
	env.scratch, err = os.MkdirTemp("", "flow-bench-")
	return env, err
}

// tool finds a peer or another program: the one that `make bench` installed, or else the one on PATH.
func (e environment) tool(name string) (string, error) {
	for _, candidate := range []string{filepath.Join(e.root, ".tools", "bin", name), name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s is not installed; `make bench` installs it", name)
}
