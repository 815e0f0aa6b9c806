package exec

import (
	"context"
	"sync"
	"time"

	"github.com/flow-lsp/flow-lsp/internal/browser"
)

// Unless every step is to have a picture, they are rationed, so that a run that passes hardly pays for them.
const (
	// glimpseInterval earns one picture taken beside the run, and glimpseReserve is how many can be saved up.
	glimpseInterval = 750 * time.Millisecond
	glimpseReserve  = 3
	// searchShare is how many times as long as the search for secrets takes must pass before it, and again after it.
	// On a large page it takes about searchPerElement for each.
	searchShare      = 40
	searchPerElement = 2 * time.Microsecond
	// A page is often left before a glimpse of it is done. So the run waits for the picture of a new address,
	// if there is pictureTime left of one part in waitShare of its time so far.
	waitShare   = 16
	pictureTime = 80 * time.Millisecond
)

// camera takes the pictures of a trace.
type camera struct {
	started time.Time
	// seen and waited belong to the run's goroutine.
	seen   map[*browser.Page]sight
	waited time.Duration

	// wanted has the latest step that is due a glimpse. lens is held for each picture.
	wanted chan subject
	lens   sync.Mutex
	stop   func()

	mu sync.Mutex
	// latest is the last step that touched a page, and abandon ends the glimpse that is under way.
	latest  subject
	abandon context.CancelFunc
}

// sight is a page at its last picture.
type sight struct {
	uses int
	// url is the last address that a picture was waited for.
	url string
}

type subject struct {
	page *browser.Page
	step int
}

// photograph is called between steps. If the page was touched, the step that started last is due a picture.
func (r *run) photograph(ctx context.Context) {
	c, page := r.camera, r.page
	if c == nil || page == nil {
		return
	}
	last, known := c.seen[page]
	if known && last.uses == page.Uses() {
		return
	}
	of, credit := subject{page, r.started}, time.Since(c.started)/waitShare-c.waited
	switch url := page.URL(); {
	case r.Trace == traceOn:
		r.takePicture(ctx, of)
	case url != last.url && credit >= pictureTime && !r.Headed: // a window may flicker
		ctx, cancel := context.WithTimeout(ctx, credit)
		defer cancel()
		began := time.Now()
		if c.affords(ctx, page) {
			r.takePicture(ctx, of)
		}
		last.url, c.waited = url, c.waited+time.Since(began)
	default:
		c.want(of)
	}
	c.seen[page] = sight{page.Uses(), last.url}
}

// affords reports whether the run has gone on for long enough to search a page of this size.
func (c *camera) affords(ctx context.Context, page *browser.Page) bool {
	elements, err := page.Elements(ctx)
	return err == nil && time.Duration(elements)*searchPerElement*searchShare <= time.Since(c.started)
}

func (r *run) takePicture(ctx context.Context, of subject) {
	if picture, err := r.pictureOf(ctx, of.page, false); err == nil {
		r.events.send(pictured{of.step, picture.URL, picture})
	}
}

// pictureOf takes one now, as a PNG or a JPEG. A page can follow its secrets for one picture at a time.
func (r *run) pictureOf(ctx context.Context, page *browser.Page, asPNG bool) (*browser.Picture, error) {
	if c := r.camera; c != nil {
		c.forget()
		c.mu.Lock()
		c.abandon()
		c.mu.Unlock()
		c.lens.Lock()
		defer c.lens.Unlock()
	}
	return page.Picture(ctx, asPNG, r.vault.Find)
}

func (c *camera) want(of subject) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.latest = of
	c.forget()
	c.wanted <- of
}

func (c *camera) forget() {
	select {
	case <-c.wanted:
	default:
	}
}

func (r *run) startCamera(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	var glimpsing sync.WaitGroup
	r.camera = &camera{
		seen: map[*browser.Page]sight{}, started: time.Now(), wanted: make(chan subject, 1),
		abandon: func() {}, stop: func() { cancel(); glimpsing.Wait() },
	}
	glimpsing.Go(func() {
		_ = guarded(func() error { return r.takeGlimpses(ctx) }) // a run needs no pictures
	})
}

func (r *run) stopCamera() {
	if r.camera != nil {
		r.camera.stop()
	}
}

// takeGlimpses works beside the run, which does not wait for it.
func (r *run) takeGlimpses(ctx context.Context) error {
	// paidUntil is when the pictures so far will have been earned.
	var paidUntil time.Time
	for {
		select {
		case <-ctx.Done():
			return nil
		case of := <-r.camera.wanted:
			paidUntil = time.Now().Add(max(time.Until(paidUntil), 0) + r.glimpse(ctx, of))
		}
		if err := sleep(ctx, time.Until(paidUntil)-(glimpseReserve-1)*glimpseInterval); err != nil {
			return err
		}
	}
}

// glimpse gives its picture to the step that has come last by the time it is taken.
func (r *run) glimpse(ctx context.Context, of subject) (cost time.Duration) {
	c := r.camera
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c.mu.Lock()
	c.abandon = cancel
	c.mu.Unlock()
	c.lens.Lock()
	defer c.lens.Unlock()
	if !c.affords(ctx, of.page) {
		return glimpseInterval / 4
	}
	picture, searched, err := of.page.Glimpse(ctx, r.vault.Find, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.latest.page == of.page {
			of = c.latest
			c.forget()
		}
	})
	if err != nil {
		return searchShare * searched
	}
	r.events.send(pictured{of.step, picture.URL, picture})
	return max(searchShare*searched, glimpseInterval)
}
