// Command bench measures flow-lsp beside its peers and prints the ratios as Markdown.
//
//	go run ./bench [NAME…]
//
// Run it from the repository's root, after `make bench` has built the binary and installed the peers.
package main

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"
)

// A benchmark measures one area of the product, and gives the rows of its table.
type benchmark func(ctx context.Context, env environment) ([]row, error)

var benchmarks = map[string]benchmark{}

// register adds a benchmark. Call it from an init function.
func register(name string, run benchmark) { benchmarks[name] = run }

func main() {
	binary := flag.String("bin", "bin/flow-lsp", "the flow-lsp binary to measure")
	flag.Parse()
	if err := runBenchmarks(*binary, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func runBenchmarks(binary string, names []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	known := slices.Sorted(maps.Keys(benchmarks))
	for _, name := range names {
		if benchmarks[name] == nil {
			return fmt.Errorf("no benchmark is called %q; choose from %s", name, strings.Join(known, ", "))
		}
	}
	if len(names) == 0 {
		names = known
	}
	for _, name := range names {
		if err := runBenchmark(ctx, binary, name); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func runBenchmark(ctx context.Context, binary, name string) error {
	env, err := newEnvironment(binary)
	if err != nil {
		return err
	}
	defer os.RemoveAll(env.scratch)

	fmt.Fprintf(os.Stderr, "measuring %s…\n", name)
	rows, err := benchmarks[name](ctx, env)
	if err != nil {
		return err
	}
	fmt.Printf("## %s\n\n%s\n", name, markdownTable(rows))
	return nil
}
