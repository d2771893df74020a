package directory

import (
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/rank/bm25"
)

// Layout stores the directory in a model file, and checks one just read. The
// caller stores the services, one for each number, absent ones included.
func (d *Directory) Layout(c *modelfile.Codec, services []catalog.Service) {
	d.ids.Layout(c, len(services))
	modelfile.Numbers(c, &d.owners)
	c.Int(&d.indexed)
	modelfile.Nested(c, &d.text, bm25.Read)
	d.names.Layout(c, len(d.owners))
	c.Strings((*[]string)(&d.words))
	if c.Loading() && d.text != nil {
		c.Fail(d.restore(services))
	}
}

func (d *Directory) restore(services []catalog.Service) error {
	if d.text.Len() != len(d.owners) || !slices.IsSorted(d.words) {
		return modelfile.Damaged("the text index has a wrong shape")
	}
	d.services, d.docs = make([]*catalog.Service, len(services)), make([]int32, len(services))
	for number := range services {
		d.services[number], d.docs[number] = &services[number], absent
	}
	for doc, number := range d.owners {
		if number == absent {
			continue
		}
		if number < 0 || int(number) >= len(services) || d.Present(number) {
			return modelfile.Damaged("a document belongs to no service")
		}
		d.docs[number] = int32(doc)
	}
	return nil
}
