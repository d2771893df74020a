package main

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// row is one feature to time. With peers it is compared with each of them;
// with none it is timed at scales 1 and 10.
type row struct {
	name    string // Such as "lda/short/20"; -run matches it.
	quality string // What trial.quality measures, such as "NMI"; empty if nothing.
	serial  bool   // The feature has no use for a second thread.
	// prepare, unless nil, writes files into trial.dir for ours and the peers to
	// read. It has its own process, so its time and memory are not counted.
	prepare func(*trial) error
	ours    func(*trial) error
	peers   []peer
}

// peer is another program or library that does the row's work.
type peer struct {
	name string
	run  func(*trial) error
}

// trial is one measurement. The function that gets it calls time, python, or
// sets Seconds itself, and sets Quality if the row has one.
type trial struct {
	ctx     context.Context
	threads int    // Pass it as Workers. GOMAXPROCS and OMP_NUM_THREADS are set to it.
	scale   int    // How many times the usual size the input is: 1 or 10.
	dir     string // A scratch folder that the row's trials at one scale share.
	reading
}

// reading is what a trial found, as it travels between processes.
type reading struct {
	Seconds float64 `json:"seconds"`
	Quality float64 `json:"quality"`
	Absent  bool    `json:"absent"`
}

// data returns a path inside the evaluation data.
func (t *trial) data(elem ...string) string {
	return filepath.Join(os.Getenv(dataFolder.variable), filepath.Join(elem...))
}

// file returns a path inside the scratch folder.
func (t *trial) file(name string) string { return filepath.Join(t.dir, name) }

// time runs work once and records how long it took.
func (t *trial) time(work func() error) error { return t.fastest(1, work) }

// fastest records the shortest of several runs, for work that takes
// milliseconds. The peers must be timed in the same way.
func (t *trial) fastest(runs int, work func() error) error {
	for i := range runs {
		runtime.GC()
		start := time.Now()
		if err := work(); err != nil {
			return err
		}
		if seconds := time.Since(start).Seconds(); i == 0 || seconds < t.Seconds {
			t.Seconds = seconds
		}
	}
	return nil
}
