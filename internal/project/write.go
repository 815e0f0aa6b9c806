package project

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/flow-lsp/flow-lsp/internal/atomicfile"
)

// Rewrite replaces a file's text, so that a reader or a crash sees the old or the new
// and never a part. The file keeps its mode, and a symbolic link stays one.
func Rewrite(path, text string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return Cause(err)
	}
	// Opening it first respects a read-only file, which a rename would get past.
	original, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return Cause(err)
	}
	info, err := original.Stat()
	if err := errors.Join(err, original.Close()); err != nil {
		return Cause(err)
	}
	if err := atomicfile.Write(path, []byte(text), info.Mode()); err != nil {
		return Cause(err)
	}
	keepOwner(path, info)
	return nil
}
