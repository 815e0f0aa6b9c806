package main

import (
	"errors"

	"github.com/spf13/cobra"
)

func serve(*cobra.Command, *globals) error { return errors.New("the language server is not built yet") }
