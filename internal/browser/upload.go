package browser

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/cdproto/dom"

	"github.com/flow-lsp/flow-lsp/internal/browser/devtools"
	"github.com/flow-lsp/flow-lsp/internal/fault"
	"github.com/flow-lsp/flow-lsp/internal/selector"
)

// Upload sets the files of a file input. A missing file is bad-value.
func (p *Page) Upload(ctx context.Context, query selector.Query, paths []string, timeout time.Duration) error {
	files := make([]string, len(paths))
	for i, path := range paths {
		var err error
		if files[i], err = readableFile(path); err != nil {
			return fault.New(fault.BadValue, "could not upload %s: %v", p.session.options.Mask(path), err)
		}
	}
	return p.perform(ctx, "upload", query, timeout, func(ctx context.Context, s *step) error {
		upload := p.uploadFromDisk
		if p.browser.isRemote() && len(files) > 0 {
			upload = p.uploadFromAfar
		}
		uploaded, err := upload(ctx, s, files)
		if err != nil {
			return err
		}
		return uploaded.finish(ctx, p, s)
	})
}

func (p *Page) uploadFromDisk(ctx context.Context, s *step, files []string) (edit[any], error) {
	return retry(ctx, p, s, editing(p, func(ctx context.Context, in *scope) (look[any], error) {
		w := in.world()
		chosen, err := call[look[any]](ctx, w, "chooseFileInput", s.chain, len(files))
		if err != nil || chosen.Obstacle != nil || len(files) == 0 {
			return chosen, err
		}
		control, err := w.element(ctx, "chosenControl")
		if err != nil {
			return chosen, err
		}
		defer w.release(control)
		_, err = devtools.Call(ctx, w.target, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: files, ObjectID: control})
		return chosen, err
	}))
}

// readableFile returns the absolute path. Chromium would take a missing file, and send it empty.
func readableFile(path string) (string, error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is not a plain file")
	}
	if err == nil {
		var file *os.File
		if file, err = os.Open(path); err == nil {
			_ = file.Close()
			return filepath.Abs(path)
		}
	}
	return "", withoutPath(err)
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
