package exec

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/flow-lsp/flow-lsp/internal/browser"
)

// Unless every step is to have a picture, they are rationed so that a run that passes hardly pays for them.
const (
	// glimpseInterval earns one picture, and glimpseReserve is how many can be saved up.
	glimpseInterval = 500 * time.Millisecond
	glimpseReserve  = 3
	// searchShare is how many times as long as the search for secrets took is rested after it, on a large page.
	searchShare = 40
)

// camera takes the pictures of a trace.
type camera struct {
	// uses has each page's count at its last picture.
	uses map[*browser.Page]int

	// due is the latest step that touched a page, and wanted wakes the goroutine that takes its picture.
	due    atomic.Pointer[subject]
	wanted chan struct{}
	stop   func()
}

type subject struct {
	page *browser.Page
	step int
}

// photograph is called between steps. If the page was touched, the step that started last gets a picture.
func (r *run) photograph(ctx context.Context) {
	c := r.camera
	if c == nil || r.page == nil || c.uses[r.page] == r.page.Uses()+1 {
		return
	}
	if r.Trace == traceOn {
		if picture, err := r.page.Picture(ctx, false, r.vault.Find); err == nil {
			r.events.send(pictured{r.started, picture.URL, picture})
		}
	} else {
		c.due.Store(&subject{r.page, r.started})
		select {
		case c.wanted <- struct{}{}:
		default:
		}
	}
	c.uses[r.page] = r.page.Uses() + 1 // a page that has just opened has none
}

func (r *run) startCamera(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan struct{})
	r.camera = &camera{uses: map[*browser.Page]int{}, wanted: make(chan struct{}, 1), stop: func() { cancel(); <-stopped }}
	go func() {
		defer close(stopped)
		_ = guarded(func() error { return r.takeGlimpses(ctx) }) // a run needs no pictures
	}()
}

func (r *run) stopCamera() {
	if r.camera != nil {
		r.camera.stop()
	}
}

// takeGlimpses works beside the run, which never waits for it.
func (r *run) takeGlimpses(ctx context.Context) error {
	// paidUntil is when the pictures so far will have been earned.
	var paidUntil time.Time
	var done *subject
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-r.camera.wanted:
		}
		of := r.camera.due.Load()
		if of == done {
			continue
		}
		picture, searched, err := of.page.Glimpse(ctx, r.vault.Find, func() {
			if latest := r.camera.due.Load(); latest.page == of.page {
				of = latest
			}
		})
		cost := searchShare * searched
		if err == nil {
			r.events.send(pictured{of.step, picture.URL, picture})
			done, cost = of, max(cost, glimpseInterval)
		}
		paidUntil = time.Now().Add(max(time.Until(paidUntil), 0) + cost)
		if err := sleep(ctx, time.Until(paidUntil)-(glimpseReserve-1)*glimpseInterval); err != nil {
			return err
		}
	}
}
