package main

import (
	_ "embed"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
)

const noticesName = "THIRD-PARTY-NOTICES.txt"

// introduction also credits the code that comes with no licence file of its own.
//
//go:embed notices.txt
var introduction string

var (
	noticeFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|attrib|third.?party)[\w-]*(\.md|\.txt)?$`)
	// npmPackage splits the path of a bundled file after its package's folder.
	npmPackage = regexp.MustCompile(`^.*node_modules/((?:@[^/]+/)?[^/]+)`)
)

// goNotices returns the notices of the modules that a program is linked with.
func goNotices(modules []*debug.Module) ([]byte, error) {
	args := []string{"list", "-m", "-f", "{{.Path}} {{.Dir}}"}
	for _, module := range modules {
		args = append(args, module.Path)
	}
	listed, err := output(".", "go", args...)
	if err != nil {
		return nil, err
	}
	folders := map[string]string{}
	for line := range strings.Lines(string(listed)) {
		name, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		folders[name] = folder
	}
	notices, err := noticesIn(folders)
	return append([]byte(introduction), notices...), err
}

// bundleNotices returns the notices of the packages that esbuild's metafile lists.
func bundleNotices(metafile string) ([]byte, error) {
	var bundle struct{ Inputs map[string]any }
	if err := readJSON(metafile, &bundle); err != nil {
		return nil, err
	}
	folders := map[string]string{}
	for input := range bundle.Inputs {
		if match := npmPackage.FindStringSubmatch(input); match != nil {
			folders[match[1]] = filepath.Join(extensionSource, match[0])
		}
	}
	return noticesIn(folders)
}

// noticesIn joins the notices in each dependency's folder. One that has none stops the release.
func noticesIn(folders map[string]string) (notices []byte, err error) {
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		entries, err := os.ReadDir(folders[name])
		if err != nil {
			return nil, err
		}
		entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return !noticeFile.MatchString(entry.Name()) })
		if len(entries) == 0 {
			return nil, fmt.Errorf("%s has no licence in %s", name, folders[name])
		}
		for _, entry := range entries {
			text, err := os.ReadFile(filepath.Join(folders[name], entry.Name()))
			if err != nil {
				return nil, err
			}
			notices = fmt.Appendf(notices, "\n======== %s: %s\n\n%s\n", name, entry.Name(), strings.Trim(string(text), "\r\n"))
		}
	}
	return notices, nil
}
