package exec

import (
	"context"
	"errors"

	"github.com/flow-lsp/flow-lsp/internal/browser"
)

// browsing is a browser that starts while the first steps run. Its other fields may be read once ready is closed.
type browsing struct {
	ready   chan struct{}
	process *browser.Browser
	session *browser.Session
	err     error
}

// startBrowser begins to start one, if the program needs it.
func (r *run) startBrowser(ctx context.Context) error {
	state, err := r.loadSession()
	if err != nil || !r.program.usesBrowser() {
		return err
	}
	options, err := r.browserOptions()
	if err == nil {
		err = r.program.findSites()
	}
	if err == nil {
		options.Path, err = browser.Find(options.Path)
	}
	if err == nil {
		err = r.chooseOutDir()
	}
	if err != nil {
		return err
	}
	b := &browsing{ready: make(chan struct{})}
	r.browser = b
	sessionOptions := browser.SessionOptions{State: state, OutDir: r.OutDir, OnDialog: r.program.answerDialog, OnWarning: r.events.warn, Mask: r.vault.Mask}
	go func() {
		b.err = guarded(func() (err error) {
			if b.process, err = browser.Launch(ctx, options); err == nil {
				b.session, err = b.process.NewSession(ctx, sessionOptions)
			}
			return err
		})
		close(b.ready)
		if b.err != nil {
			return
		}
		// A step may be waiting for something other than the page: the model, a dialog or a person.
		select {
		case <-b.session.Done():
			r.abort(b.session.Err())
		case <-ctx.Done():
		}
	}()
	return nil
}

func (r *run) browserOptions() (browser.Options, error) {
	configured := r.project.Config.Browser
	var failures []error
	expand := func(key, text string) string {
		text, err := r.vault.Expand("browser."+key, text)
		failures = append(failures, err)
		return text
	}
	options := browser.Options{
		Path:     r.Browser,
		Headed:   r.Headed,
		Viewport: browser.Size{Width: configured.Width, Height: configured.Height},
		Locale:   expand("locale", configured.Locale),
		Timezone: expand("timezone", configured.Timezone),
	}
	if options.Path == "" {
		options.Path = r.project.Program(expand("path", configured.Path))
	}
	for _, arg := range configured.Args {
		options.Args = append(options.Args, expand("args", arg))
	}
	return options, errors.Join(failures...)
}

// openPage opens the tab of a platform, given its name, or that of a runbook, given "".
func (r *run) openPage(ctx context.Context, _, url string) (*browser.Page, error) {
	session, err := r.browser.await(ctx)
	if err != nil {
		return nil, err
	}
	return session.Open(ctx, url)
}

func (b *browsing) await(ctx context.Context) (*browser.Session, error) {
	select {
	case <-b.ready:
		return b.session, b.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (r *run) closeBrowser(ctx context.Context) {
	r.abort(nil) // in case it is still starting
	<-r.browser.ready
	if r.browser.process != nil {
		defer r.browser.process.Close()
	}
	if r.browser.err == nil && r.Session != "" {
		r.keepSession(ctx)
	}
}
