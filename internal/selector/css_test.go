package selector

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

// partsOf splits text at each §, which stands for a hole.
func partsOf(text string) []Part {
	var parts []Part
	for i, literal := range strings.Split(text, "§") {
		if i > 0 {
			parts = append(parts, Part{Text: "h", Hole: true})
		}
		parts = append(parts, Part{Text: literal})
	}
	return parts
}

func checkCSS(text string) *Problem { return CheckCSS(partsOf(text)) }

var validCSS = []string{
	`a`, `*`, ` a , b `, `a>b+c~d e`, `#a.b[c]:hover`, `my-element`, `*|a`, `|a`, `[*|href]`, `&`, `a & b`,
	`#a\:b`, `#\31 23`, `.w-1\/2`, `.-a`, `#--`, `.é`, `.😀`, `a/* ) */.b`, "a\r\n>\tb",
	`[a=b]`, `[ a ^= "b" i ]`, `[a='b's]`, `[a|=en]`, `[a='']`, `[a='>>']`, `[a="it's \"x\""]`, "[a='b\\\nc']",
	`li:nth-child(2n + 1 of .a, .b)`, `:nth-child(-n+3)`, `:NTH-LAST-OF-TYPE(EVEN)`, `:nth-child( +3 )`, `:nth-child(n- 1)`,
	`:is()`, `:where(a,)`, `:not(a b, c)`, `a:has(> b, + c d)`, `a:has(b:has(c))`, `:lang(en, "de-*")`, `:dir(rtl)`,
	`:host`, `:host(.a) b`, `:state(on)`, `dialog:modal`, `:popover-open`, `:user-invalid`, `video:paused`,
	`a::before`, `a:after`, `::part(a b):hover`, `::-webkit-scrollbar-thumb`, `::view-transition-group(*)`,
	`:has-text("a")`, `:text( 'a' )`, `:text-is('')`, `:text-matches('^a(?:b|c)*?\\d{2}[*(]$', 'iu')`, `a:visible`,
	`:nth-match(a, b:text('x'), 3)`, `:not(:is(:has(:nth-match(:visible, 1))))`,

	`#§`, `.§`, `#row-§`, `#-§`, `§ a`, `h§`, `[§]`, `[data-§=§]`, `[a=b §]`, `[a='§']`, `[a='\§']`, `a:§`, `a:nth-§(2)`, `a::§`,
	`:nth-child(§)`, `:nth-child(§n+§)`, `:nth-child(2 § a)`, `:nth-match(li, §)`, `:nth-match(§, §, 1§)`, `:not(§)`, `:dir(§)`,
	`:text-matches('(§', '§')`, `a /* § */`, `#a\§`,
}

func TestValidCSSIsNotFlagged(t *testing.T) {
	for _, text := range validCSS {
		if problem := checkCSS(text); problem != nil {
			t.Errorf("%s: %s", text, problem.Message)
		}
	}
}

// A mistake marks its place with « and ». fixed is the text after the replacement, if there is one.
type mistake struct{ marked, says, fixed string }

