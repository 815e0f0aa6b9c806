package differential

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/flow-lsp/flow-lsp/internal/browser"
	"github.com/flow-lsp/flow-lsp/internal/selector"
)

const patience = time.Minute

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// startSession starts Chromium, and returns where it is too.
func startSession(t *testing.T, options browser.SessionOptions) (*browser.Session, string) {
	path := must(browser.Find(""))(t)
	chromium := must(browser.Launch(t.Context(), browser.Options{Path: path}))(t)
	t.Cleanup(chromium.Close)
	return must(chromium.NewSession(t.Context(), options))(t), path
}

// serve serves testdata, and returns its address.
func serve(t *testing.T, mux *http.ServeMux) string {
	mux.Handle("/", http.FileServer(http.Dir("testdata")))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

func query(kind selector.Kind, value string) selector.Query {
	return selector.Query{Strategies: []selector.Strategy{{Kind: kind, Value: value}}}
}
