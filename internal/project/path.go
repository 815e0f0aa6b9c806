package project

import (
	"path/filepath"
	"strings"
)

// Absolute returns path from the root or, if the working folder is gone, as it is.
func Absolute(path string) string {
	if leadsUp(filepath.Clean(path)) {
		return filepath.Join(realWorkingFolder(), path)
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// Relative returns an absolute path as reports show it: from the working folder, with `/`.
func Relative(path string) string {
	relative, err := filepath.Rel(Absolute("."), path)
	if err == nil && leadsUp(relative) {
		relative, err = filepath.Rel(realWorkingFolder(), path)
	}
	if err != nil {
		relative = path
	}
	return filepath.ToSlash(relative)
}

func leadsUp(path string) bool {
	return path == ".." || strings.HasPrefix(path, ".."+string(filepath.Separator))
}

// realWorkingFolder is where `..` starts, even if the shell came through a symbolic link.
func realWorkingFolder() string {
	dir := Absolute(".")
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	return dir
}
