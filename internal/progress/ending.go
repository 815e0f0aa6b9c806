package progress

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/flow-lsp/flow-lsp/exec"
	"github.com/flow-lsp/flow-lsp/internal/finding"
	"github.com/flow-lsp/flow-lsp/internal/report"
	"github.com/flow-lsp/flow-lsp/internal/source"
)

// maxProblems is how many errors, and how many warnings, are shown. The report has them all.
const maxProblems = 20

// ending says what went wrong, what was saved, and how the run ended.
func (p *Printer) ending(outcome *exec.Report) string {
	var out strings.Builder
	if count := len(outcome.Diagnostics); count > 0 {
		for _, diagnostic := range outcome.Diagnostics[:min(count, maxProblems)] {
			out.WriteString(p.problem(finding.Error, diagnostic) + "\n")
		}
		fmt.Fprintf(&out, "%s %s; `flow-lsp --check` lists every finding, with its fixes\n", p.palette.Paint(report.Red, "Not run:"), report.Count(count, "error"))
		return out.String()
	}
	if p.steps > 0 {
		out.WriteString("\n")
	}
	if outcome.Error != nil {
		out.WriteString(p.problem(finding.Error, *outcome.Error))
		if p.steps == 0 {
			return out.String()
		}
		out.WriteString("\n")
	}
	for _, artifact := range outcome.Artifacts {
		if outcome.Error == nil || artifact.Path != outcome.Error.Screenshot && artifact.Path != outcome.Error.Trace {
			fmt.Fprintf(&out, "Saved %s\n", report.Printable(artifact.Path))
		}
	}
	verdict := p.palette.Paint(report.Green, "Passed") + " in"
	switch outcome.Status {
	case exec.Failed:
		verdict = p.palette.Paint(report.Red, "Failed") + " after"
	case exec.Cancelled:
		verdict = p.palette.Paint(report.Yellow, "Cancelled") + " after"
	}
	fmt.Fprintf(&out, "%s %s: %s", verdict, brief(time.Duration(outcome.DurationMs)*time.Millisecond), report.Count(p.steps, "step"))
	if len(outcome.Warnings) > 0 {
		out.WriteString(", " + report.Count(len(outcome.Warnings), "warning"))
	}
	return out.String() + "\n"
}

// problem writes a failure or a warning as a check's finding is written.
func (p *Printer) problem(severity finding.Severity, problem exec.Problem) string {
	notes := slices.Clone(problem.Hints)
	if problem.URL != "" {
		notes = append(notes, "page: "+problem.URL)
	}
	if problem.Screenshot != "" {
		notes = append(notes, "screenshot: "+problem.Screenshot)
	}
	if problem.Trace != "" {
		notes = append(notes, "trace: "+problem.Trace)
	}
	var out strings.Builder
	if problem.Line == 0 {
		style := report.Red
		if severity == finding.Warning {
			style = report.Yellow
		}
		fmt.Fprintf(&out, "%s%s\n", p.palette.Paint(style, fmt.Sprintf("%s[%s]", severity, problem.Code)), p.palette.Paint(report.Bold, ": "+report.Printable(problem.Message)))
		for _, note := range notes {
			fmt.Fprintf(&out, "  %s %s\n", p.palette.Paint(report.Blue, "="), report.Printable(note))
		}
		return out.String()
	}
	// The file may hold a secret, so it is rebuilt from the event's masked line alone.
	before := strings.Repeat("\n", problem.Line-1) + problem.Excerpt.Before
	span := source.Span{Start: len(before), End: len(before) + len(problem.Excerpt.Text)}
	report.NewExcerpts(problem.File, before+problem.Excerpt.Text+problem.Excerpt.After, nil).
		Write(&out, p.palette, finding.Finding{Span: span, Code: finding.Code(problem.Code), Severity: severity, Message: problem.Message}, notes...)
	return out.String()
}
