package exec_test

import (
	"context"
	"fmt"

	"github.com/flow-lsp/flow-lsp/exec"
)

func ExampleRun() {
	request := exec.Request{
		Path:   "total.flow",
		Text:   new(`flow { store total $params.net * 1.25 }`),
		Params: []byte(`{"net": 80}`),
	}
	report := exec.Run(context.Background(), request, func(event exec.Event) {
		if step, ok := event.(exec.StepFinished); ok {
			fmt.Printf("line %d gave %s\n", step.Line, step.Value)
		}
	})
	fmt.Println(report.Status, string(report.Result))
	// Output:
	// line 1 gave 100
	// passed {"total":100}
}

// Tell a run that failed from one that could not be tried.
func ExampleReport_Refused() {
	for _, text := range []string{`flow { assert 1 > 2 }`, `flow { assert }`} {
		report := exec.Run(context.Background(), exec.Request{Path: "a.flow", Text: &text, Trace: "off"}, nil)
		fmt.Println(report.Status, report.Error.Code, report.Refused())
	}
	// Output:
	// failed assert-failed false
	// failed check-failed true
}
