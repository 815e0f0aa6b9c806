package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/flow-lsp/flow-lsp/internal/batch"
	"github.com/flow-lsp/flow-lsp/internal/progress"
	"github.com/flow-lsp/flow-lsp/internal/report"
)

func (f *runFlags) addDataFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.rows.Data, "data", "", "run once for each row of a CSV, JSON or JSON Lines `FILE`, or - for standard input")
	flags.BoolVar(&f.rows.Resume, "resume", false, "go on from the last run of these rows: skip those that passed or were cut off midway")
	flags.Var(&f.rows.Rerun, "rerun", "resume, and run these rows again too: numbers such as 7,12, or cut-off, or all")
	flags.StringVar(&f.rows.Journal, "journal", "", "keep what became of each row in `FILE` (default under .flow/journals)")
	addBatchFlags(cmd, &f.rows.Options, "rows", 1)
	cobra.CheckErr(errors.Join(cmd.MarkFlagFilename("data", "csv", "tsv", "txt", "json", "jsonl", "ndjson"), offer(cmd, "rerun", "cut-off", "all")))
}

func (f *runFlags) checkDataFlags(cmd *cobra.Command) error {
	for _, name := range []string{"data", "resume", "rerun", "journal", "jobs", "shard", "max-failures"} {
		if cmd.Flags().Changed(name) && f.rows.Data == "" {
			return fmt.Errorf("--%s needs a file of rows: `--data FILE`", name)
		}
	}
	return checkBatchFlags(f.rows.Options)
}

func (f *runFlags) runRows(cmd *cobra.Command) error {
	started, stderr := time.Now(), cmd.ErrOrStderr()
	board := progress.NewBoard(stderr)
	ctx, enough, stop := stopInStages(cmd.Context(), board.Noted)
	defer stop()
	invitePerson(&f.request, board)
	f.rows.Request, f.rows.Enough, f.rows.Watcher, f.rows.Results = f.request, enough, board, board.Above(cmd.OutOrStdout())
	tally, err := f.rows.Run(ctx)
	board.Close()
	if errors.Is(err, context.Canceled) {
		return exitFailed
	}

	palette := report.PaletteFor(stderr)
	if err != nil {
		_, _ = io.WriteString(stderr, progress.Failure(palette, batch.Refuse(err).Report))
	}
	if err != nil && tally.IsEmpty() {
		return errors.Join(exitTrouble, f.print(cmd.OutOrStdout(), batch.Refuse(err).Report))
	}
	_, _ = io.WriteString(stderr, progress.RowsSummary(palette, tally, time.Since(started)))
	switch {
	case err != nil:
		return exitTrouble
	case len(tally.Failed)+len(tally.CutOff)+tally.NotStarted > 0:
		return exitFailed
	}
	return nil
}
