package main

import (
	"cmp"
	"debug/buildinfo"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// program is the binary to release.
type program struct {
	content []byte
	// native is the path of the same program, built for this system.
	native  string
	version string
	// system and processor have VS Code's names.
	system, processor string
	// notices are those of the code that it is linked with.
	notices []byte
}

var (
	systems    = map[string]string{"linux": "linux", "darwin": "darwin", "windows": "win32"}
	processors = map[string]string{"amd64": "x64", "arm64": "arm64"}
)

func readProgram(path, native string) (*program, error) {
	build, err := buildinfo.ReadFile(path)
	if err != nil {
		return nil, err
	}
	settings := map[string]string{}
	for _, setting := range build.Settings {
		settings[setting.Key] = setting.Value
	}
	p := &program{system: systems[settings["GOOS"]], processor: processors[settings["GOARCH"]]}
	if p.system == "" || p.processor == "" {
		return nil, fmt.Errorf("there is no release for %s/%s", settings["GOOS"], settings["GOARCH"])
	}
	if p.content, err = os.ReadFile(path); err != nil {
		return nil, err
	}
	if p.native, err = filepath.Abs(cmp.Or(native, path)); err != nil {
		return nil, err
	}
	version, err := output(".", p.native, "--version")
	if err != nil {
		return nil, err
	}
	p.version = strings.TrimSpace(strings.TrimPrefix(string(version), "flow-lsp"))
	p.notices, err = goNotices(build.Deps)
	return p, err
}

func (p *program) target() string { return p.system + "-" + p.processor }

// releaseName has no version in it, so that the address of the latest release stays the same.
func (p *program) releaseName() string { return "flow-lsp-" + p.target() }

func (p *program) isForWindows() bool { return p.system == systems["windows"] }

func (p *program) fileName() string {
	if p.isForWindows() {
		return "flow-lsp.exe"
	}
	return "flow-lsp"
}
