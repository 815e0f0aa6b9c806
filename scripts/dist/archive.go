package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"testing/fstest"
	"time"
)

// completions names each shell's script as that shell looks for it.
var completions = map[string]string{"bash": "flow-lsp.bash", "zsh": "_flow-lsp", "fish": "flow-lsp.fish", "powershell": "flow-lsp.ps1"}

// packArchive writes one folder with the program, its licences and its completions.
func (p *program) packArchive(base string) (string, error) {
	licence, err := os.ReadFile("LICENSE")
	if err != nil {
		return "", err
	}
	files := fstest.MapFS{}
	now := time.Now()
	add := func(name string, mode fs.FileMode, content []byte) {
		files[p.releaseName()+name] = &fstest.MapFile{Data: content, Mode: mode, ModTime: now}
	}
	add("", fs.ModeDir|0o755, nil)
	add("/"+p.fileName(), 0o755, p.content)
	add("/LICENSE", 0o644, licence)
	add("/"+noticesName, 0o644, p.notices)
	add("/completions", fs.ModeDir|0o755, nil)
	for shell, name := range completions {
		script, err := output(".", p.native, "completion", shell)
		if err != nil {
			return "", err
		}
		add("/completions/"+name, 0o644, script)
	}

	var packed bytes.Buffer
	path := base + ".tar.gz"
	if p.isForWindows() {
		archive := zip.NewWriter(&packed)
		path, err = base+".zip", errors.Join(archive.AddFS(files), archive.Close())
	} else {
		compressed := gzip.NewWriter(&packed)
		archive := tar.NewWriter(compressed)
		err = errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
	}
	if err != nil {
		return "", err
	}
	return path, os.WriteFile(path, packed.Bytes(), 0o644)
}
