package exec

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/flow-lsp/flow-lsp/internal/browser"
	"github.com/flow-lsp/flow-lsp/internal/fault"
	"github.com/flow-lsp/flow-lsp/internal/project"
)

// The kinds of artifact.
const (
	download   = "download"
	screenshot = "screenshot"
)

// workDir holds what runs leave behind.
func (r *run) workDir() string { return filepath.Join(r.project.Dir, ".flow") }

// ignoreWorkDir keeps cookies and downloads out of git, whatever the project's own rules are.
func (r *run) ignoreWorkDir() error {
	path := filepath.Join(r.workDir(), ".gitignore")
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	return os.WriteFile(path, []byte("*\n"), 0o644)
}

// chooseOutDir names the output folder, which is made only when something is saved.
func (r *run) chooseOutDir() error {
	if r.OutDir == "" {
		r.OutDir = filepath.Join(r.workDir(), "runs", time.Now().Format("2006-01-02T15-04-05-")+r.id[:4])
	} else if info, err := os.Stat(r.OutDir); err == nil && !info.IsDir() {
		return fault.New(fault.InvalidParams, "the output folder %s is a file", r.OutDir)
	}
	r.OutDir = project.Absolute(r.OutDir)
	return nil
}

// saved announces a new file, and returns its path as reports show it.
func (r *run) saved(kind, path string) string {
	_ = r.ignoreWorkDir() // it is not there if the output goes elsewhere
	path = project.Relative(path)
	r.events.send(Saved{Artifact{kind, path}})
	return path
}

func (r *run) saveFailure(ctx context.Context, page *browser.Page) (string, error) {
	picture, err := page.Capture(ctx)
	if err == nil {
		err = os.MkdirAll(r.OutDir, 0o755)
	}
	if err != nil {
		return "", err
	}
	path := filepath.Join(r.OutDir, "failure.png")
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		path = filepath.Join(r.OutDir, fmt.Sprintf("failure-%s.png", r.id))
	}
	if err := os.WriteFile(path, picture, 0o644); err != nil {
		return "", errors.Join(err, os.Remove(path))
	}
	return r.saved(screenshot, path), nil
}
