package ontology

import (
	"io"
	"slices"

	"github.com/svcmine/svcmine/internal/modelfile"
)

var format = modelfile.Format[Ontology]{Kind: "ontology", Version: 1, Layout: (*Ontology).layout, Restore: (*Ontology).restore}

// WriteTo writes the ontology to w in svcmine's model format.
func (o *Ontology) WriteTo(w io.Writer) (int64, error) {
	if o == nil {
		o = &Ontology{}
	}
	return format.Write(w, o)
}

// Read reads what [Ontology.WriteTo] wrote. [Load] and [Parse] read RDF/XML.
func Read(r io.Reader) (*Ontology, error) { return format.Read(r) }

func (o *Ontology) layout(c *modelfile.Codec) {
	c.Strings(&o.classes)
	modelfile.Slice(c, &o.parents, c.Ints)
}

func (o *Ontology) restore() error {
	outside := func(parent int) bool { return parent < 0 || parent >= len(o.classes) }
	if len(o.parents) != len(o.classes) || !slices.IsSorted(o.classes) || slices.ContainsFunc(slices.Concat(o.parents...), outside) {
		return modelfile.Damaged("an ontology links classes that it lacks")
	}
	return nil
}
