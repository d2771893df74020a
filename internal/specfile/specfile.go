// Package specfile stores the trees of specs inside a model file.
package specfile

import (
	"io"

	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/spec"
)

// List is services that are saved together, so that the types and the strings
// they share are stored once. An element may be nil.
type List []*spec.Service

var format = modelfile.Format[List]{Kind: "spec", Version: 1, Layout: (*List).layout}

// WriteTo writes the services to w in svcmine's model format.
func (l List) WriteTo(w io.Writer) (int64, error) { return format.Write(w, &l) }

// Read reads what [List.WriteTo] wrote.
func Read(r io.Reader) (List, error) {
	list, err := format.Read(r)
	if err != nil {
		return nil, err
	}
	return *list, nil
}

// layout stores the services, and then the types in the order of first mention.
func (l *List) layout(c *modelfile.Codec) {
	t := &treeCodec{Codec: c}
	modelfile.Slice(c, (*[]*spec.Service)(l), func(s **spec.Service) { modelfile.Optional(c, s, t.service) })
	for i := 0; i < len(t.types.values); i++ { //nolint:intrange // The list grows on the way.
		t.body(t.types.values[i])
	}
}

type treeCodec struct {
	*modelfile.Codec
	strings table[string]
	types   table[*spec.Type]
}

func (t *treeCodec) service(s *spec.Service) {
	t.text(&s.Name)
	t.text(&s.Description)
	t.text(&s.Version)
	t.text((*string)(&s.Format))
	t.Bool(&s.Excerpt)
	modelfile.Slice(t.Codec, &s.Operations, func(op *spec.Operation) {
		t.labels(&op.Name, &op.Description, &op.Concepts)
		t.text(&op.Alias)
		t.text(&op.Summary)
		modelfile.Slice(t.Codec, &op.Tags, t.text)
		t.Bool(&op.Imported)
		t.link(&op.Input)
		t.link(&op.Output)
	})
}

func (t *treeCodec) body(v *spec.Type) {
	t.labels(&v.Name, &v.Description, &v.Concepts)
	modelfile.Integer(t.Codec, &v.Kind)
	modelfile.Slice(t.Codec, &v.Includes, t.link)
	modelfile.Slice(t.Codec, &v.Fields, func(f *spec.Field) {
		t.labels(&f.Name, &f.Description, &f.Concepts)
		t.link(&f.Type)
	})
}

func (t *treeCodec) labels(name, description *string, concepts *[]string) {
	t.text(name)
	t.text(description)
	modelfile.Slice(t.Codec, concepts, t.text)
}

func (t *treeCodec) text(v *string) { t.strings.code(t.Codec, v, t.String) }

func (t *treeCodec) link(v **spec.Type) {
	t.types.code(t.Codec, v, func(v **spec.Type) {
		if t.Loading() {
			*v = new(spec.Type)
		}
	})
}

// table numbers values from 1 in the order of first mention; 0 is the zero value.
type table[T comparable] struct {
	values  []T
	numbers map[T]int // Filled only when saving.
}

// code codes the number of a value, and calls first if the value is new.
func (t *table[T]) code(c *modelfile.Codec, v *T, first func(*T)) {
	var zero T
	next := len(t.values) + 1
	n := t.numbers[*v]
	if n == 0 && *v != zero {
		if t.numbers == nil {
			t.numbers = map[T]int{}
		}
		n, t.numbers[*v] = next, next
	}
	switch c.Int(&n); {
	case n < 0 || n > next:
		c.Fail(modelfile.Damaged("a spec refers to a part that it lacks"))
	case n == next:
		first(v)
		t.values = append(t.values, *v)
	case n > 0 && c.Loading():
		*v = t.values[n-1]
	}
}
