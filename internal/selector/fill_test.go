package selector

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flow-lsp/flow-lsp/internal/fault"
)

func fill(template, value string) (string, error) {
	parts := partsOf(template)
	for i := range parts {
		if parts[i].Hole {
			parts[i].Text = value
		}
	}
	return FillCSS(parts)
}

func TestFillCSS(t *testing.T) {
	for _, c := range []struct{ template, value, want string }{
		{`#row-§`, "a_7", `#row-a_7`},
		{`#row-§`, "7", `#row-7`},
		{`#§`, "7a", `#\37 a`},
		{`#-§`, "7", `#-\37 `},
		{`.§ b`, "-1", `.\-1 b`},
		{`#§§`, "1", `#\31 1`},
		{`[data-id = §]`, "42", `[data-id = \34 2]`},
		{`#a\:§`, "żółw", `#a\:żółw`},
		{`#a\3a§`, "b", `#a\3a b`},
		{`#a\.§`, "1", `#a\.1`},
		{`:nth-child(§)`, "2n-1", `:nth-child(2n-1)`},
		{`:nth-match(a, §)`, "2", `:nth-match(a, 2)`},
		{`[a='§']`, "", `[a='']`},
		{`[a='§']`, "x'], [b=\"\\\n", `[a='x\'], [b=\"\\\a ']`},
		{`[a='\§']`, "'", `[a='\\\'']`},
		{`a /* ' *§/ */ [b='§']`, "*/", `a /* ' * / */ [b='*/']`},
		{`:text-matches('^§$', '§')`, "i", `:text-matches('^i$', 'i')`},
		{`:text-matches('§'), :text('§')`, "1.5", `:text-matches('1\\.5'), :text('1.5')`},
		{`:text-matches('\\§')`, "d", `:text-matches('\\\\d')`},
	} {
		got, err := fill(c.template, c.value)
		if got != c.want || err != nil {
			t.Errorf("%s with %q: got %s, %v; want %s", c.template, c.value, got, err, c.want)
		}
		if _, err := CompileCSS(got); err != nil {
			t.Errorf("%s: %v", got, err)
		}
	}
}

func TestFillCSSRefusesSyntaxOutsideQuotes(t *testing.T) {
	for _, template := range []string{`#§`, `[a='x']§`, `#a\'§`, `/*'*/§`, `[a='\\']§`} {
		for _, value := range []string{"", "1, secret", "secret.b", "secret\u00a0", `secret\`} {
			_, err := fill(template, value)
			if fault.CodeOf(err) != fault.BadHoleValue || strings.Contains(err.Error(), "secret") {
				t.Errorf("%s with %q: got %v", template, value, err)
			}
		}
	}
}

func TestFillCSSRefusesAWordThatIsOutOfPlace(t *testing.T) {
	for template, value := range map[string]string{`li:nth-child(§)`: "secret", `:nth-match(a, §)`: "0", `ul §`: "7"} {
		if _, err := fill(template, value); fault.CodeOf(err) != fault.BadHoleValue {
			t.Errorf("%s with %q: got %v", template, value, err)
		}
	}
}

// checkStaysText fills holes in several kinds of string, and expects the parser to read value back.
func checkStaysText(t *testing.T, value string) {
	value = strings.ReplaceAll(strings.ToValidUTF8(value, "?"), "\x00", "?")
	for template, before := range map[string]string{
		`:text('§')`: "", `:text("'§")`: "'", `:text('\§')`: `\`, `:text('\41§')`: "A", `:text('\000041§')`: "A", ":text('\\41\r§')": "A",
		`:text-matches('^§$')`: "", `:TEXT-m\61tches( /**/ "^\5c §$")`: `\`,
	} {
		css, err := fill(template, value)
		if err != nil {
			t.Fatal(err)
		}
		plan, err := CompileCSS(css)
		if err != nil || len(plan.List) != 1 || len(plan.List[0]) != 1 || len(plan.List[0][0].Filters) != 1 {
			t.Fatalf("%s with %q became %s: %v", template, value, css, err)
		}
		got := plan.List[0][0].Filters[0]
		if got.Name == "text-matches" {
			got.Text, _ = regexp.MustCompile(strings.TrimSuffix(got.Text[1:], "$")).LiteralPrefix()
		}
		if got.Text != before+value && !strings.ContainsRune(value, '\uFFFD') {
			t.Fatalf("%s with %q reads back as %q", template, value, got.Text)
		}
		shown := Strategy{Kind: CSS, Value: css}.String()
		for _, text := range []string{css, shown} {
			if !slices.ContainsFunc(Spellings(value), func(form string) bool { return strings.Contains(text, form) }) {
				t.Fatalf("no spelling of %q is in %s", value, text)
			}
		}
	}
}

func TestAQuotedHoleStaysText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune("'\"\\\n\r\f\t ()[]{}*/.^$|+?-,:>a1dé😀")
	for range 2000 {
		value := make([]rune, random.IntN(8))
		for i := range value {
			value[i] = alphabet[random.IntN(len(alphabet))]
		}
		checkStaysText(t, string(value))
	}
}

func TestQueryString(t *testing.T) {
	query := Query{Frames: []string{"pay"}, Strategies: []Strategy{
		{Kind: CSS, Value: `#a\:b[c="{d}"]`}, {Kind: Role, Value: "button", Name: "Pay\u00a0é\n"}, {Kind: Role, Value: "link"},
	}}
	const want = `{ frame "pay" css "#a\\:b[c=\"\{d\}\"]" role "button" "Pay\u00A0é\n" role "link" }`
	if got := query.String(); got != want {
		t.Errorf("got %s", got)
	}
}
