package grammar

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flow-lsp/flow-lsp/internal/source"
)

func TestParseOnceAgreesWithTreeSitter(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	texts := []string{"", " \n", "// only\n", "\ufeff", "\ufeff" + sample, "\ufeff\ufeff x", sample + "// last"}
	for range 2000 {
		texts = append(texts, randomText(r, r.IntN(30)), randomEdit(r, randomEdit(r, sample)))
	}
	for _, text := range texts {
		text = strings.ToValidUTF8(text, "?")
		tree := parseTree(text, nil)
		want := flatten(tree, nil, nil, source.Change{})
		tree.Close()
		if got, ok := parseOnce(text, nil); !ok || !slices.Equal(got, want) {
			t.Fatalf("%q: %v\n got %v\nwant %v", text, ok, got, want)
		}
	}
}
