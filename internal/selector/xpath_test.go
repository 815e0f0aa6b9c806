package selector

import "testing"

var validXPath = []string{
	`/`, `.`, `..`, `a`, `//a`, `.//a/..`, `//*[@id="a"]/b[2]`, `(//a | //b)[last()]`, `id('a')//b`, `//a/@href`, `//a/text()`,
	`//div[div div div]`, `//a[* * * > -1.]`, `//a[b and(c)]`, `// a [ . = 'x' ] / child :: b`, `//and/or`, `//é`, `//my-element.x`,
	`//a[contains(normalize-space(), "it's") or not(@b != .5)]`, `//a[concat('a', 'b', 'c')][count(b | c) mod 2]`,
	`//processing-instruction('a')`, `//comment()/following-sibling::node()`, `//*[local-name()='svg']`, `//text`,
}

func TestValidXPathIsNotFlagged(t *testing.T) {
	for _, text := range validXPath {
		if problem := CheckXPath(text); problem != nil {
			t.Errorf("%s: %s", text, problem.Message)
		}
	}
}

var xpathMistakes = []mistake{
	{`« »`, "empty", ""},
	{`//a«[»`, "never closed", ""},
	{`//a«[»@id='x'`, "add `]`", ""},
	{`//a[@id=«'»x]`, "never closed", ""},
	{`//a[«]»`, "expected a name", ""},
	{`//a«/» `, "after `/`", ""},
	{`//a«]»`, "closes nothing", ""},
	{`//a[contains(., 'x'«]»`, "expected `)`", ""},
	{`//a[@id«==»'x']`, "write `=`", `//a[@id='x']`},
	{`//a[@b«&&»@c]`, "write `and`", `//a[@b and @c]`},
	{`//a[@b «OR» @c]`, "lower case", `//a[@b or @c]`},
	{`//a[.=«“x”»]`, "curly quote", `//a[.='x']`},
	{"//a[@b«\u00a0»or @c]", "non-breaking space", `//a[@b or @c]`},
	{`//a[«contians»(., 'x')]`, "did you mean", `//a[contains(., 'x')]`},
	{`//a[«ends-with»(., 'x')]`, "XPath 2.0", ""},
	{`//a[«frobnicate»()]`, "it has `contains`", ""},
	{`//a[«contains('x')»]`, "1 argument; write `contains(., 'text')`", ""},
	{`//a[«text(»'x')]`, "no argument", ""},
	{`//a/«normalize-space»()`, "cannot be a step", ""},
	{`//a/«folowing-sibling»::b`, "did you mean", `//a/following-sibling::b`},
	{`//a/parent«:»b`, "two colons", `//a/parent::b`},
	{`//«svg:path»`, "namespace", `//*[local-name()='path']`},
	{`//a/«..»[@id]`, "brackets", `//a/parent::node()[@id]`},
	{`//a[@id=«$id»]`, "no variables", ""},
	{`«count(//a)»`, "a number", ""},
	{`«//a/@id = 'x'» `, "true or false", ""},
	{`//a | «'b'»`, "works on nodes", ""},
	{`//a[count(«1»)]`, "works on nodes", ""},
	{`«xpath=//a»`, "remove it", `//a`},
	{`«#go»`, "this is CSS", ""},
}

func TestXPathMistakes(t *testing.T) { testMistakes(t, xpathMistakes, CheckXPath) }
