package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/flow-lsp/flow-lsp/exec"
	"github.com/flow-lsp/flow-lsp/internal/clock"
	"github.com/flow-lsp/flow-lsp/internal/fault"
	"github.com/flow-lsp/flow-lsp/internal/progress"
	"github.com/flow-lsp/flow-lsp/internal/report"
)

func init() { register(newRunCommand) }

type runFlags struct {
	request           exec.Request
	format, now       string
	params, metadata  []string
	slowMo, stepDelay uint32
	yes               bool
}

func newRunCommand(global *globals) *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a flow or a runbook in Chromium, and print its result as JSON",
		Long: `Run a flow or a runbook in Chromium, and print its result as JSON. Progress goes to standard error.

Exit status: 0 passed, 1 failed or cancelled, 2 not run (bad input, errors in the file, or no browser).`,
		Example:           "  flow-lsp run pay.flow --param invoiceId=41\n  flow-lsp run pay.flow --params pay.params.json --headed --slow-mo 300\n  flow-lsp run orders.runbook.yaml --secrets secrets.json --yes",
		ValidArgsFunction: cobra.FixedCompletions([]string{"flow", "yaml", "yml"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(oneArgument("flow")(cmd, args), f.parse()); err != nil {
				return refuseRun(cmd, f.format == "json", err)
			}
			f.request.Path, f.request.Config = args[0], global.configPath
			return f.run(cmd)
		},
	}
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		// Parsing stops at the bad flag, perhaps before --format.
		line := strings.Join(os.Args, "=") + "="
		return refuseRun(cmd, strings.Contains(line, "=--format=json="), cmd.Root().FlagErrorFunc()(cmd, err))
	})
	flags := cmd.Flags()
	flags.StringArrayVar(&f.params, "param", nil, "set one param as `K=V`; may be repeated")
	flags.StringVar(&f.request.ParamsFile, "params", "", "read the params from a JSON `FILE`")
	flags.StringVar(&f.format, "format", "text", "print the bare result, or a whole report: `text|json`")
	flags.StringVar(&f.request.OutDir, "out", "", "save downloads, screenshots and the trace in `DIR` (default a new folder under .flow/runs)")
	flags.BoolVar(&f.request.Headed, "headed", false, "show the browser")
	flags.Uint32Var(&f.slowMo, "slow-mo", 0, "pause for `MS` milliseconds before each action")
	flags.StringVar(&f.request.Browser, "browser", "", "use the Chromium at `PATH`")
	flags.StringVar(&f.request.CDP, "cdp", "", "use the running Chromium whose DevTools address is `URL`")
	flags.StringVar(&f.request.Session, "session", "", "keep cookies and storage from run to run, under this `NAME`")
	flags.StringVar(&f.now, "now", "", "hold the clock at an ISO 8601 `TIME`")
	flags.StringArrayVar(&f.metadata, "metadata", nil, "set one field of $metadata as `K=V`; may be repeated")
	flags.StringVar(&f.request.Model, "model", "live", "ask the model, also keep its answers, or reuse them: `live|record|replay`")
	flags.StringVar(&f.request.Trace, "trace", "failure", "when to save an HTML account of every step: `on|off|failure`")
	flags.BoolVar(&f.yes, "yes", false, "approve every step of a runbook that requires confirmation")
	flags.StringVar(&f.request.SecretsFile, "secrets", "", "read values for a runbook's variables, to be masked, from a JSON `FILE`")
	flags.StringVar(&f.request.ContextFile, "context", "", "let the model find a runbook's context variables in `FILE`")
	flags.Uint32Var(&f.stepDelay, "step-delay", 0, "pause for `MS` milliseconds between a runbook's steps (default its pauseBetweenSteps)")
	cobra.CheckErr(errors.Join(
		cmd.RegisterFlagCompletionFunc("trace", cobra.FixedCompletions([]string{"on", "off", "failure"}, cobra.ShellCompDirectiveNoFileComp)),
		cmd.MarkFlagFilename("params", "json"), cmd.MarkFlagFilename("secrets", "json"), cmd.MarkFlagDirname("out"),
		cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions([]string{"text", "json"}, cobra.ShellCompDirectiveNoFileComp)),
		cmd.RegisterFlagCompletionFunc("model", cobra.FixedCompletions([]string{"live", "record", "replay"}, cobra.ShellCompDirectiveNoFileComp)),
	))
	return cmd
}

// parse completes the request from the flags that are text.
func (f *runFlags) parse() (err error) {
	if f.format != "text" && f.format != "json" {
		return fmt.Errorf("unknown format `%s`; use `text` or `json`", f.format)
	}
	if f.now != "" {
		if f.request.Now, err = clock.Parse(f.now); err != nil {
			return fmt.Errorf("--now: %w", err)
		}
	}
	f.request.SlowMo = time.Duration(f.slowMo) * time.Millisecond
	if f.request.ParamTexts, err = keyValues("--param", f.params); err == nil {
		f.request.Metadata, err = keyValues("--metadata", f.metadata)
	}
	return err
}

func keyValues(flag string, pairs []string) (map[string]string, error) {
	fields := make(map[string]string, len(pairs))
	for _, pair := range pairs {
		key, text, ok := strings.Cut(pair, "=")
		if !ok || key == "" {
			return nil, fmt.Errorf("%s takes NAME=VALUE, not `%s`", flag, pair)
		}
		fields[key] = text
	}
	return fields, nil
}

// refuseRun ends a run that was asked for wrongly. A program that wants a report still gets one.
func refuseRun(cmd *cobra.Command, wantsReport bool, err error) error {
	if !wantsReport {
		return err
	}
	return errors.Join(err, report.WriteJSON(cmd.OutOrStdout(), exec.Report{
		Status: exec.Failed, Store: []byte("{}"), Warnings: []exec.Problem{}, Artifacts: []exec.Artifact{},
		Error: &exec.Problem{Code: string(fault.InvalidParams), Message: err.Error()},
	}))
}

func (f *runFlags) run(cmd *cobra.Command) error {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// Otherwise a reader of the progress that goes away, as `head` does, would kill the run midway.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	printer := progress.New(cmd.ErrOrStderr())
	invitePerson(&f.request, printer)
	if f.yes {
		f.request.Confirm = func(context.Context, string) (exec.Decision, error) { return exec.Approve, nil }
	}
	if cmd.Flags().Changed("step-delay") {
		f.request.StepDelay = new(time.Duration(f.stepDelay) * time.Millisecond)
	}
	outcome := exec.Run(ctx, f.request, printer.Show)

	switch err := f.print(cmd.OutOrStdout(), outcome); {
	case err != nil:
		return fmt.Errorf("the run %s, but its result could not be printed: %w", outcome.Status, err)
	case outcome.Refused():
		return exitTrouble
	case outcome.Status != exec.Passed:
		return exitFailed
	}
	return nil
}

// maxIndented is the size beyond which nobody reads a result, and indenting a deep one would multiply it.
const maxIndented = 256 << 10

func (f *runFlags) print(w io.Writer, outcome *exec.Report) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	if max(len(outcome.Result), len(outcome.Store)) <= maxIndented {
		encoder.SetIndent("", "  ")
	}
	switch {
	case f.format == "json":
		return encoder.Encode(outcome)
	case outcome.Status == exec.Passed:
		return encoder.Encode(outcome.Result)
	}
	return nil
}
