//go:build unix && !linux

package chromium

import "syscall"

// dieWithParent has no kernel support here; the browser quits when its pipe closes.
func dieWithParent(*syscall.SysProcAttr) {}
