package analysis_test

import (
	"fmt"

	"github.com/flow-lsp/flow-lsp/analysis"
	"github.com/flow-lsp/flow-lsp/grammar"
)

func ExampleCheck() {
	file := grammar.Parse(`flow { in shop { fill { css "#pin" } $secrets.pasword } }`)
	env := analysis.Environment{Platforms: map[string][]string{"shop": {"password"}}}
	for _, finding := range analysis.Check(file, env) {
		fmt.Println(finding.Severity, finding.Code, "at", file.Source(finding))
		for _, edit := range finding.Fixes[0].Edits {
			fmt.Println("write", edit.Text)
		}
	}
	// Output:
	// error unknown-secret at pasword
	// write password
}

// Make a rule stricter.
func ExampleEnvironment() {
	env := analysis.Environment{Rules: map[analysis.Code]analysis.Severity{"unused-local": analysis.Error}}
	for _, finding := range analysis.Check(grammar.Parse(`flow { $total = 1 }`), env) {
		fmt.Println(finding.Severity, finding.Code)
	}
	// Output: error unused-local
}
