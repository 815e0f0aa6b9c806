package project

import (
	"errors"
	"os"
	"path/filepath"
)

// Rewrite replaces a file's text, so that a reader or a crash sees the old or the new
// and never a part. The file keeps its mode, and a symbolic link stays one.
func Rewrite(path, text string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return Cause(err)
	}
	// A rename would get past a read-only file.
	original, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return Cause(err)
	}
	info, err := original.Stat()
	if err := errors.Join(err, original.Close()); err != nil {
		return Cause(err)
	}
	temporary, err := os.CreateTemp(filepath.Dir(path), ".flow-lsp-*.tmp")
	if err != nil {
		return Cause(err)
	}
	defer os.Remove(temporary.Name())
	keepOwner(temporary, info)
	_, err = temporary.WriteString(text)
	if err := errors.Join(err, temporary.Chmod(info.Mode()), temporary.Sync(), temporary.Close()); err != nil {
		return Cause(err)
	}
	return os.Rename(temporary.Name(), path)
}
