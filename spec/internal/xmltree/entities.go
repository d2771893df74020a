package xmltree

import (
	"bytes"
	"html"
	"regexp"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
)

// MaxEntity is the most bytes that one entity may expand to.
const MaxEntity = 64 << 10

var (
	declaration = regexp.MustCompile(`<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)'|(SYSTEM|PUBLIC))`)
	reference   = regexp.MustCompile(`&[^\s&;]+;`)
)

var errEntities = fault.Errorf(fault.ErrLimit, "entities expand past the limit of %d KiB each or %d MiB in all", MaxEntity>>10, spec.MaxFileSize>>20)

// declare gives the decoder the entities of a DOCTYPE, which it does not read
// itself. An external one stands for nothing.
func (p *parser) declare(doctype string) error {
	if p.Entity != nil {
		return nil // A document has one DOCTYPE.
	}
	p.Entity = map[string]string{}
	x := expander{values: map[string]string{}, expanded: p.Entity}
	matches := declaration.FindAllStringSubmatch(doctype, -1)
	for _, match := range matches {
		if _, declared := x.values[match[1]]; !declared {
			x.values[match[1]] = match[2] + match[3]
		}
		if match[4] != "" {
			p.job.Warnf(p.place(), "the external entity %.80q is not expanded", match[1])
		}
	}
	for _, match := range matches {
		x.expand(match[1], 0)
	}
	// The decoder will not count what it expands, so the uses are added up first.
	for after := range bytes.SplitSeq(p.data, []byte{'&'}) {
		name, _, _ := bytes.Cut(after, []byte{';'})
		x.count(p.Entity[string(name)])
	}
	return x.err
}

type expander struct {
	values   map[string]string // As declared.
	expanded map[string]string
	total    int
	err      error
}

func (x *expander) count(text string) {
	if x.total += len(text); len(text) > MaxEntity || x.total > spec.MaxFileSize {
		x.err = errEntities
	}
}

func (x *expander) expand(name string, depth int) string {
	if text, done := x.expanded[name]; done || x.err != nil {
		return text
	}
	if depth > spec.MaxNesting { // As is an entity that holds itself.
		x.err = errEntities
		return ""
	}
	size := 0
	text := reference.ReplaceAllStringFunc(x.values[name], func(use string) string {
		inner := use[1 : len(use)-1]
		if _, declared := x.values[inner]; !declared {
			return html.UnescapeString(use)
		}
		if size > MaxEntity {
			return ""
		}
		text := x.expand(inner, depth+1)
		size += len(text)
		return text
	})
	x.count(text)
	x.expanded[name] = text
	return text
}
