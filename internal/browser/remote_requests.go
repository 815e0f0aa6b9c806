package browser

import (
	"bytes"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/flow-lsp/flow-lsp/internal/browser/devtools"
	"github.com/flow-lsp/flow-lsp/internal/fault"
)

// mostServedBytes bounds a file of a local site, which has to cross in one message.
const mostServedBytes = 32 << 20

// adapt makes a target of a remote browser act as one of ours does, by its flags, its preferences and its place.
func (s *Session) adapt(attached devtools.Target) {
	if !s.browser.isRemote() {
		return
	}
	patterns := []*fetch.RequestPattern{{ResourceType: network.ResourceTypeDocument, RequestStage: fetch.RequestStageResponse}}
	if s.options.Sites != nil {
		patterns = append(patterns, &fetch.RequestPattern{URLPattern: "http://127.0.0.1:*"}, &fetch.RequestPattern{URLPattern: "http://localhost:*"})
	}
	devtools.Send(attached, fetch.Enable, fetch.EnableParams{Patterns: patterns})
	devtools.Send(attached, emulation.SetScrollbarsHidden, emulation.SetScrollbarsHiddenParams{Hidden: true})
}

// requestPaused answers a request that adapt or visit asked to see. It needs the lock.
func (t *tab) requestPaused(in devtools.Target, e fetch.EventRequestPaused) {
	if t.hollow {
		answerWithEmptyPage(in, e)
		return
	}
	isTop := e.FrameID == t.main.id && e.ResourceType == network.ResourceTypeDocument
	if e.ResponseStatusCode != 0 && isTop {
		if headers, changed := pdfAsAttachment(e.ResponseHeaders); changed {
			devtools.Send(in, fetch.ContinueResponse, fetch.ContinueResponseParams{
				RequestID: e.RequestID, ResponseCode: e.ResponseStatusCode, ResponsePhrase: e.ResponseStatusText, ResponseHeaders: headers,
			})
			return
		}
	}
	if options := t.session.options; options.Sites != nil && e.ResponseStatusCode == 0 && e.ResponseErrorReason == "" {
		if request, err := http.NewRequestWithContext(t.session.life, e.Request.Method, e.Request.URL, http.NoBody); err == nil {
			if site := options.Sites(request.Host); site != nil {
				t.session.browser.background(func() { options.answerFor(site, request, in, e, isTop) })
				return
			}
		}
	}
	devtools.Send(in, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
}

// pdfAsAttachment keeps a PDF out of the browser's viewer, under the name that the server gave it.
func pdfAsAttachment(headers []*fetch.HeaderEntry) (result []*fetch.HeaderEntry, changed bool) {
	disposition := "attachment"
	result = slices.DeleteFunc(slices.Clone(headers), func(header *fetch.HeaderEntry) bool {
		first, _, _ := strings.Cut(header.Value, ";")
		switch strings.ToLower(header.Name) {
		case "content-type":
			changed = isPDF(first)
		case "content-disposition":
			if strings.Contains(first, "=") {
				disposition += "; " + header.Value
			} else {
				disposition += header.Value[len(first):]
			}
			return true
		}
		return false
	})
	if !changed {
		return headers, false
	}
	return append(result, &fetch.HeaderEntry{Name: "Content-Disposition", Value: disposition}), true
}

func isPDF(mediaType string) bool {
	return strings.EqualFold(strings.TrimSpace(mediaType), "application/pdf")
}

// answerFor stands in for a server on our loopback.
func (o SessionOptions) answerFor(site http.Handler, request *http.Request, in devtools.Target, e fetch.EventRequestPaused, isTop bool) {
	if part, ok := e.Request.Headers["Range"].(string); ok {
		request.Header.Set("Range", part)
	}
	response := &heldResponse{header: http.Header{}, status: http.StatusOK}
	site.ServeHTTP(response, request)
	if response.tooLarge {
		if o.OnWarning != nil {
			o.OnWarning(fault.NavigationFailed, o.Mask(request.URL.Path)+" is larger than the 32 MiB that a local site can hand to a remote browser")
		}
		devtools.Send(in, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonFailed})
		return
	}
	var headers []*fetch.HeaderEntry
	for name := range response.header {
		headers = append(headers, &fetch.HeaderEntry{Name: name, Value: response.header.Get(name)})
	}
	if isTop {
		headers, _ = pdfAsAttachment(headers)
	}
	devtools.Send(in, fetch.FulfillRequest, fetch.FulfillRequestParams{
		RequestID: e.RequestID, ResponseCode: int64(response.status), ResponseHeaders: headers, Body: response.body.Bytes(),
	})
}

// heldResponse is an http.ResponseWriter that keeps what it is given.
type heldResponse struct {
	header   http.Header
	status   int
	body     bytes.Buffer
	tooLarge bool
}

func (r *heldResponse) Header() http.Header    { return r.header }
func (r *heldResponse) WriteHeader(status int) { r.status = status }

func (r *heldResponse) Write(data []byte) (int, error) {
	if r.tooLarge = r.body.Len()+len(data) > mostServedBytes; r.tooLarge {
		return 0, errors.ErrUnsupported
	}
	return r.body.Write(data)
}
