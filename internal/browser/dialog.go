package browser

import (
	"github.com/chromedp/cdproto/page"

	"github.com/flow-lsp/flow-lsp/internal/browser/devtools"
)

// Dialog is a native dialog.
type Dialog struct {
	// Type is "alert", "confirm" or "prompt".
	Type string
	// Message is masked.
	Message string
	// URL is that of the frame that raised it, not masked.
	URL string
}

// Answer closes a dialog. An accepted prompt keeps its default text if Text is nil.
type Answer struct {
	Accept bool
	Text   *string
}

func (o SessionOptions) answerDialog(in devtools.Target, e page.EventJavascriptDialogOpening) {
	answer := Answer{Accept: e.Type == page.DialogTypeBeforeunload}
	if !answer.Accept && o.OnDialog != nil {
		answer = o.OnDialog(Dialog{Type: string(e.Type), Message: o.Mask(e.Message), URL: e.URL})
	}
	if answer.Text == nil {
		answer.Text = &e.DefaultPrompt
	}
	devtools.Send(in, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: answer.Accept, PromptText: *answer.Text})
}
