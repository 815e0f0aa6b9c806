package manual_test

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	flagInHelp  = regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+)`)
	flagInText  = regexp.MustCompile("[ `\\[](--[a-z][\\w-]*)")
	commandLine = regexp.MustCompile(`(?m)(?:^|[ \x60])flow-lsp (\w*)([^\n\x60|&;#]*)`)
)

func submatches(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// flagsOfCommands asks the program. The flags of no command are under "".
func flagsOfCommands(t *testing.T) map[string][]string {
	ask := func(args ...string) string {
		output, err := exec.Command(program, args...).Output()
		if err != nil {
			t.Fatal(args, err)
		}
		return string(output)
	}
	flags := map[string][]string{"": submatches(flagInHelp, ask("--help"))}
	for line := range strings.Lines(ask("__complete", "")) {
		if command, _, ok := strings.Cut(line, "\t"); ok {
			flags[command] = submatches(flagInHelp, ask("help", command))
		}
	}
	if !slices.Contains(flags["run"], "--headed") {
		t.Fatalf("the help was misread: %q", flags)
	}
	return flags
}

func TestCommandsAndFlags(t *testing.T) {
	flags, pages := flagsOfCommands(t), manual(t)

	t.Run("each is on a page that shows its command", func(t *testing.T) {
		commands := readPage(t, "docs/commands.md")
		for command, ofCommand := range flags {
			if !strings.Contains(commands.text, "flow-lsp "+command) {
				t.Errorf("%s lacks `flow-lsp %s`", commands.name, command)
			}
			for _, flag := range ofCommand {
				if !slices.ContainsFunc(pages, func(p page) bool {
					return strings.Contains(p.text, "flow-lsp "+command) && slices.Contains(submatches(flagInText, p.text), flag)
				}) {
					t.Errorf("the manual lacks `flow-lsp %s %s`", command, flag)
				}
			}
		}
	})

	t.Run("each that is shown exists", func(t *testing.T) {
		for _, p := range pages {
			code := inlineCode.FindAllString(strings.Join(p.prose, "\n"), -1)
			for _, b := range p.blocks {
				code = append(code, strings.ReplaceAll(b.text, "\\\n", ""))
			}
			for _, line := range commandLine.FindAllStringSubmatch(strings.Join(code, "\n"), -1) {
				for _, flag := range submatches(flagInText, " "+line[2]) {
					if !slices.Contains(flags[line[1]], flag) {
						t.Errorf("%s: `flow-lsp %s` has no %s", p.name, line[1], flag)
					}
				}
			}
		}
	})
}
