package exec_test

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flow-lsp/flow-lsp/exec"
)

func TestAPersonAnswersARunbook(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, filepath.Join(dir, "secrets.json"), `{"token": "t0ken-value", "pin": 918273}`)
	request := exec.Request{Path: filepath.Join(dir, "a.yaml"), SecretsFile: filepath.Join(dir, "secrets.json"), StepDelay: new(time.Duration(0)), Text: new(`
settings: { pauseBetweenSteps: 3600000, stopOnError: false }
variables:
  name: { source: prompt, description: Your name }
  word: { source: prompt, sensitive: true }
  token: { source: prompt }
steps:
  - action: { type: memory }
    loop: { forEach: "[0, 1, 2, 3]" }
    steps:
      - description: "{{name}} {{item}} {{word}} {{token}} {{pin}}"
        requiresConfirmation: true
        action: { type: memory }
        memoryOperations: [{ type: append, collection: done, source: item }]
`)}
	var asked []string
	request.Input = func(_ context.Context, message string, sensitive bool) (string, error) {
		asked = append(asked, fmt.Sprint(message, " ", sensitive))
		return map[bool]string{false: "Ada", true: "hunter2"}[sensitive], nil
	}
	decisions := []exec.Decision{exec.Skip, exec.Approve, exec.Abort}
	request.Confirm = func(_ context.Context, message string) (decision exec.Decision, _ error) {
		asked = append(asked, message)
		decision, decisions = decisions[0], decisions[1:]
		return decision, nil
	}
	var ends []string
	report := exec.Run(t.Context(), request, func(event exec.Event) {
		if step, ok := event.(exec.StepFinished); ok {
			ends = append(ends, fmt.Sprint(step.Line, " ", step.Status, " ", step.Skipped))
		}
	})
	if want := []string{"Your name (name) false", "word true", "Ada 0 *** *** ***", "Ada 1 *** *** ***", "Ada 2 *** *** ***"}; !slices.Equal(asked, want) {
		t.Errorf("asked %q, want %q", asked, want)
	}
	if got, want := strings.Join(ends, ", "), "11 passed true, 11 passed false, 11 cancelled false, 8 cancelled false"; got != want {
		t.Errorf("the steps ended as %q, want %q", got, want)
	}
	if report.Status != exec.Cancelled || string(report.Store) != `{"captures":{},"collections":{"done":["1"]}}` {
		t.Errorf("%s with %s and %+v", report.Status, report.Store, report.Error)
	}
}

func TestExpressionsThatRunAwayMeetALimit(t *testing.T) {
	t.Parallel()
	text := "variables:\n  v0: { source: fixed, value: x }\n"
	for i := range 60 {
		text += fmt.Sprintf("  v%d: { source: expression, expression: '{{v%d}}{{v%[2]d}}' }\n", i+1, i)
	}
	text += "steps: [{ url: 'https://{{v60}}', action: { type: wait } }]"
	report := exec.Run(t.Context(), exec.Request{Path: filepath.Join(t.TempDir(), "a.yaml"), Text: &text}, nil)
	if report.Error == nil || report.Error.Code != "bad-value" || !strings.Contains(report.Error.Message, "limit") {
		t.Errorf("got %+v", report.Error)
	}
}
