//go:build unix

package project

import (
	"os"
	"syscall"
)

// keepOwner matters when root, as in a container, rewrites a user's file. Others may not be allowed to, which is harmless.
func keepOwner(path string, original os.FileInfo) {
	if stat, ok := original.Sys().(*syscall.Stat_t); ok {
		_ = os.Chown(path, int(stat.Uid), int(stat.Gid))
	}
}
