package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
)

// jobVariable holds the job of a process that the harness has started.
const jobVariable = "SVCMINE_BENCH_JOB"

// job names one trial.
type job struct {
	Row            string
	Step           int // A peer's index, or one of the steps below.
	Threads, Scale int
	Dir            string
}

const (
	stepOurs    = -1
	stepPrepare = -2
)

// result is a reading with the peak memory of its process, or of a program that it ran.
type result struct {
	reading
	megabytes float64
}

// spawn does the job in a new process of this program.
func (j job) spawn(ctx context.Context) (result, error) {
	self, err := os.Executable()
	if err != nil {
		return result{}, err
	}
	order, err := json.Marshal(j)
	if err != nil {
		return result{}, err
	}
	child := exec.CommandContext(ctx, self)
	child.Cancel = func() error { return child.Process.Signal(os.Interrupt) } // So that it stops its peer.
	child.Stderr = os.Stderr
	child.Env = append(os.Environ(), jobVariable+"="+string(order))
	for _, name := range []string{"GOMAXPROCS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"} {
		child.Env = append(child.Env, fmt.Sprintf("%s=%d", name, j.Threads))
	}
	output, err := child.Output()
	if err != nil {
		return result{}, fmt.Errorf("%s: %w", j.Row, err)
	}
	r := result{megabytes: peakBytes(child.ProcessState) / 1e6}
	return r, r.parse(output)
}

// serve is the other side of spawn.
func serve(ctx context.Context, rows []row, order string) error {
	var j job
	if err := json.Unmarshal([]byte(order), &j); err != nil {
		return err
	}
	r := rows[slices.IndexFunc(rows, func(r row) bool { return r.name == j.Row })]
	step := r.ours
	if j.Step == stepPrepare {
		step = r.prepare
	} else if j.Step != stepOurs {
		step = r.peers[j.Step].run
	}
	t := &trial{ctx: ctx, threads: j.Threads, scale: j.Scale, dir: j.Dir}
	err := step(t)
	if t.Absent = errors.Is(err, errAbsent); err != nil && !t.Absent {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(t.reading)
}
