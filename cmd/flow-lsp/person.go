package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/flow-lsp/flow-lsp/exec"
)

// prompter shows a question among the progress.
type prompter interface {
	Prompt(message string, answered func() error) error
}

// person is whoever sits at the terminal that a run was started from.
type person struct {
	printer prompter
	typed   *bufio.Reader
}

func isAttended() bool { return term.IsTerminal(int(os.Stdin.Fd())) }

// invitePerson lets a run ask those questions that no flag has answered, if standard input is a terminal.
func invitePerson(request *exec.Request, printer prompter) {
	if !isAttended() {
		return
	}
	p := person{printer, bufio.NewReader(os.Stdin)}
	if request.Input = p.input; request.Confirm == nil {
		request.Confirm = p.confirm
	}
	request.Ask = func(ctx context.Context, message string) error {
		_, err := p.answer(ctx, message+", then press Enter.", p.line)
		return err
	}
}

// confirm asks until it understands. Enter alone approves nothing, as it may have been pressed earlier.
func (p person) confirm(ctx context.Context, message string) (exec.Decision, error) {
	for question := message + ": approve, skip or abort? [y/s/q]"; ; question = "Type y to approve, s to skip, or q to abort:" {
		answer, err := p.answer(ctx, question, p.line)
		if errors.Is(err, io.EOF) {
			return exec.Abort, nil
		}
		if err != nil {
			return "", err
		}
		switch strings.ToLower(strings.TrimSpace(answer)) {
		case "y", "yes", "approve":
			return exec.Approve, nil
		case "s", "skip":
			return exec.Skip, nil
		case "q", "quit", "abort":
			return exec.Abort, nil
		}
	}
}

func (p person) input(ctx context.Context, message string, sensitive bool) (answer string, err error) {
	if !sensitive {
		answer, err = p.answer(ctx, message+":", p.line)
	} else {
		answer, err = p.hiddenAnswer(ctx, message+" [hidden]:")
	}
	if errors.Is(err, io.EOF) {
		return "", nil
	}
	return answer, err
}

func (p person) hiddenAnswer(ctx context.Context, question string) (string, error) {
	terminal := int(os.Stdin.Fd())
	before, err := term.GetState(terminal)
	if err != nil {
		return "", err
	}
	// An interrupt leaves the read behind, with the echo still off.
	defer func() { _ = term.Restore(terminal, before) }()
	return p.answer(ctx, question, func() (string, error) {
		typed, err := term.ReadPassword(terminal)
		if err == nil {
			fmt.Fprintln(os.Stderr)
		}
		return string(typed), err
	})
}

func (p person) line() (string, error) {
	line, err := p.typed.ReadString('\n')
	return strings.TrimRight(line, "\r\n"), err
}

// answer shows a question, and waits for read or for the end of the run.
func (p person) answer(ctx context.Context, question string, read func() (string, error)) (answer string, err error) {
	type reply struct {
		text string
		err  error
	}
	err = p.printer.Prompt(question, func() error {
		replied := make(chan reply, 1)
		go func() {
			text, err := read()
			replied <- reply{text, err}
		}()
		select {
		case r := <-replied:
			answer = r.text
			return r.err
		case <-ctx.Done():
			return ctx.Err()
		}
	})
	return answer, err
}
