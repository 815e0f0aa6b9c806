package manual_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const tutorial = "docs/tutorial.md"

// Each block that names a file is saved, and each `console` block is typed.
func TestTheTutorialCanBeFollowed(t *testing.T) {
	dir, typed := t.TempDir(), 0
	for _, b := range readPage(t, tutorial).blocks {
		switch {
		case b.file != "":
			write(t, filepath.Join(dir, b.file), b.text)
		case b.language == "console":
			for _, exchange := range strings.Split("\n"+b.text, "\n$ ")[1:] {
				command, shown, _ := strings.Cut(exchange, "\n")
				shell := exec.CommandContext(t.Context(), "sh", "-c", command)
				shell.Dir = dir
				shell.Env = append(shell.Environ(), "PATH="+filepath.Dir(program)+string(os.PathListSeparator)+os.Getenv("PATH"))
				if printed, _ := shell.CombinedOutput(); !patternOf(shown).MatchString(oneLine(string(printed))) {
					t.Fatalf("%s: `%s` printed:\n%s\nThe page shows:\n%s", b.place, command, printed, shown)
				}
				typed++
			}
		case b.language != "sh":
			t.Errorf("%s: this block is neither saved nor typed", b.place)
		}
	}
	if typed == 0 {
		t.Error("no command was typed")
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// patternOf lets … stand for any text.
func patternOf(shown string) *regexp.Regexp {
	gap := regexp.MustCompile(` ?… ?`)
	return regexp.MustCompile("^" + gap.ReplaceAllString(regexp.QuoteMeta(oneLine(shown)), ".*") + "$")
}