var cssMistakes = []mistake{
	{`«»`, "empty", ""},
	{`«  »`, "empty", ""},
	{`div«[»`, "never closed", ""},
	{`a«[»href='x'`, "add `]`", ""},
	{`a«[»href=/x`, "add `]`", ""},
	{`a[href=«'»x]`, "never closed", ""},
	{`a:not«(».b`, "add `)`", ""},
	{`a«)»`, "closes nothing", ""},
	{`a«]»`, "closes nothing", ""},
	{`a «/*» b`, "comment", ""},
	{`a«\»`, "escape", ""},
	{`a«,»`, "no selector after", ""},
	{`a «>»`, "selector after", ""},
	{`«>» a`, "selector before", ""},
	{`a «+» > b`, "selector after", ""},
	{`a«.»`, "a class", ""},
	{`a«#» b`, "an id", ""},
	{`a«:» hover`, "pseudo-class right after", ""},
	{`é > «{»`, "found `{`", ""},
	{`[a]«div»`, "must come first", ""},
	{`a«|» .b`, "`,`", ""},
	{`«svg|»a`, "namespace", `*|a`},
	{`«#123»`, "cannot start with `1`", `[id='123']`},
	{`div«.2xl»`, "cannot start", `div[class~='2xl']`},
	{`«#1§»`, "[id='1{…}']", ""},
	{`.w-1«/»2`, `\/`, `.w-1\/2`},
	{`#form«:email»`, "part of a name", `#form\:email`},
	{`[href=«/a/b»]`, "quotes", `[href='/a/b']`},
	{`[data-id=«7» ]`, "quotes", `[data-id='7' ]`},
	{`[name=«user[email]»]`, "quotes", `[name='user[email]']`},
	{`[title=«Sign in»]`, "quotes", `[title='Sign in']`},
	{`[title=«“Sign in”»]`, "straight quotes", `[title='Sign in']`},
	{`[href=«/§»]`, "'/{…}'", ""},
	{`«[a=]»`, "needs a value", ""},
	{`[a«==»'b']`, "single", `[a='b']`},
	{`[a«!=»'b']`, ":not([a=…])", ""},
	{`[xlink«:»href]`, `\:`, `[xlink\:href]`},
	{`[a='b' «x»]`, "expected `]`", ""},
	{`a[«@href»]`, "without `@`", `a[href]`},
	{`#list li«[2]»`, "no index", `#list li:nth-of-type(2)`},
	{`a«:contains»('Next')`, ":has-text", `a:has-text('Next')`},
	{`:is(a«:contains»('§'))`, ":has-text", `:is(a:has-text('§'))`},
	{`a«:frist-child»`, "did you mean", `a:first-child`},
	{`a«:has_text»('x')`, "did you mean", `a:has-text('x')`},
	{`a«:hidden»`, "not CSS", `a:not(:visible)`},
	{`a«:eq»(1)`, ":nth-match", ""},
	{`a«:first»`, ":first-child", ""},
	{`a«:right-of»(b)`, "not part of the flow language", ""},
	{`a«::hover»`, "one colon", `a:hover`},
	{`a«::befor»`, "did you mean", `a::before`},
	{`a«::before» b`, "nothing can follow", ""},
	{`a:not(«::before»)`, "pseudo-element", ""},
	{`a«:visible(»)`, "no argument", ""},
	{`a«:has-text»`, "needs an argument", ""},
	{`a:not«()»`, "needs an argument", ""},
	{`a:has-text(«Sign in»)`, "quotes", `a:has-text('Sign in')`},
	{`a:has-text(«‘Pay’»)`, "straight quotes", `a:has-text('Pay')`},
	{`a:has-text(«§»)`, "'{…}'", ""},
	{`a:has-text('O'«B»rien')`, "expected `)`", ""},
	{"a:text('a«\n»b')", "line break", ""},
	{`:text-matches(«'(a'»)`, "never closed", ""},
	{`:text-matches(«'*a'»)`, "nothing before it", ""},
	{`:text-matches('a', «'x'»)`, "flags", ""},
	{`:nth-match(a«)»`, "needs a position", `:nth-match(a, 1)`},
	{`:nth-match(a, «0»)`, "first match is 1", ""},
	{`:nth-child(«first»)`, "formula", ""},
	{`:nth-child(«1.5»)`, "formula", ""},
	{`:nth-child(1 of «:visible»)`, ":nth-match", ""},
	{`form« >> »button`, "Playwright", `form button`},
	{`form« >> text=Pay now»`, "Playwright", `form :text('Pay now')`},
	{`li «>>» nth=0`, ":nth-match", ""},
	{`«text=Log in»`, "`text` selector", `:text('Log in')`},
	{`«text="Log in"»`, "`text` selector", `:text-is('Log in')`},
	{`«css=a.b»`, "remove it", `a.b`},
	{`«xpath=»//a`, "keyword", ""},
	{`«data-testid=pay»`, "brackets", `[data-testid='pay']`},
	{`button «'Pay'»`, ":text('Pay')", ""},
	{`«//a[@id='x']»`, "XPath", ""},
	{`«//a[»`, "XPath", ""},
}

func TestCSSMistakes(t *testing.T) { testMistakes(t, cssMistakes, checkCSS) }

func testMistakes(t *testing.T, mistakes []mistake, check func(string) *Problem) {
	for _, m := range mistakes {
		before, rest, _ := strings.Cut(m.marked, "«")
		inside, after, _ := strings.Cut(rest, "»")
		problem := check(before + inside + after)
		if problem == nil {
			t.Errorf("%s: not flagged", m.marked)
			continue
		}
		width := func(text string) int { return len(strings.ReplaceAll(text, "§", "h")) }
		if problem.Start != width(before) || problem.End != width(before+inside) || !strings.Contains(problem.Message, m.says) {
			t.Errorf("%s: got %d-%d %q, want it to say %q", m.marked, problem.Start, problem.End, problem.Message, m.says)
		}
		fixed := ""
		if problem.Replacement != "" {
			fixed = before + problem.Replacement + after
			if again := check(fixed); again != nil {
				t.Errorf("%s: the fix %s is wrong too: %s", m.marked, fixed, again.Message)
			}
		}
		if fixed != m.fixed {
			t.Errorf("%s: fixed to %q, want %q", m.marked, fixed, m.fixed)
		}
	}
}

