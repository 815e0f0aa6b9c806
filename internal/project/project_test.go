package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/flow-lsp/flow-lsp/internal/source"
)

func TestLoaderFindsTheNearestAndReadsItOnce(t *testing.T) {
	files := map[string]string{
		"p/flow.config.yaml":            "settings: { at: outer }",
		"p/in/flow.config.yaml":         "settings: { at: inner }",
		"p/a/b/v1.2.store.schema.json":  `{"type": "object"}`,
		"p/a/b/v1.2.params.schema.json": `{`,
	}
	var reads sync.Map
	loader := &Loader{Read: func(path string) (string, error) {
		if _, again := reads.LoadOrStore(path, true); again {
			t.Errorf("%s was read again", path)
		}
		if text, ok := files[Relative(path)]; ok {
			return text, nil
		}
		return "", fs.ErrNotExist
	}}
	var workers sync.WaitGroup
	for path, want := range map[string]any{"p/x.flow": "outer", "p/a/b/x.flow": "outer", "p/a/y.flow": "outer", "p/in/deep/x.flow": "inner", "x.flow": nil} {
		workers.Go(func() {
			if env := loader.For(path).Env; env.Settings["at"] != want || env.NoConfig != (want == nil) {
				t.Errorf("%s: got %+v", path, env)
			}
		})
	}
	workers.Wait()

	p := loader.For("p/a/b/v1.2.flow")
	if p.Dir != Absolute("p") || p.Env.StoreSchema == nil || p.Env.ParamsSchema != nil || len(p.ParamsFile.Findings) != 1 || len(p.Files()) != 3 {
		t.Errorf("got %+v", p)
	}
}

func TestWhatIsNotTextIsNamed(t *testing.T) {
	for content, want := range map[string]string{
		"a\r\né \xe9":                         "line 2, column 3: the byte 0xE9",
		"\xff\xfef\x00":                       "UTF-16",
		"f\x00l\x00":                          "UTF-16",
		strings.Repeat(" ", source.MaxSize+1): "larger than 10 MB",
	} {
		path := filepath.Join(t.TempDir(), "a.flow")
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		_, fromFile := ReadFile(path)
		_, fromStream := Read(strings.NewReader(content))
		for _, err := range []error{fromFile, fromStream} {
			if _, ok := errors.AsType[*TextError](err); !ok || !strings.Contains(err.Error(), want) {
				t.Errorf("%.10q: got %v, want %q", content, err, want)
			}
		}
	}
}
