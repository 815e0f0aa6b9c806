package grammar

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flow-lsp/flow-lsp/grammar/ast"
	"github.com/flow-lsp/flow-lsp/internal/source"
)

func valueOf(t *testing.T, text string) (*ast.File, ast.Expr) {
	t.Helper()
	file := Parse("flow { $x = " + text + " }")
	if file.Mistakes != nil {
		t.Fatalf("%s: %+v", text, file.Mistakes)
	}
	return file, file.Flow().Body.Stmts[0].(*ast.Assign).Value
}

func TestOperandsTakeWhatTheirRuleAllows(t *testing.T) {
	for text, want := range map[string]string{
		`1 - 2 - 3`:                            `«1 - 2» «3»`,
		`1 or 2 and 3`:                         `«1» «2 and 3»`,
		`1 < 2 == 3 >= 4`:                      `«1 < 2» «3 >= 4»`,
		`-$a.b * 2`:                            `«-$a.b» «2»`,
		`not (1).b`:                            `«not (1)»`,
		`extract { css "a" } default -1 + 2`:   `«extract { css "a" } default -1» «2»`,
		`extract { css "a" } default $a.b`:     `«{ css "a" }» «$a.b»`,
		`extract { css "a" } timeout 5.length`: `«extract { css "a" } timeout 5»`,
		`element_contains { css "a" } "b" + 1 == false`: `«element_contains { css "a" } "b" + 1» «false»`,
	} {
		file, x := valueOf(t, text)
		var parts []string
		ast.Children(x, func(child ast.Node) { parts = append(parts, "«"+file.Source(child)+"»") })
		if got := strings.Join(parts, " "); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestEscapes(t *testing.T) {
	for text, want := range map[string]string{
		`"\{\}\"\\\n\t\r"`: "{}\"\\\n\t\r",
		`"\u00e9\u00E9"`:   "éé",
		`"\ud83d\ude00"`:   "😀",
		`"\ud83d!"`:        "\ufffd!",
		`"#a\:b\é\u12 }"`:  `#a\:b\é\u12 }`,
		`"// é"`:           "// é",
		`""`:               "",
	} {
		_, x := valueOf(t, text)
		if got, ok := x.(*ast.String).Constant(); !ok || got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestATemplateHasTwoWaysToBreakALine(t *testing.T) {
	_, x := valueOf(t, `extract { css "a" } format "{a}\n{b}\\nor\\{c}"`)
	got := ""
	for _, part := range x.(*ast.Extract).Format.Parts {
		got += fmt.Sprintf("%q%s ", part.Text, map[bool]string{true: "!"}[part.Field])
	}
	if want := `"a"! "\n" "b"! "\n" "or" "\\" "c"! `; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string {
		return "flow { $x = " + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + " }"
	}
	for name, c := range map[string]struct{ text, refusal string }{
		"at the limit of nesting": {nested(maxNesting), ""},
		"past it":                 {nested(maxNesting + 1), "500 levels"},
		"in holes":                {"flow { $x = " + strings.Repeat(`"{`, maxNesting), "500 levels"},
		"brackets as text":        {"flow {\n" + strings.Repeat("$x = \"([\\{\" // ([{\n", 2*maxNesting) + "}", ""},
		"a long chain":            {"flow { $x = 1" + strings.Repeat(" + 1", maxDepth/2) + " }", ""},
		"too long a chain":        {"flow { $x = 1" + strings.Repeat(" + 1", maxDepth) + " }", "10000 parts"},
		"too long a path":         {"flow { $x" + strings.Repeat(".a", 2*maxDepth) + " = 1 }", "10000 parts"},
		"too many else if":        {"flow { if 1 { }" + strings.Repeat(" else if 1 { }", maxDepth) + " }", "10000 parts"},
		"too large":               {strings.Repeat(" ", source.MaxSize+1), "10 MB"},
	} {
		switch mistakes := Parse(c.text).Mistakes; {
		case c.refusal == "" && mistakes != nil:
			t.Errorf("%s: %s", name, mistakes[0].Message)
		case c.refusal != "" && (len(mistakes) != 1 || !strings.Contains(mistakes[0].Message, c.refusal)):
			t.Errorf("%s: %d mistakes, and no refusal", name, len(mistakes))
		}
	}
}
