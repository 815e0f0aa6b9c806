package grammar_test

import (
	"fmt"

	"github.com/flow-lsp/flow-lsp/grammar"
)

func ExampleParse() {
	file := grammar.Parse(`flow { store total 1  store tax }`)
	fmt.Println(len(file.Flow().Body.Stmts), "statements")
	for _, mistake := range file.Mistakes {
		fmt.Println(mistake.Code, "at byte", mistake.Start)
	}
	// Output:
	// 2 statements
	// syntax-error at byte 28
}

func ExampleDocument() {
	var document grammar.Document
	defer document.Close()
	for _, text := range []string{`flow { store total }`, `flow { store total 1 }`} {
		fmt.Println(len(document.Update(text).Mistakes), "mistakes")
	}
	// Output:
	// 1 mistakes
	// 0 mistakes
}
