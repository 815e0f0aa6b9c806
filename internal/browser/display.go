package browser

import (
	"os"
	"runtime"
	"slices"
	"strings"
)

// CanShow reports whether a headed browser could start with these arguments: there is a display, or they say what to use instead.
func CanShow(args []string) bool {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" || os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != "" {
		return true
	}
	return slices.ContainsFunc(args, func(arg string) bool {
		return strings.HasPrefix(arg, "--headless") || strings.HasPrefix(arg, "--display") || strings.HasPrefix(arg, "--ozone-platform")
	})
}
