package report

import (
	"encoding/xml"
	"fmt"
	"io"

	"github.com/flow-lsp/flow-lsp/internal/finding"
	"github.com/flow-lsp/flow-lsp/internal/project"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name      string        `xml:"name,attr"`
	ClassName string        `xml:"classname,attr"`
	File      string        `xml:"file,attr"`
	Line      int           `xml:"line,attr,omitempty"`
	Failure   *junitProblem `xml:"failure"`
	Error     *junitProblem `xml:"error"`
	Output    string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// writeJUnit writes a suite for each file and a case for each finding, which fails if it fails the check.
func writeJUnit(w io.Writer, _ Palette, r *Result) error {
	out := junitReport{junitCounts: junitCounts{Name: "flow-lsp check"}}
	add := func(path string, cases ...junitCase) {
		suite := junitSuite{junitCounts{Name: path, Tests: len(cases)}, cases}
		for i := range cases {
			cases[i].ClassName, cases[i].File = path, path
			if cases[i].Failure != nil {
				suite.Failures++
			} else if cases[i].Error != nil {
				suite.Errors++
			}
		}
		out.Suites = append(out.Suites, suite)
		out.Tests, out.Failures, out.Errors = out.Tests+suite.Tests, out.Failures+suite.Failures, out.Errors+suite.Errors
	}
	for _, file := range r.Files {
		var cases []junitCase
		for f := range findingsIn(file) {
			at := f.placeOf(f.Span)
			c := junitCase{Name: fmt.Sprintf("%s at %d:%d", f.Code, at.Line, at.Column), Line: at.Line}
			if f.Severity == finding.Error || r.Strict && f.Severity == finding.Warning {
				c.Failure = &junitProblem{Message: f.Message, Type: string(f.Code), Text: f.oneLine(false)}
			} else {
				c.Output = f.oneLine(false)
			}
			cases = append(cases, c)
		}
		if len(cases) == 0 {
			cases = []junitCase{{Name: "check"}}
		}
		add(project.Relative(file.Path), cases...)
	}
	for _, trouble := range r.Troubles {
		add(project.Relative(trouble.Path), junitCase{Name: "check", Error: &junitProblem{Message: trouble.Err.Error()}})
	}
	body, err := xml.MarshalIndent(out, "", "  ")
	if err == nil {
		fmt.Fprintf(w, "%s%s\n", xml.Header, body)
	}
	return err
}
