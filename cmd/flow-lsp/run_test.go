package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestRun(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/run",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "write": writeEscaped},
	})
}
