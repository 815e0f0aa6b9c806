package manual_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The programs of the API's page are built in a module of their own, and run in a new project.
func TestProgramsWorkInAnotherModule(t *testing.T) {
	dir := t.TempDir()
	run := func(name string, args ...string) string {
		var stderr strings.Builder
		cmd := exec.CommandContext(t.Context(), name, args...)
		cmd.Dir, cmd.Stderr = dir, &stderr
		stdout, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
		}
		return strings.TrimSpace(string(stdout))
	}
	checkout, err := filepath.Abs(repository)
	if err != nil {
		t.Fatal(err)
	}
	// With our requirements and their sums, Go has nothing to look up.
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(checkout, name))
		if err != nil {
			t.Fatal(err)
		}
		write(t, filepath.Join(dir, name), string(text))
	}
	ours := strings.TrimSuffix(module, "/")
	run("go", "mod", "edit", "-module=example.com/user", "-require="+ours+"@v0.0.0", "-replace="+ours+"="+checkout)
	run(program, "init")

	programs := 0
	for _, b := range readPage(t, "docs/api.md").blocks {
		if b.language != "go" {
			continue
		}
		shown := regexp.MustCompile(`// Output: (.*)`).FindStringSubmatch(b.text)
		if shown == nil || b.file == "" {
			t.Fatalf("%s: a program needs a file's name and an Output comment", b.place)
		}
		write(t, filepath.Join(dir, b.file), b.text)
		if printed := run("go", "run", b.file); printed != shown[1] {
			t.Errorf("%s printed %q", b.place, printed)
		}
		programs++
	}
	if programs == 0 {
		t.Error("no program was run")
	}
}
