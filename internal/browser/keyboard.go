package browser

import (
	"context"
	"time"
	"unicode"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"github.com/flow-lsp/flow-lsp/internal/browser/devtools"
	"github.com/flow-lsp/flow-lsp/internal/fault"
)

const keyInterval = 20 * time.Millisecond

// keyboard sends real input to the control that has the focus.
type keyboard struct {
	page    *Page
	step    *step
	in      *scope
	effects *effects
	// confined is true if the text must not leave the control's document.
	confined bool
}

func (k keyboard) typeText(ctx context.Context, text string) error {
	var next time.Time
	for _, character := range text {
		sleep(ctx, time.Until(next))
		next = time.Now().Add(keyInterval)
		if err := k.send(ctx, func(ctx context.Context) error { return k.press(ctx, keyFor(character)) }); err != nil {
			return err
		}
	}
	return nil
}

func (k keyboard) replaceSelection(ctx context.Context, text string) error {
	return k.send(ctx, func(ctx context.Context) error {
		if text == "" {
			return k.press(ctx, input.DispatchKeyEventParams{Key: "Delete", Code: "Delete", WindowsVirtualKeyCode: 46})
		}
		_, err := devtools.Call(ctx, k.in.tab.target, input.InsertText, input.InsertTextParams{Text: text})
		return err
	})
}

// send checks where input would go, and then sends it. It stops if the page begins to navigate.
func (k keyboard) send(ctx context.Context, input func(context.Context) error) error {
	ctx, cancel := patiently(ctx, k.step.deadline)
	defer cancel()
	ctx, stop := k.page.whileStaying(ctx, k.effects)
	defer stop()
	focused, err := call[bool](ctx, k.in.world(), "keepFocus", k.step.chain)
	if err != nil {
		return err
	}
	if !focused && k.confined {
		return fault.New(fault.WrongElement, "stopped typing a secret: the page moved the focus to another frame")
	}
	return input(ctx)
}

func (k keyboard) press(ctx context.Context, key input.DispatchKeyEventParams) error {
	key.Type = input.DispatchKeyEventTypeKeyDown
	devtools.Send(k.in.tab.target, input.DispatchKeyEvent, key)
	key.Type, key.Text, key.UnmodifiedText = input.DispatchKeyEventTypeKeyUp, "", ""
	_, err := devtools.Call(ctx, k.in.tab.target, input.DispatchKeyEvent, key)
	return err
}

// keyFor returns the key of a US keyboard for a character, or else a key that has only its text.
func keyFor(character rune) input.DispatchKeyEventParams {
	text := string(character)
	event := input.DispatchKeyEventParams{Key: text, Text: text, UnmodifiedText: text}
	// Beyond ASCII, the table uses letters such as ą to stand for named keys.
	if key, ok := kb.Keys[character]; ok && character < unicode.MaxASCII {
		event.Code, event.WindowsVirtualKeyCode = key.Code, key.Windows
		if key.Shift {
			event.Modifiers = int64(kb.ModifierShift)
		}
	}
	return event
}
