package differential

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"strings"
)

var seed = flag.Uint64("seed", 1, "the seed of the generated selectors")

// A grammar maps a rule's name to its alternatives, in which <name> stands for another rule.
// Each rule's first alternative ends soon, and is the one taken deep in the nesting.
type grammar map[string][]string

var reference = regexp.MustCompile(`<[a-z]+>`)

type generator struct {
	*rand.Rand
	rules grammar
}

func newGenerator(rules grammar) generator { return generator{rand.New(rand.NewPCG(*seed, 0)), rules} }

func (g generator) pick(choices []string) string { return choices[g.IntN(len(choices))] }

// expand replaces the rules in text, down to depth levels.
func (g generator) expand(text string, depth int) string {
	return reference.ReplaceAllStringFunc(text, func(name string) string {
		choices := g.rules[strings.Trim(name, "<>")]
		choice := g.pick(choices)
		if depth <= 0 && reference.MatchString(choice) {
			choice = choices[0]
		}
		return g.expand(choice, depth-1)
	})
}

// mutate makes a typing mistake: it drops, doubles, replaces or inserts something.
func (g generator) mutate(text string, pieces []string) string {
	runes := []rune(text)
	at := g.IntN(len(runes))
	before, here, after := string(runes[:at]), string(runes[at]), string(runes[at+1:])
	return g.pick([]string{before + after, before + here, before + here + here + after, before + g.pick(pieces) + after, before + g.pick(pieces) + here + after})
}
