// Command dist packs a built flow-lsp for release: an archive, a VS Code extension with the program inside,
// and their checksums. Run it at the top of the repository.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist", "the folder to write to")
	withExtension := flag.Bool("extension", true, "also pack the VS Code extension, which needs Node.js and `npm ci`")
	native := flag.String("native", "", "if PROGRAM is for another system, a build of the same source that runs on this one")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: go run ./scripts/dist [FLAGS] PROGRAM")
	}
	p, err := readProgram(flag.Arg(0), *native)
	if err == nil {
		err = p.release(*out, *withExtension)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (p *program) release(out string, withExtension bool) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	base, err := filepath.Abs(filepath.Join(out, p.releaseName()))
	if err != nil {
		return err
	}
	packers := []func(base string) (path string, err error){p.packArchive}
	if withExtension {
		packers = append(packers, p.packExtension)
	}
	var checksums []byte
	for _, pack := range packers {
		path, err := pack(base)
		if err != nil {
			return err
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(content), filepath.Base(path))
		log.Printf("%s: flow-lsp %s", filepath.Join(out, filepath.Base(path)), p.version)
	}
	return os.WriteFile(base+".sha256", checksums, 0o644)
}

// output runs a command in a folder, and returns what it printed.
func output(dir, name string, args ...string) ([]byte, error) {
	var complaints strings.Builder
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stderr = dir, &complaints
	printed, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%s", cmd, err, printed, &complaints)
	}
	return printed, nil
}