func TestTheOtherKindIsOfferedOnlyIfItIsRight(t *testing.T) {
	for text, want := range map[string]Kind{`//a[@id='x']`: XPath, `(//a)[2]`: XPath, `.//a`: XPath, `//a[`: "", `//a[@id='§']`: ""} {
		if got := checkCSS(text).Kind; got != want {
			t.Errorf("css %s: got %q, want %q", text, got, want)
		}
	}
	for text, want := range map[string]Kind{`#go`: CSS, `ul > li`: CSS, `.a`: CSS, `a[`: ""} {
		if got := CheckXPath(text).Kind; got != want {
			t.Errorf("xpath %s: got %q, want %q", text, got, want)
		}
	}
}

func TestNestingLimit(t *testing.T) {
	css := func(depth int) *Problem {
		return checkCSS(strings.Repeat(":not(", depth) + "a" + strings.Repeat(")", depth))
	}
	xpath := func(depth int) *Problem {
		return CheckXPath(strings.Repeat("(", depth) + "/" + strings.Repeat(")", depth))
	}
	for _, check := range []func(int) *Problem{css, xpath} {
		if problem := check(maxNesting); problem != nil {
			t.Errorf("at the limit: %s", problem.Message)
		}
		for _, depth := range []int{maxNesting + 1, 1_000_000} {
			if problem := check(depth); problem == nil || !strings.Contains(problem.Message, "100 levels") {
				t.Errorf("%d levels: got %v", depth, problem)
			}
		}
	}
}

func TestCheckingValidSelectorsAllocatesNothing(t *testing.T) {
	parts := []Part{{Text: `#invoices tr:nth-child(2n+1):has(> td:text-is('INV-1')) a[href$=".pdf"]:not(.old)`}}
	allocations := testing.AllocsPerRun(10, func() {
		if CheckCSS(parts) != nil || CheckXPath(`//tr[td[contains(., 'x') and position() > 1]]/following-sibling::tr[1]`) != nil {
			t.Fatal("flagged")
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestPlans(t *testing.T) {
	for text, want := range map[string]string{
		`a > .b`:           `{"native":"a > .b","list":[[{"combinator":" ","css":"a"},{"combinator":">","css":".b"}]]}`,
		`a:text('\41 ').b`: `{"list":[[{"combinator":" ","css":"a.b","filters":[{"name":"text","text":"A"}]}]]}`,
		`:has(:scope > a)`: `{"list":[[{"combinator":" ","filters":[{"name":"has","list":[[{"combinator":">","css":"a"}]]}]}]]}`,
		`:nth-match(a, 2)`: `{"list":[[{"combinator":" ","filters":[{"name":"nth-match","index":2,"list":[[{"combinator":" ","css":"a"}]]}]}]]}`,
	} {
		plan, err := CompileCSS(text)
		encoded, _ := json.Marshal(plan)
		if got := strings.ReplaceAll(string(encoded), `\u003e`, ">"); err != nil || got != want {
			t.Errorf("%s: got %s, %v", text, got, err)
		}
	}
}

func TestTablesAreSortedForSearch(t *testing.T) {
	byName := func(a, b pseudo) int { return strings.Compare(a.name, b.name) }
	if !slices.IsSortedFunc(pseudoClasses[:], byName) || !slices.IsSortedFunc(pseudoElements[:], byName) {
		t.Error("pseudo-classes or pseudo-elements are out of order")
	}
	for _, role := range Roles {
		if !IsRole(role.Name) || !IsRole(strings.ToUpper(role.Name)) {
			t.Errorf("%s is not found", role.Name)
		}
	}
	if IsRole("buton") || IsRole("widget") || IsRole("") {
		t.Error("found a role that no element can have")
	}
	if !TakesArgument("has-text") || TakesArgument("visible") {
		t.Error("TakesArgument is wrong")
	}
}

func BenchmarkCheckCSS(b *testing.B) {
	parts := partsOf(`#invoices tr:has(td:text-is('§')) a[href$=".pdf"]`)
	for b.Loop() {
		if problem := CheckCSS(parts); problem != nil {
			b.Fatal(problem)
		}
	}
}
