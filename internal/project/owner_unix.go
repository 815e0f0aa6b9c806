//go:build unix

package project

import (
	"os"
	"syscall"
)

// keepOwner matters when root, as in a container, rewrites a user's file. Others may not be allowed to, which is harmless.
func keepOwner(file *os.File, original os.FileInfo) {
	if stat, ok := original.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
}
