package lsp_test

import (
	"encoding/json"
	"fmt"
	"testing"
)

func TestARunbookAsksTheEditor(t *testing.T) {
	const text = `settings: { pauseBetweenSteps: 0 }
variables: { word: { source: prompt, sensitive: true, description: Password } }
steps:
  - action: { type: memory }
    loop: { forEach: "[1, 2, 3]" }
    steps:
      - description: Pay {{item}} with {{word}}
        requiresConfirmation: true
        action: { type: memory }
        memoryOperations: [{ type: append, collection: paid, source: item }]
`
	e := connect(t, map[string]string{"a.runbook.yaml": text})
	e.call("initialize", object{
		"rootUri": e.uri(""), "capabilities": json.RawMessage(capable), "initializationOptions": object{"answersInput": true},
	}, nil)
	e.answersItself.Store(true)
	e.open("a.runbook.yaml", text)
	run := e.beginRun("a.runbook.yaml")
	e.send(object{"id": e.awaitMethod("flow-lsp/input", `{"message":"Password (word)","sensitive":true}`).ID, "result": "hunter2"})
	e.send(object{"id": e.awaitMethod("flow-lsp/input", "Pay 1 with ***").ID, "result": "Skip"})
	e.send(object{"id": e.awaitMethod("flow-lsp/input", "Pay 2 with ***").ID, "result": "Approve"})
	e.send(object{"id": e.awaitMethod("flow-lsp/input", "Pay 3 with ***").ID, "result": nil})
	e.awaitMethod("window/logMessage", "Pay 1 with *** (skipped)")
	var report struct {
		Status string
		Store  json.RawMessage
	}
	e.decode(e.answer(run), &report)
	same(t, []string{report.Status, string(report.Store)}, []string{"cancelled", `{"captures":{},"collections":{"paid":["2"]}}`})

	run = e.beginRun("a.runbook.yaml")
	question := e.awaitMethod("flow-lsp/input", "Password")
	e.call("workspace/executeCommand", object{"command": "flow-lsp.stop", "arguments": []string{e.uri("a.runbook.yaml")}}, nil)
	e.awaitMethod("$/cancelRequest", `{"id":`+string(question.ID)+`}`)
	same(t, e.reportOf(run).Status, "cancelled")

	// An editor that has not said that it answers is not asked.
	silent := start(t, capable, map[string]string{"a.runbook.yaml": text})
	silent.open("a.runbook.yaml", text)
	same(t, silent.reportOf(silent.beginRun("a.runbook.yaml")).Error.Code, "invalid-params")
}

func TestAnyEditorCanConfirmAStep(t *testing.T) {
	const step = "  - { description: Pay %d, requiresConfirmation: true, action: { type: memory } }\n"
	text := "settings: { pauseBetweenSteps: 0 }\nsteps:\n" + fmt.Sprintf(step+step, 1, 2)
	e := start(t, capable, map[string]string{"a.runbook.yaml": text})
	e.answersItself.Store(true)
	e.open("a.runbook.yaml", text)
	run := e.beginRun("a.runbook.yaml")
	e.send(object{"id": e.awaitMethod("window/showMessageRequest", "Pay 1").ID, "result": object{"title": "Approve"}})
	e.send(object{"id": e.awaitMethod("window/showMessageRequest", "Pay 2").ID, "result": nil})
	same(t, e.reportOf(run).Status, "cancelled")
}
