package selector

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func seed(f *testing.F, valid []string, mistakes []mistake) {
	for _, text := range valid {
		f.Add(text)
	}
	for _, m := range mistakes {
		f.Add(strings.NewReplacer("«", "", "»", "").Replace(m.marked))
	}
}

// checkProblem holds a problem to what an editor needs: whole characters of the text, and a readable message.
func checkProblem(t *testing.T, text string, problem *Problem) {
	if problem == nil {
		return
	}
	if problem.Start < 0 || problem.End > len(text) || problem.Start >= problem.End && text != "" {
		t.Fatalf("%q: span %d-%d", text, problem.Start, problem.End)
	}
	for _, piece := range []string{text[problem.Start:problem.End], problem.Message, problem.Replacement} {
		if utf8.ValidString(text) && !utf8.ValidString(piece) {
			t.Fatalf("%q: %q is not whole characters", text, piece)
		}
	}
	if !strings.Contains(text, "%") && strings.Contains(problem.Message, "%!") || strings.ContainsAny(problem.Message, "\r\n") {
		t.Fatalf("%q: message %q", text, problem.Message)
	}
}

func FuzzCSS(f *testing.F) {
	seed(f, validCSS, cssMistakes)
	f.Fuzz(func(t *testing.T, text string) {
		problem := checkCSS(text)
		checkProblem(t, strings.ReplaceAll(text, "§", "h"), problem)
		if !utf8.ValidString(text) {
			return
		}
		// The checker flags a selector only if no value would run, and without holes the two agree exactly.
		for _, value := range []string{"a", "1", "n", "i", "-", "hover", "of"} {
			css, err := fill(text, value)
			if err == nil {
				_, err = CompileCSS(css)
			}
			if problem != nil && err == nil || !strings.Contains(text, "§") && problem == nil && err != nil {
				t.Fatalf("%q: the checker says %v, but with %q the compiler says %v", text, problem, value, err)
			}
		}
	})
}

func FuzzXPath(f *testing.F) {
	seed(f, validXPath, xpathMistakes)
	f.Fuzz(func(t *testing.T, text string) { checkProblem(t, text, CheckXPath(text)) })
}

func FuzzFill(f *testing.F) {
	f.Add(`O'Brien "Bo" \ [x]`)
	f.Fuzz(checkStaysText)
}
