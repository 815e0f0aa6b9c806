package browser

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"

	"github.com/flow-lsp/flow-lsp/internal/fault"
)

func attachment(name, content string) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", "attachment; filename*=UTF-8''"+url.PathEscape(name))
		_, _ = io.WriteString(w, content)
	}
}

func TestDownloadsOfEveryKind(t *testing.T) {
	v := visitSite(t, routes{
		"/": `<h1>Files</h1><a id="link" href="/file">a</a> <a id="tab" href="%OTHER%/file" target="_blank">b</a> <a id="data" href="data:,whole" download="d.txt">c</a>
			<form method="post" action="/file"><button id="post">d</button></form> <a id="pdf" href="/inline.pdf">e</a> <a id="sly" href="/sly">f</a>
			<button id="popup" onclick="window.open('/file')">g</button> <button id="late" onclick="setTimeout(() => window.open().location = '/file', 100)">h</button>
			<button id="blob" onclick="Object.assign(document.createElement('a'), {href: window.URL.createObjectURL(new Blob(['whole'])), download: 'b.txt'}).click()">i</button>
			<button id="frame" onclick="document.body.append(Object.assign(document.createElement('iframe'), {src: '/file', hidden: true}))">j</button>
			<iframe src="%OTHER%/framed"></iframe>`,
		"/framed": `<a href="/file">a</a>`,
		"/file":   attachment("réport.csv", "whole"),
		"/sly":    attachment("../../t0ken.txt", "whole"),
		"/inline.pdf": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/pdf")
			_, _ = io.WriteString(w, "whole")
		},
	})
	v.click(css("#sly")) // A plain click's file is not the next step's.
	for _, c := range []struct {
		query, name string
		frames      []string
	}{
		{"#link", "réport.csv", nil}, {"#tab", "réport-2.csv", nil}, {"#post", "réport-3.csv", nil},
		{"#popup", "réport-4.csv", nil}, {"#late", "réport-5.csv", nil}, {"#frame", "réport-6.csv", nil}, {"a", "réport-7.csv", []string{"f0"}},
		{"#data", "d.txt", nil}, {"#blob", "b.txt", nil}, {"#pdf", "inline.pdf", nil}, {"#sly", "_.txt", nil},
	} {
		path, err := v.Download(v.ctx, css(c.query, c.frames...), ample)
		if err != nil {
			t.Fatalf("%s: %v", c.query, err)
		}
		if content, _ := os.ReadFile(path); string(content) != "whole" || filepath.Dir(path) != v.out || !strings.HasSuffix(path, c.name) {
			t.Errorf("%s: %s holds %q, want the name %s", c.query, path, content, c.name)
		}
		v.shows(css("h1"), "Files")
	}
}

func TestDownloadsThatFail(t *testing.T) {
	partly := func(then func(http.ResponseWriter, *http.Request)) any {
		return func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", "99999")
			attachment("big.bin", strings.Repeat("\x00", 5000))(w, r)
			_ = http.NewResponseController(w).Flush()
			then(w, r)
		}
	}
	v := visitSite(t, routes{
		"/": `<a id="cut" href="/cut">a</a> <a id="stall" href="/stall">b</a> <a id="gone" href="/gone" download>c</a> <a id="good" href="/good">d</a>
			<a id="page" href="/?again">e</a> <a id="broken" href="/broken">f</a>`,
		"/cut": partly(hangUp), "/stall": partly(neverAnswer), "/good": attachment("a.txt", "a"), "/broken": hangUp,
	})
	download := func(query string, short bool) error {
		timeout := ample
		if short {
			timeout = ample / 10
		}
		_, err := v.Download(v.ctx, css(query), timeout)
		return err
	}
	wantFault(t, download("#cut", false), fault.DownloadFailed, "big.bin")
	wantFault(t, download("#gone", false), fault.DownloadFailed)
	wantFault(t, download("#stall", true), fault.Timeout, "sent nothing")
	wantFault(t, download("#page", true), fault.Timeout, "led to no file")
	if left, _ := os.ReadDir(v.out); len(left) > 0 {
		t.Errorf("left %v", left)
	}
	v.must(os.Remove(v.out))
	v.must(os.WriteFile(v.out, nil, 0o600))
	wantFault(t, download("#good", false), fault.DownloadFailed, "could not save")
	_, err := v.Screenshot(v.ctx, nil, "shot", ample)
	wantFault(t, err, fault.CaptureFailed, "could not save")
	wantFault(t, download("#broken", false), fault.DownloadFailed, "hung up")
}

func TestHalfWrittenFileIsRemoved(t *testing.T) {
	dir := t.TempDir()
	_, err := saveNew(dir, "a.txt", io.MultiReader(strings.NewReader("half"), iotest.ErrReader(syscall.ENOSPC)))
	if left, _ := os.ReadDir(dir); !errors.Is(err, syscall.ENOSPC) || len(left) > 0 {
		t.Errorf("got %v, and left %v", err, left)
	}
}

func TestSafeName(t *testing.T) {
	for name, want := range map[string]string{
		"../../etc/a.conf":               "_.._etc_a|.conf",
		`C:\a.txt`:                       "C__a|.txt",
		"..":                             "download|",
		".bashrc":                        "bashrc|",
		"a\u202etxt.exe":                 "a_txt|.exe",
		"all.tar.gz":                     "all|.tar.gz",
		strings.Repeat("中", 99) + ".pdf": strings.Repeat("中", 66) + "|.pdf",
	} {
		if stem, extension := safeName(name); stem+"|"+extension != want {
			t.Errorf("%q gives %s|%s, want %s", name, stem, extension, want)
		}
	}
}
