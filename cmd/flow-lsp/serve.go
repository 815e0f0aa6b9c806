package main

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/flow-lsp/flow-lsp/lsp"
)

func serve(cmd *cobra.Command, global *globals) error {
	if _, err := global.loader(); err != nil {
		return err
	}
	// With SIGPIPE caught, an editor that has gone gives a write error, and runs are cleaned up.
	// It must not end the server itself: it also comes from the pipe of a browser that has died.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if err := lsp.Serve(ctx, cmd.InOrStdin(), cmd.OutOrStdout(), lsp.Options{Config: global.configPath, Version: buildVersion()}); err != nil {
		printError(cmd.ErrOrStderr(), err)
		return exitFailed
	}
	return nil
}
