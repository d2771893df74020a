package modelfile

import "io"

// windowSize is the most bytes that are read at a time, or gathered in one part.
const windowSize = 1 << 17

// input is a body that is read through a window.
type input struct {
	window []byte // Read from source, and not yet used.
	text   string // A copy that ends as window does, or empty. Strings are cut from it.
	buffer []byte // The memory of window.
	source io.Reader
	unread int      // The bytes left in source.
	spare  []string // Not yet handed out by strings.
}

func (in *input) left() int { return len(in.window) + in.unread }

// refill makes the window as long as it can be.
func (in *input) refill() error {
	if in.unread == 0 {
		return nil
	}
	kept := copy(in.buffer, in.window)
	more := min(in.unread, len(in.buffer)-kept)
	in.window, in.text, in.unread = in.buffer[:kept+more], "", in.unread-more
	_, err := io.ReadFull(in.source, in.window[kept:])
	return err
}

// need makes the window at least n bytes long. The buffer must be that long, or hold the whole body.
func (in *input) need(n int) error {
	switch {
	case n <= len(in.window):
		return nil
	case n > in.left():
		return errOverrun
	}
	return in.refill()
}

// copyTo fills a short dst.
func (in *input) copyTo(dst []byte) error {
	err := in.need(len(dst))
	in.window = in.window[copy(dst, in.window):]
	return err
}

// read fills dst, which must not exceed what is left, straight from the source if it is long.
func (in *input) read(dst []byte) error {
	if len(dst) <= max(len(in.window), len(in.buffer)) {
		return in.copyTo(dst)
	}
	dst = dst[copy(dst, in.window):]
	in.window, in.unread = nil, in.unread-len(dst)
	_, err := io.ReadFull(in.source, dst)
	return err
}

// string returns the next n bytes. The strings of one window share one allocation.
func (in *input) string(n int) (string, error) {
	if n == 0 {
		return "", nil
	}
	if n > windowSize {
		long := make([]byte, n)
		err := in.read(long)
		return string(long), err
	}
	if err := in.need(n); err != nil {
		return "", err
	}
	if in.text == "" {
		in.text = string(in.window)
	}
	s := in.text[len(in.text)-len(in.window):][:n]
	in.window = in.window[n:]
	return s, nil
}

// strings returns n empty strings with no room to append, or nil for none.
func (in *input) strings(n int) []string {
	if n == 0 {
		return nil
	}
	if n > len(in.spare) {
		in.spare = make([]string, max(n, min(in.left(), 512)))
	}
	list := in.spare[:n:n]
	in.spare = in.spare[n:]
	return list
}

// output is a body in parts, so that growing it copies nothing.
type output struct {
	parts [][]byte
	last  []byte // The part under way.
}

// room returns the part under way, with room for n more bytes.
func (out *output) room(n int) []byte {
	if cap(out.last)-len(out.last) < n {
		out.parts = append(out.parts, out.last)
		out.last = make([]byte, 0, max(n, min(len(out.parts)<<12, windowSize)))
	}
	return out.last
}

// borrow adds raw, and keeps it rather than a copy if it is long.
func (out *output) borrow(raw []byte) {
	if len(raw) < windowSize/4 {
		out.last = append(out.room(len(raw)), raw...)
		return
	}
	out.parts, out.last = append(out.parts, out.last, raw), out.last[len(out.last):]
}

func (out *output) all() [][]byte { return append(out.parts, out.last) }
