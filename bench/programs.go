package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// setting is a path that comes from a flag or from the environment.
type setting struct {
	flag, variable, what string
	command              string // Looked for on PATH when neither is given.
}

var (
	dataFolder = setting{"data", "SVCMINE_DATA", "the evaluation data", ""}
	python     = setting{"python", "SVCMINE_PYTHON", "a Python with gensim, scikit-learn and SciPy", "python3"}
	tomotopy   = setting{"tomotopy", "SVCMINE_TOMOTOPY", "a Python with tomotopy", "python3"}
	mallet     = setting{"mallet", "SVCMINE_MALLET", "MALLET's launcher", "mallet"}
	libFM      = setting{"libfm", "SVCMINE_LIBFM", "libFM", "libFM"}
	liblinear  = setting{"liblinear", "SVCMINE_LIBLINEAR", "LIBLINEAR's trainer", "liblinear-train"}

	settings = []setting{dataFolder, python, tomotopy, mallet, libFM, liblinear}
)

// set puts a flag's value in the environment, where the trials' processes find it.
func (s setting) set(path string) error { return os.Setenv(s.variable, path) }

// errAbsent is what a peer that is not installed returns.
var errAbsent = errors.New("absent")

// command runs a peer's program, and returns its standard output and error together.
func (t *trial) command(program setting, args ...string) ([]byte, error) {
	path, err := exec.LookPath(cmp.Or(os.Getenv(program.variable), program.command))
	if err != nil {
		return nil, errAbsent
	}
	output, err := exec.CommandContext(t.ctx, path, args...).CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", path, err, output)
	}
	return output, err
}

// python runs a script in the folder peers, which times itself and prints a
// line such as {"seconds": 1.5, "quality": 0.4}.
func (t *trial) python(interpreter setting, script string, args ...string) error {
	output, err := t.command(interpreter, append([]string{filepath.Join("peers", script)}, args...)...)
	if err != nil && bytes.Contains(output, []byte("ModuleNotFoundError")) {
		return errAbsent
	} else if err != nil {
		return err
	}
	return t.parse(output)
}

// parse fills the reading from the last line of output that holds one.
func (r *reading) parse(output []byte) error {
	start := bytes.LastIndex(output, []byte(`{"seconds"`))
	if start < 0 {
		return fmt.Errorf("no reading in the output:\n%s", output)
	}
	return json.NewDecoder(bytes.NewReader(output[start:])).Decode(r)
}
