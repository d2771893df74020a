// Package fault names the kinds of error that every svcmine package returns.
//
// Test for a kind with [errors.Is], and get the place of a mistake in a file
// with [errors.As] and a [*FileError]. A cancelled call returns the context's
// own error.
package fault

import (
	"errors"
	"fmt"
)

// The kinds of error.
var (
	// ErrEmpty means that there is nothing to learn from or to measure.
	ErrEmpty = errors.New("empty input")
	// ErrValue means a value that cannot be used: NaN, a negative count, a repeated id.
	ErrValue = errors.New("bad value")
	// ErrShape means that sizes which must agree do not.
	ErrShape = errors.New("mismatched sizes")
	// ErrConfig means a setting outside its range.
	ErrConfig = errors.New("bad setting")
	// ErrFormat means a file that is damaged, or not of the expected format.
	ErrFormat = errors.New("bad format")
	// ErrVersion means a model file from a newer version of svcmine.
	ErrVersion = errors.New("newer file version")
	// ErrLimit means input past a stated limit of size, nesting or memory.
	ErrLimit = errors.New("limit exceeded")
	// ErrUnknown means an id or a word that the model has never seen.
	ErrUnknown = errors.New("unknown id or word")
	// ErrUnsupported means a question that this model or this data cannot answer.
	ErrUnsupported = errors.New("unsupported question")
	// ErrDiverged means that training left the finite numbers.
	ErrDiverged = errors.New("training diverged")
)

// Errorf is [fmt.Errorf] for an error of the given kind. The kind's own text
// stays out of the message.
func Errorf(kind error, format string, args ...any) error {
	return &kindError{kind: kind, err: fmt.Errorf(format, args...)}
}

type kindError struct{ kind, err error }

func (e *kindError) Error() string   { return e.err.Error() }
func (e *kindError) Unwrap() []error { return []error{e.kind, e.err} }

// FileError places an error, or a warning, in a file.
type FileError struct {
	File string // The path, or the name that the caller gave to a reader.
	Line int    // Counted from 1; 0 when the whole file is at fault.
	Err  error  // The cause.
}

// Error formats the error as compilers do: file:line: cause.
func (e *FileError) Error() string {
	switch {
	case e.Line == 0 && e.File == "":
		return e.Err.Error()
	case e.Line == 0:
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	case e.File == "":
		return fmt.Sprintf("line %d: %v", e.Line, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
}

// Unwrap returns the cause.
func (e *FileError) Unwrap() error { return e.Err }
