package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"time"
)

// samples are repeated measurements of one thing, in milliseconds or in MiB.
type samples []float64

func (s samples) median() float64 { return s.percentile(50) }

// percentile uses the nearest rank, so it is always a value that was measured.
func (s samples) percentile(p float64) float64 {
	rank := int(math.Ceil(p / 100 * float64(len(s))))
	return slices.Sorted(slices.Values(s))[max(rank, 1)-1]
}

func millisecondsSince(start time.Time) float64 {
	return float64(time.Since(start)) / float64(time.Millisecond)
}

// A contender does the work once, and says what it cost.
type contender func() (float64, error)

// inTurns gives each contender's samples. They alternate, and a different one leads each round, so
// that a change in the machine's load falls on all alike. A first round warms caches and is dropped.
func inTurns(rounds int, contenders ...contender) ([]samples, error) {
	results := make([]samples, len(contenders))
	for round := range rounds + 1 {
		for turn := range contenders {
			who := (round + turn) % len(contenders)
			cost, err := contenders[who]()
			if err != nil {
				return nil, err
			}
			if round > 0 {
				results[who] = append(results[who], cost)
			}
		}
	}
	return results, nil
}

// timeCommand gives the milliseconds from a command's start to its exit, which must be a success.
func timeCommand(cmd *exec.Cmd) (float64, error) {
	stderr := captureStderr(cmd)
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return 0, fmt.Errorf("%s: %w\n%s", cmd, err, stderr)
	}
	return millisecondsSince(start), nil
}

// commandPeakMemory runs a command, and gives its peak resident memory in MiB without its children's.
// It polls, because the figure that wait4 reports includes both the children and this process.
func commandPeakMemory(cmd *exec.Cmd) (float64, error) {
	stderr := captureStderr(cmd)
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()

	var peak float64
	for poll := time.Tick(time.Millisecond); ; {
		select {
		case <-poll:
			if now, err := peakMemory(cmd.Process.Pid); err == nil {
				peak = now
			}
		case err := <-exited:
			if err != nil {
				return 0, fmt.Errorf("%s: %w\n%s", cmd, err, stderr)
			}
			if peak == 0 {
				return 0, fmt.Errorf("%s: its memory could not be read from /proc", cmd)
			}
			return peak, nil
		}
	}
}

func captureStderr(cmd *exec.Cmd) *bytes.Buffer {
	var stderr bytes.Buffer
	if cmd.Stderr == nil {
		cmd.Stderr = &stderr
	}
	return &stderr
}

// peakMemory gives the most resident memory, in MiB, that a live process has had. It needs Linux.
func peakMemory(pid int) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	_, figure, _ := bytes.Cut(status, []byte("VmHWM:"))
	var kibibytes float64
	if _, err := fmt.Sscan(string(figure), &kibibytes); err != nil {
		return 0, fmt.Errorf("process %d has ended", pid)
	}
	return kibibytes / 1024, nil
}
