package release_test

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type listedPackage struct {
	ImportPath, Dir   string
	GoFiles, CgoFiles []string
	ImportMap         map[string]string
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// A real build for another system needs its C compiler, and minutes. This finds what goes wrong from day to
// day, such as a call that only Linux has, by checking the types of the Go files that such a build would take.
func TestTheGoCodeFitsOtherSystems(t *testing.T) {
	for system, processor := range map[string]string{"windows": "amd64", "darwin": "arm64"} {
		t.Run(system, func(t *testing.T) {
			sh := shell{t, repository, []string{"GOOS=" + system, "GOARCH=" + processor, "CGO_ENABLED=1"}}
			listing := json.NewDecoder(strings.NewReader(sh.run("go", "list", "-deps", "-json=ImportPath,Dir,GoFiles,CgoFiles,ImportMap", "./cmd/flow-lsp")))
			positions, checked := token.NewFileSet(), map[string]*types.Package{"unsafe": types.Unsafe}
			for listing.More() {
				var p listedPackage
				must(t, listing.Decode(&p))
				if checked[p.ImportPath] == nil {
					checked[p.ImportPath] = checkTypes(t, p, positions, checked)
				}
			}
			if main := checked[module+"/cmd/flow-lsp"]; main == nil || main.Scope().Lookup("main") == nil {
				t.Error("the command was not checked")
			}
		})
	}
}

// checkTypes reports the mistakes of our own packages, but for those whose types come from C.
func checkTypes(t *testing.T, p listedPackage, positions *token.FileSet, checked map[string]*types.Package) *types.Package {
	var files []*ast.File
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		file, err := parser.ParseFile(positions, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		must(t, err)
		files = append(files, file)
	}
	judged := strings.HasPrefix(p.ImportPath, module+"/") && len(p.CgoFiles) == 0
	config := types.Config{
		FakeImportC:      true,
		IgnoreFuncBodies: !judged,
		Importer: importerFunc(func(path string) (*types.Package, error) {
			if vendored, ok := p.ImportMap[path]; ok {
				path = vendored
			}
			return checked[path], nil
		}),
		Error: func(err error) {
			if judged {
				t.Error(err)
			}
		},
	}
	result, _ := config.Check(p.ImportPath, positions, files, nil)
	return result
}
