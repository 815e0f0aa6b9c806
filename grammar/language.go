package grammar

// #cgo CFLAGS: -std=c11 -I${SRCDIR}/src
// const void *tree_sitter_flow(void);
import "C"

import (
	"context"
	"embed"
	"sync"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

// Go's build cache does not see the files that language.c includes, unless they are named here.
//
//go:embed src/*.c src/*.h
var _ embed.FS

var language = sitter.NewLanguage(C.tree_sitter_flow())

var parsers = sync.Pool{New: func() any {
	parser := sitter.NewParser()
	parser.SetLanguage(language)
	return parser
}}

// parseTree parses text, reusing what it can of an edited old tree, which may be nil.
func parseTree(text string, old *sitter.Tree) *sitter.Tree {
	parser := parsers.Get().(*sitter.Parser)
	defer parsers.Put(parser)
	// A context that can be cancelled may cancel a later parse instead of this one.
	tree, err := parser.ParseCtx(context.Background(), old, unsafe.Slice(unsafe.StringData(text), len(text)))
	if err != nil {
		panic("the generated parser does not fit the tree-sitter library: " + err.Error())
	}
	return tree
}
