// Package catalog holds services and the compositions that use them, and reads
// both from CSV, TSV, JSON and JSON Lines.
//
// [Load] reads two files whose columns have their usual names. [Open] takes a
// [Source] for each, which can be a reader and can map other columns. [New]
// takes Go values. [ReadServices] and [ReadCompositions] read one file alone.
package catalog

import (
	"cmp"
	"slices"
	"sync"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/sparse"
)

// Catalog is a set of services with the compositions that use them. It never
// changes, so goroutines may share it. The slices that its methods return are
// its own memory and must not be changed.
type Catalog struct {
	*directory
	compositions []Composition
	usage        *sparse.Matrix
	warnings     []error
}

// directory finds services by id or name. Catalogues with the same services share one.
type directory struct {
	services []Service
	ids      []string
	index    map[string]int
	aliases  func() aliases // Made on first use: most files give exact ids.
}

// New makes a catalogue of the given records, in their order. Ids must not be
// empty or repeat. With no services, the services are those that the
// compositions name. The records' tags and other parts are shared, not copied.
func New(services []Service, compositions []Composition) (*Catalog, error) {
	d, err := newDirectory(slices.Clone(services), origin{})
	if err != nil {
		return nil, err
	}
	return d.link(slices.Clone(compositions), origin{})
}

func newDirectory(services []Service, at origin) (*directory, error) {
	d := &directory{services: services, ids: make([]string, len(services))}
	for i := range services {
		d.ids[i] = services[i].ID
	}
	d.aliases = sync.OnceValue(func() aliases { return newAliases(services) })
	var err error
	d.index, err = indexIDs("service", len(services), func(i int) string { return d.ids[i] }, at)
	return d, err
}

// indexIDs maps each of n ids to its position, and refuses empty and repeated ones.
func indexIDs(kind string, n int, id func(int) string, at origin) (map[string]int, error) {
	index := make(map[string]int, n)
	for i := range n {
		if id(i) == "" {
			return nil, at.place(i, fault.Errorf(fault.ErrValue, "%s %d has no id", kind, i+1))
		}
		if index[id(i)] = i; len(index) <= i {
			first := 0
			for id(first) != id(i) {
				first++
			}
			return nil, at.place(i, fault.Errorf(fault.ErrValue, "the %s id %.80q is repeated; it first stands %s", kind, id(i), at.describe(first)))
		}
	}
	return index, nil
}

// link makes the catalogue in which compositions, which it takes over, use these services.
func (d *directory) link(compositions []Composition, at origin) (*Catalog, error) {
	if _, err := indexIDs("composition", len(compositions), func(i int) string { return compositions[i].ID }, at); err != nil {
		return nil, err
	}
	if len(d.services) == 0 {
		d, _ = newDirectory(namedBy(compositions), origin{}) // Their ids are distinct.
	}
	if len(d.services) == 0 {
		return nil, at.whole(fault.Errorf(fault.ErrEmpty, "catalog: there are no services"))
	}
	c := &Catalog{directory: d, compositions: compositions}
	var usage sparse.Builder
	lastUser := make([]int, len(d.services)) // One past the composition that last used each service.
	for i := range compositions {
		composition := &compositions[i]
		ids := slices.Grow([]string(nil), len(composition.Services))
		for _, reference := range composition.Services {
			j, err := d.find(reference)
			switch {
			case err != nil:
				ids = append(ids, reference)
				c.warnings = append(c.warnings, at.place(i, fault.Errorf(fault.ErrUnknown, "composition %.80q: %w", composition.ID, err)))
			case lastUser[j] <= i:
				lastUser[j] = i + 1
				ids = append(ids, d.ids[j])
				usage.Add(j, 1)
			}
		}
		composition.Services = ids
		usage.EndRow()
	}
	var err error
	c.usage, err = usage.Matrix(len(d.services))
	return c, err
}

// Services returns the services in the order given.
func (c *Catalog) Services() []Service { return slices.Clip(c.services) }

// Compositions returns the compositions in the order given.
func (c *Catalog) Compositions() []Composition { return slices.Clip(c.compositions) }

// IDs returns the services' ids, in the order of [Catalog.Services].
func (c *Catalog) IDs() []string { return c.ids }

// Index returns the position of the service with exactly this id.
func (c *Catalog) Index(id string) (int, bool) {
	i, ok := c.index[id]
	return i, ok
}

// Find returns the position of the service that a person means by reference:
// its id, or else its name, or else either of them whatever the letter case,
// accents, spacing and hyphens, with or without a final "API". The error is a
// [fault.ErrUnknown] if there is no such service, or more than one.
func (c *Catalog) Find(reference string) (int, error) { return c.find(reference) }

// Label returns the name of service i, or its id if it has none.
func (c *Catalog) Label(i int) string { return cmp.Or(c.services[i].Name, c.ids[i]) }

// Usage returns the matrix of compositions by services, with 1 where a
// composition uses a service. Unknown services are not in it.
func (c *Catalog) Usage() *sparse.Matrix { return c.usage }

// Warnings returns a [fault.ErrUnknown] for each time that a composition names
// a service which the catalogue lacks, with file and line where it was read from one.
func (c *Catalog) Warnings() []error { return slices.Clip(c.warnings) }

// WithCompositions returns a catalogue of the same services, which it shares,
// and these compositions in place of the present ones.
func (c *Catalog) WithCompositions(compositions []Composition) (*Catalog, error) {
	return c.link(slices.Clone(compositions), origin{})
}
