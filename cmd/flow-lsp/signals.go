package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// endingSignals are caught by every command that has a browser to close.
var endingSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}

// outliveReaders makes it a write error, and not the end, when a reader goes away: `head`, an editor or a browser.
func outliveReaders() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

// grace is how long rows may go on after a signal, if nobody is there to send a second one.
const grace = 5 * time.Second

// stopInStages makes the first signal close enough, so that what is under way can finish. The second ends ctx.
func stopInStages(parent context.Context, note func(string)) (ctx context.Context, enough <-chan struct{}, stop func()) {
	ctx, stop = context.WithCancel(parent)
	signals, first := make(chan os.Signal, 2), make(chan struct{})
	signal.Notify(signals, endingSignals...)
	go func() {
		defer signal.Stop(signals)
		defer stop()
		var patience <-chan time.Time
		select {
		case <-ctx.Done():
			return
		case received := <-signals:
			close(first)
			if received == syscall.SIGINT && isAttended() {
				note("letting the rows that are running finish; press Ctrl-C again to cut them off")
			} else {
				note(fmt.Sprintf("giving the rows that are running %.0f s to finish", grace.Seconds()))
				patience = time.After(grace)
			}
		}
		select {
		case <-ctx.Done():
		case <-signals:
		case <-patience:
		}
	}()
	return ctx, first, stop
}
