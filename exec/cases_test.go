package exec_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/flow-lsp/flow-lsp/exec"
)

// password is in the .env of every archive. No event, report or question may show it.
const password = "Wint3r & sn/ow"

// A flow or a runbook in testdata says in its comments what a run must give:
//
//	// request JSON        more fields of the Request
//	// answers JSON        what the stand-in for the model answers, in order
//	// result JSON         the result, with its keys in order; `store` likewise
//	// fails CODE TEXT     the failure, on this line unless the comment stands alone; `warns` likewise
//	// sent TEXT           the model is sent this; `unsent` for never
//	// saves TEXT          an artifact's kind and name
//	// writes NAME JSON    the text of the artifact whose path ends so
var marker = regexp.MustCompile(`(?m)^(.*?)(?://|#) (request|answers|result|store|fails|warns|sent|unsent|saves|writes) (.*)$`)

func TestCases(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			if name := strings.TrimSuffix(strings.TrimSuffix(file.Name, ".flow"), ".runbook.yaml"); name != file.Name {
				t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar")+"/"+name, func(t *testing.T) {
					t.Parallel()
					runCase(t, archive, file)
				})
			}
		}
	}
}

// standIn serves a folder, and answers as a model does.
type standIn struct {
	url     string
	answers []json.RawMessage
	sent    string
}

// extract writes an archive to a new folder, and serves that at $SITE and, as another origin, at $OTHER.
func extract(t *testing.T, archive *txtar.Archive) (dir string, site *standIn) {
	t.Helper()
	dir, site = t.TempDir(), &standIn{}
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServer(http.Dir(dir)))
	routes.HandleFunc("/v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if site.sent += string(body); len(site.answers) == 0 {
			http.Error(w, "no more answers", http.StatusBadRequest)
			return
		}
		fmt.Fprintf(w, `{"choices": [{"message": {"content": %q}}]}`, `{"answer": `+string(site.answers[0])+`}`)
		site.answers = site.answers[1:]
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	site.url = server.URL
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(dir, ".env"), fmt.Sprintf("SITE=%s\nOTHER=%s\nT_PASSWORD=%s\n", site.url, strings.Replace(site.url, "127.0.0.1", "localhost", 1), password))
	return dir, site
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func runCase(t *testing.T, archive *txtar.Archive, file txtar.File) {
	dir, site := extract(t, archive)
	request := exec.Request{Path: filepath.Join(dir, file.Name)}
	text := string(file.Data)
	markers := marker.FindAllStringSubmatch(text, -1)
	count := map[string]int{}
	for _, m := range markers {
		count[m[2]]++
		if input := map[string]any{"request": &request, "answers": &site.answers}[m[2]]; input != nil {
			if err := json.Unmarshal([]byte(m[3]), input); err != nil {
				t.Fatal(err)
			}
		}
	}

	var shown strings.Builder
	report := exec.Run(t.Context(), request, func(event exec.Event) { fmt.Fprintf(&shown, "%+v\n", event) })
	fmt.Fprintf(&shown, "%+v", report.Error)
	if strings.Contains(strings.ToLower(shown.String()+site.sent), "wint3r") {
		t.Errorf("the password is shown:\n%s\n%s", &shown, site.sent)
	}
	if (report.Status == exec.Passed) == (count["fails"] > 0) || len(report.Warnings) != count["warns"] {
		t.Fatalf("%s with %+v and the warnings %+v", report.Status, report.Error, report.Warnings)
	}
	for _, m := range markers {
		want := m[3]
		isWanted := func(problem exec.Problem) bool {
			code, words, _ := strings.Cut(want, " ")
			before, _, _ := strings.Cut(text, m[0])
			line := strings.Count(before, "\n") + 1
			return problem.Code == code && (m[1] == "" || problem.Line == line) && strings.Contains(problem.Message+strings.Join(problem.Hints, "\n"), words)
		}
		var holds bool
		switch m[2] {
		case "request", "answers":
			holds = len(site.answers) == 0
		case "result":
			holds = string(report.Result) == want
		case "store":
			holds = string(report.Store) == want
		case "fails":
			holds = isWanted(*report.Error)
		case "warns":
			holds = slices.ContainsFunc(report.Warnings, isWanted)
		case "sent", "unsent":
			holds = strings.Contains(site.sent, want) == (m[2] == "sent")
		case "writes":
			holds = slices.ContainsFunc(report.Artifacts, func(a exec.Artifact) bool {
				name, quoted, _ := strings.Cut(want, " ")
				content, _ := os.ReadFile(a.Path)
				return strings.HasSuffix(a.Path, "/"+name) && strconv.Quote(string(content)) == quoted
			})
		case "saves":
			holds = slices.ContainsFunc(report.Artifacts, func(a exec.Artifact) bool {
				info, err := os.Stat(a.Path)
				return err == nil && info.Size() > 0 && a.Kind+" "+info.Name() == want
			})
		}
		if !holds {
			got, _ := json.Marshal(report)
			t.Errorf("not so: %s %s\n%s\n%s", m[2], want, got, site.sent)
		}
	}
}
