package partners

import (
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/sparse"
)

// MaxServices is the most services in one composition, whose pairs must be counted.
const MaxServices = 2000

// History is the past of the services that were composed with some other.
type History struct {
	IDs   []string       // Ascending.
	Usage *sparse.Matrix // All the catalogue's compositions by these services, 0 or 1.
}

// NewHistory reads a catalogue's compositions. name begins its errors.
func NewHistory(name string, cat *catalog.Catalog) (History, error) {
	if cat == nil {
		return History{}, fault.Errorf(fault.ErrEmpty, "%s: there is no catalogue", name)
	}
	var ids []string
	listed := make([]bool, len(cat.IDs()))
	for c, composition := range cat.Compositions() {
		services, _ := cat.Usage().Row(c)
		if len(services) > MaxServices {
			return History{}, fault.Errorf(fault.ErrLimit, "%s: composition %q has %d services; the limit is %d", name, composition.ID, len(services), MaxServices)
		}
		for _, s := range services {
			if len(services) > 1 && !listed[s] {
				listed[s], ids = true, append(ids, cat.IDs()[s])
			}
		}
	}
	if len(ids) == 0 {
		return History{}, fault.Errorf(fault.ErrEmpty, "%s: no composition has two services, so there is nothing to learn from", name)
	}
	slices.Sort(ids)
	return History{ids, cat.Usage().Transpose().Select(Positions(cat, ids)).Transpose()}, nil
}

// Positions returns the catalogue's index of each id, all of which it must have.
func Positions(cat *catalog.Catalog, ids []string) []int {
	positions := make([]int, len(ids))
	for i, id := range ids {
		positions[i], _ = cat.Index(id)
	}
	return positions
}

// Cooccurrence counts, for each two different services, the compositions that have both.
func (h History) Cooccurrence() *sparse.Matrix {
	return h.Usage.Transpose().Product(h.Usage).Map(func(i, j int, n float64) float64 {
		if i == j {
			return 0
		}
		return n
	})
}
