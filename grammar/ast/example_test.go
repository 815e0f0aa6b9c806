package ast_test

import (
	"fmt"

	"github.com/flow-lsp/flow-lsp/grammar"
	"github.com/flow-lsp/flow-lsp/grammar/ast"
)

// List the selectors of a flow.
func ExampleInspect() {
	file := grammar.Parse(`flow { in shop { click { text "Pay" } store total extract { css "#total" } } }`)
	ast.Inspect(file, func(node ast.Node) bool {
		if strategy, ok := node.(*ast.Strategy); ok {
			fmt.Println(strategy.Kind.Text, file.Source(strategy.Value))
		}
		return true
	})
	// Output:
	// text "Pay"
	// css "#total"
}
