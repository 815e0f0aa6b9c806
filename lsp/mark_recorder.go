package lsp

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/flow-lsp/flow-lsp/exec"
	"github.com/flow-lsp/flow-lsp/internal/finding"
	"github.com/flow-lsp/flow-lsp/internal/source"
)

// markRecorder makes marks from a run's events.
type markRecorder struct {
	text  string
	steps map[source.Span]*stepTotal
	*lessons
}

// stepTotal is all the passes of one step.
type stepTotal struct {
	took   time.Duration
	passes int
	value  string
}

func newMarkRecorder(text string) *markRecorder {
	return &markRecorder{text: text, steps: map[source.Span]*stepTotal{}, lessons: newLessons()}
}

func (r *markRecorder) note(event exec.Event) {
	r.follow(event)
	if step, ok := event.(exec.StepFinished); ok && step.Status == exec.Passed && !step.Skipped {
		at := source.Span{Start: step.Start, End: step.End}
		if r.steps[at] == nil {
			r.steps[at] = &stepTotal{}
		}
		total := r.steps[at]
		total.took, total.passes, total.value = total.took+step.Duration, total.passes+1, step.Value
	}
}

// finish returns the marks of a run of the file at path.
func (r *markRecorder) finish(report *exec.Report, path string) (ms marks) {
	for at, total := range r.steps {
		m := r.markAt(at)
		// After the brace of a statement with a body.
		if rest := strings.TrimLeft(r.text[at.End:m.lines.End], " \t"); strings.HasPrefix(rest, "{") {
			m.at.End = m.lines.End - len(rest) + 1
		}
		m.label = "✓ " + stepLabel(total.took, total.passes, total.value)
		ms = append(ms, m)
	}
	slices.SortFunc(ms, func(a, b mark) int { return a.at.End - b.at.End })
	add := func(problem exec.Problem, severity finding.Severity) {
		// What the checker says is there already.
		if problem.File == path && problem.End > 0 && finding.Code(problem.Code).Default() == "" && !report.Refused() {
			m := r.markAt(source.Span{Start: problem.Start, End: problem.End})
			message := strings.Join(append([]string{problem.Message}, problem.Hints...), "\n")
			m.finding = &finding.Finding{Code: finding.Code(problem.Code), Severity: severity, Message: message}
			m.lesson = r.about(problem)
			ms = append(ms, m)
		}
	}
	if report.Error != nil {
		add(*report.Error, finding.Error)
	}
	for _, warning := range report.Warnings {
		add(warning, finding.Warning)
	}
	return ms
}

func (r *markRecorder) markAt(at source.Span) mark {
	return mark{at: at, lines: source.Span{Start: source.LineStart(r.text, at.Start), End: source.LineEnd(r.text, at.End)}}
}

func stepLabel(took time.Duration, passes int, value string) string {
	label := elapsed(took)
	if passes > 1 {
		label = fmt.Sprintf("%d× %s", passes, label)
	}
	if value != "" {
		label += " → " + value
	}
	return label
}

func elapsed(took time.Duration) string {
	if took < time.Second {
		return fmt.Sprintf("%d ms", took.Milliseconds())
	}
	return fmt.Sprintf("%.1f s", took.Seconds())
}
