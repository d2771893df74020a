package catalog

import (
	"io"
	"maps"
	"slices"

	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/internal/specfile"
)

var format = modelfile.Format[Catalog]{Kind: "catalog", Version: 1, Layout: (*Catalog).layout, Restore: (*Catalog).restore}

// WriteTo writes the catalogue to w in svcmine's model format. Dates are kept
// to the second, and warnings lose their file and line.
func (c *Catalog) WriteTo(w io.Writer) (int64, error) { return format.Write(w, c) }

// Read reads a catalogue that [Catalog.WriteTo] wrote. [Load] and [Open] read users' files.
func Read(r io.Reader) (*Catalog, error) { return format.Read(r) }

func (c *Catalog) layout(codec *modelfile.Codec) {
	if codec.Loading() {
		c.directory = &directory{}
	}
	modelfile.Slice(codec, &c.services, func(s *Service) {
		codec.String(&s.ID)
		codec.String(&s.Name)
		codec.String(&s.Description)
		codec.Strings(&s.Tags)
		codec.String(&s.Category)
		codec.Time(&s.Published)
		codeExtra(codec, &s.Extra)
	})
	codeSpecs(codec, c.services)
	modelfile.Slice(codec, &c.compositions, func(m *Composition) {
		codec.String(&m.ID)
		codec.String(&m.Name)
		codec.String(&m.Description)
		codec.Strings(&m.Tags)
		codec.String(&m.Category)
		codec.Time(&m.Published)
		codec.Strings(&m.Services)
		codeExtra(codec, &m.Extra)
	})
}

// codeSpecs codes the specs together, so that the types they share are stored once.
func codeSpecs(codec *modelfile.Codec, services []Service) {
	specs := make(specfile.List, len(services))
	for i := range services {
		specs[i] = services[i].Spec
	}
	if modelfile.Nested(codec, &specs, specfile.Read); !codec.Loading() {
		return
	}
	if len(specs) != len(services) {
		codec.Fail(modelfile.Damaged("its specs and its services differ in number"))
		return
	}
	for i := range services {
		services[i].Spec = specs[i]
	}
}

// codeExtra codes the keys in order, and then their values.
func codeExtra(codec *modelfile.Codec, extra *map[string]string) {
	var keys []string
	if len(*extra) > 0 {
		keys = slices.Sorted(maps.Keys(*extra))
	}
	if codec.Strings(&keys); codec.Loading() && len(keys) > 0 {
		*extra = make(map[string]string, len(keys))
	}
	for _, key := range keys {
		value := (*extra)[key]
		if codec.String(&value); codec.Loading() {
			(*extra)[key] = value
		}
	}
}

func (c *Catalog) restore() error {
	var whole *Catalog
	d, err := newDirectory(c.services, origin{})
	if err == nil {
		whole, err = d.link(c.compositions, origin{})
	}
	if err != nil {
		return modelfile.Damaged(err.Error())
	}
	*c = *whole
	return nil
}
