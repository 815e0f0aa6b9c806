package flowgen

import (
	"testing"

	"github.com/flow-lsp/flow-lsp/analysis"
	"github.com/flow-lsp/flow-lsp/grammar"
	"github.com/flow-lsp/flow-lsp/internal/project"
	"github.com/flow-lsp/flow-lsp/internal/runbook"
	"github.com/flow-lsp/flow-lsp/internal/runbook/lint"
)

func TestFlowsHaveNoFindings(t *testing.T) {
	loader := project.Loader{Read: func(string) (string, error) { return Config, nil }}
	env := loader.Configuration("flow.config.yaml").Env
	for seed := range uint64(50) {
		if found := analysis.Check(grammar.Parse(Flow(seed, 2500)), env); len(found) > 0 {
			t.Fatalf("seed %d: %v", seed, found)
		}
	}
}

func TestRunbooksHaveNoFindings(t *testing.T) {
	for seed := range uint64(50) {
		if found := lint.Check(runbook.Parse(Runbook(seed, 2500)), nil); len(found) > 0 {
			t.Fatalf("seed %d: %v", seed, found)
		}
	}
}

func TestLanguagesGetAsManyBytes(t *testing.T) {
	for name, generate := range map[string]func(uint64, int) string{"flow": Flow, "python": Python, "runbook": Runbook, "workflow": Workflow} {
		total := 0
		for seed := range uint64(200) {
			total += len(generate(seed, 2500))
		}
		if mean := total / 200; mean < 2475 || mean > 2525 {
			t.Errorf("%s: the mean size is %d", name, mean)
		}
	}
}
