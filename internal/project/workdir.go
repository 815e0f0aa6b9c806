package project

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// WorkDir holds what runs leave behind.
func (p *Project) WorkDir() string { return filepath.Join(p.Dir, ".flow") }

// IgnoreWorkDir keeps cookies and downloads out of git, whatever the project's own rules are. The folder must exist.
func (p *Project) IgnoreWorkDir() error {
	path := filepath.Join(p.WorkDir(), ".gitignore")
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	return os.WriteFile(path, []byte("*\n"), 0o644)
}

// MakePrivateDir makes a folder in WorkDir that only the user can read.
func (p *Project) MakePrivateDir(name string) error {
	if err := os.MkdirAll(p.WorkDir(), 0o755); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(p.WorkDir(), name), 0o700); err != nil {
		return err
	}
	return p.IgnoreWorkDir()
}

// NewRunDir names a folder for the output of a run, and does not make it.
func (p *Project) NewRunDir() string {
	return filepath.Join(p.WorkDir(), "runs", time.Now().Format("2006-01-02T15-04-05-")+strings.ToLower(rand.Text()[:4]))
}
