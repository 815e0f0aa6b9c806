package lsp_test

import (
	"context"
	"fmt"
	"log"
	"net"

	"go.lsp.dev/jsonrpc2"

	"github.com/flow-lsp/flow-lsp/lsp"
)

// Serve an editor on any connection.
func ExampleServe() {
	ctx, stop := context.WithCancel(context.Background())
	serverEnd, editorEnd := net.Pipe()
	ended := make(chan error)
	go func() { ended <- lsp.Serve(ctx, serverEnd, serverEnd, lsp.Options{Version: "1.0.0"}) }()

	editor := jsonrpc2.NewConn(jsonrpc2.NewStream(editorEnd))
	editor.Go(ctx, jsonrpc2.MethodNotFoundHandler)
	var answer map[string]any
	if _, err := editor.Call(ctx, "initialize", map[string]any{"capabilities": map[string]any{}}, &answer); err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer["serverInfo"])
	stop()
	fmt.Println(<-ended)
	_ = editor.Close()
	// Output:
	// map[name:flow-lsp version:1.0.0]
	// <nil>
}
