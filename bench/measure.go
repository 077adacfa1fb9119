package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A usage is what a process took. The processes that it started count towards cpu, and towards memory
// only if one of them alone is larger.
type usage struct {
	seconds, cpuSeconds, mebibytes float64
}

// An outcome is a process that has ended.
type outcome struct {
	usage
	stdout []byte
}

func execute(dir string, args ...string) (outcome, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	start := time.Now()
	err := cmd.Run()
	wall, state := time.Since(start), cmd.ProcessState
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s%s", strings.Join(args, " "), err, &stdout, &stderr)
	}
	if state == nil {
		return outcome{}, err
	}
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" { // it counts bytes, and Linux KiB
		peak /= 1024
	}
	return outcome{usage{wall.Seconds(), (state.UserTime() + state.SystemTime()).Seconds(), peak}, stdout.Bytes()}, err
}

// A contestant is a command that is timed.
type contestant struct {
	name string
	dir  string
	args []string
	// output is a folder below dir that the command has to fill. It is removed before each run.
	output string
	// refusal is set for a command that has to fail, and is a part of its message.
	refusal string
}

func (c contestant) run() (usage, error) {
	if c.output == "" {
		result, err := execute(c.dir, c.args...)
		switch {
		case c.refusal == "":
			return result.usage, err
		case err != nil && strings.Contains(err.Error(), c.refusal):
			return result.usage, nil
		}
		return usage{}, errors.Join(fmt.Errorf("%s did not end in %s", c.name, c.refusal), err)
	}
	output := filepath.Join(c.dir, c.output)
	if err := os.RemoveAll(output); err != nil {
		return usage{}, err
	}
	result, err := execute(c.dir, c.args...)
	if err == nil {
		_, err = os.Stat(output)
	}
	return result.usage, err
}

// race runs the contestants in turns, and prints and returns their medians, which a first run with
// cold caches does not move.
func race(rounds int, contestants ...contestant) ([]usage, error) {
	samples := make([][]usage, len(contestants))
	for range rounds {
		for i, c := range contestants {
			sample, err := c.run()
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], sample)
		}
	}
	medians := make([]usage, len(contestants))
	for i, c := range contestants {
		medians[i] = usage{
			seconds:    median(samples[i], func(u usage) float64 { return u.seconds }),
			cpuSeconds: median(samples[i], func(u usage) float64 { return u.cpuSeconds }),
			mebibytes:  median(samples[i], func(u usage) float64 { return u.mebibytes }),
		}
		fmt.Printf("  %-34s %8.3f s %8.3f s of CPU %6.0f MiB\n", c.name, medians[i].seconds, medians[i].cpuSeconds, medians[i].mebibytes)
	}
	return medians, nil
}

func median[T any](samples []T, of func(T) float64) float64 {
	values := make([]float64, len(samples))
	for i, sample := range samples {
		values[i] = of(sample)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func printHeading(text string) { fmt.Printf("\n%s\n", text) }

func printRatio(name string, ratio float64, goal string) {
	fmt.Printf("  %-34s %8.2fx  (goal: %s)\n", name, ratio, goal)
}
