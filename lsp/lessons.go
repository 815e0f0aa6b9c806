package lsp

import (
	"regexp"
	"slices"
	"sync"

	"github.com/flow-lsp/flow-lsp/exec"
	"github.com/flow-lsp/flow-lsp/internal/browser"
	"github.com/flow-lsp/flow-lsp/internal/fault"
	"github.com/flow-lsp/flow-lsp/internal/live"
	"github.com/flow-lsp/flow-lsp/internal/source"
)

// lessons gathers what the browser says during each step of a run. Of a step that runs often, the last pass to say anything counts.
type lessons struct {
	mu sync.Mutex
	// running are the steps around the present one, and that one last.
	running []stepLesson
	learned map[source.Span]live.Lesson
}

type stepLesson struct {
	head source.Span
	live.Lesson
}

func (l *lessons) follow(event exec.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch step := event.(type) {
	case exec.StepStarted:
		l.running = append(l.running, stepLesson{head: source.Span{Start: step.Start, End: step.End}})
	case exec.StepFinished:
		l.running = l.running[:max(0, len(l.running)-1)]
	}
}

func (l *lessons) add(change func(*live.Lesson)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.running) == 0 {
		return
	}
	if l.learned == nil {
		l.learned = map[source.Span]live.Lesson{}
	}
	step := &l.running[len(l.running)-1]
	change(&step.Lesson)
	l.learned[step.head] = step.Lesson
}

func (l *lessons) noteAdvice(advice browser.Advice) {
	l.add(func(lesson *live.Lesson) { lesson.Advice = &advice })
}

func (l *lessons) noteDialog(dialog browser.Dialog) {
	l.add(func(lesson *live.Lesson) { lesson.Dialogs = append(slices.Clip(lesson.Dialogs), dialog.Type) })
}

var mismatchedWhen = regexp.MustCompile("`when (\\w+)` expected its dialog$")

// about returns the part of a step's lesson that bears on one of its problems.
func (l *lessons) about(problem exec.Problem) (lesson live.Lesson) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for head, learned := range l.learned {
		if !head.Contains(source.Span{Start: problem.Start, End: problem.End}) {
			continue
		}
		switch fault.Code(problem.Code) {
		case fault.Timeout, fault.AmbiguousSelector:
			lesson.Advice = learned.Advice
		case fault.DialogDismissed, fault.DialogUnexpected:
			lesson.Dialogs = learned.Dialogs
			if match := mismatchedWhen.FindStringSubmatch(problem.Message); match != nil {
				lesson.Expected = match[1]
			}
		}
	}
	return lesson
}
