package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
)

const extensionSource = "vscode-extension"

// packExtension writes the extension, with the program beside its script and with the program's version.
func (p *program) packExtension(base string) (string, error) {
	stage, err := os.MkdirTemp("", "flow-lsp-extension-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(stage)
	if err := p.stageExtension(stage); err != nil {
		return "", err
	}
	vsce, err := filepath.Abs("node_modules/@vscode/vsce/vsce")
	if err != nil {
		return "", err
	}
	path := base + ".vsix"
	_, err = output(stage, "node", vsce, "package", "--no-dependencies", "--target", p.target(), "--out", path)
	return path, err
}

// stageExtension bundles the extension, and copies it with what a release adds.
func (p *program) stageExtension(stage string) error {
	inputs := filepath.Join(stage, "inputs.json")
	if _, err := output(extensionSource, "npm", "run", "--silent", "bundle", "--", "--metafile="+inputs); err != nil {
		return err
	}
	notices, err := bundleNotices(inputs)
	if err != nil {
		return err
	}
	if err := os.CopyFS(stage, os.DirFS(extensionSource)); err != nil {
		return err
	}

	manifestPath, programPath := filepath.Join(stage, "package.json"), "dist/"+p.fileName()
	var manifest map[string]any
	if err := readJSON(manifestPath, &manifest); err != nil {
		return err
	}
	files, _ := manifest["files"].([]any)
	manifest["files"], manifest["version"] = append(files, programPath, noticesName), p.version
	text, err := json.MarshalIndent(manifest, "", "  ")
	return errors.Join(err,
		os.WriteFile(manifestPath, text, 0o644),
		os.WriteFile(filepath.Join(stage, programPath), p.content, 0o755),
		os.WriteFile(filepath.Join(stage, noticesName), slices.Concat(p.notices, notices), 0o644),
	)
}

func readJSON(path string, into any) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}
