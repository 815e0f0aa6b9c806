package main

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/flow-lsp/flow-lsp/internal/dap"
)

func init() { register(newDapCommand) }

func newDapCommand(global *globals) *cobra.Command {
	return &cobra.Command{
		Use:   "dap",
		Short: "Debug a flow or a runbook from an editor",
		Long:  "Speak the Debug Adapter Protocol on standard input and output. An editor starts this for each run that it debugs.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// With SIGPIPE caught, an editor that has gone leaves time to close the browser.
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
			defer stop()
			return dap.Serve(ctx, cmd.InOrStdin(), cmd.OutOrStdout(), global.configPath)
		},
	}
}
