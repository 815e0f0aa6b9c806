package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// timeAndTreeMemory runs a command, and gives its milliseconds and the most MiB that it and its descendants held at one look.
func timeAndTreeMemory(cmd *exec.Cmd) (took, peak float64, err error) {
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return 0, 0, err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	for poll := time.Tick(500 * time.Millisecond); ; {
		select {
		case <-poll:
			peak = max(peak, treeMemory(fmt.Sprint(cmd.Process.Pid)))
		case err := <-exited:
			if err == nil && peak == 0 {
				err = errors.New("its memory could not be read from /proc")
			}
			return millisecondsSince(start), peak, err
		}
	}
}

// treeMemory adds up proportional set sizes, which count a shared page once. A process that has just ended counts 0.
func treeMemory(pid string) float64 {
	rollup, _ := os.ReadFile(filepath.Join("/proc", pid, "smaps_rollup"))
	_, figure, _ := strings.Cut(string(rollup), "\nPss:")
	var kibibytes float64
	_, _ = fmt.Sscan(figure, &kibibytes)
	total := kibibytes / 1024
	lists, _ := filepath.Glob(filepath.Join("/proc", pid, "task", "*", "children"))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			total += treeMemory(child)
		}
	}
	return total
}
