// Package group turns services' vectors into named groups.
//
// It is the last stage of every way to cluster a catalogue, and the form of their
// results: see discovery.Cluster, and packages wms and picf. Call [Fit] directly
// to group services by vectors of your own.
package group

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/cluster"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/points"
)

// Unassigned is the cluster of a service with no usable text.
const Unassigned = cluster.Unassigned

// typicalCount is the most services that a group lists as typical.
const typicalCount = 5

// Vectors holds a row for each of some services.
type Vectors struct {
	mat.Matrix
	// HasEvidence is false for a service with no usable text, whose row means
	// nothing. Nil says that those are the rows of zeros.
	HasEvidence []bool
	// Mixtures says that the rows are shares, as of topics. A group's typical services
	// are then its purest, since those at its centre have a little of everything.
	Mixtures bool
}

// Embedder gives services their vectors.
type Embedder interface {
	Embed(ctx context.Context, services []catalog.Service) (Vectors, error)
}

// Group is one cluster of services.
type Group struct {
	// Name is the words that best set the group apart, such as "weather, forecast, rain".
	Name string
	// Size is the number of services in the group.
	Size int
	// Typical holds the ids of up to five services, from the most typical down.
	Typical []string
}

// Member is a service's place among the groups.
type Member struct {
	ID string
	// Cluster is the number of the service's group, or [Unassigned].
	Cluster int
	// Margin says how clearly the service belongs there: 0 on the border with
	// another group, and 1 at the centre. Review the lowest first.
	Margin float64
}

// Model is a catalogue in groups.
type Model struct {
	clusters *cluster.Model
	groups   []Group
	members  []Member
}

// Fit clusters the services by their vectors into k groups, and names the groups
// from the services' text. With k at zero, [cluster.Choose] finds the number.
func Fit(ctx context.Context, services []catalog.Service, vectors Vectors, k int, cfg cluster.Config) (*Model, error) {
	if err := checkK(k, len(services)); err != nil {
		return nil, err
	}
	data, rows, err := vectors.usable(len(services))
	switch {
	case err != nil:
		return nil, err
	case len(rows) == 0:
		return nil, fault.Errorf(fault.ErrEmpty, "none of the %d services has a word to cluster it by", len(services))
	case k > len(rows):
		return nil, fault.Errorf(fault.ErrConfig, "k is %d, but only %d of the %d services have usable text", k, len(rows), len(services))
	}
	m := &Model{}
	if k == 0 {
		m.clusters, err = cluster.Choose(ctx, data.Matrix(), cfg)
	} else {
		m.clusters, err = cluster.Fit(ctx, data.Matrix(), k, cfg)
	}
	if err != nil {
		return nil, err
	}
	places, err := m.clusters.Assign(ctx, data.Matrix())
	if err != nil {
		return nil, err
	}
	for n, c := range m.clusters.Labels() { // They differ only where centres tie.
		places[n].Cluster = c
	}
	m.members = members(services, rows, places)
	m.describe(rows, places, data, vectors.Mixtures)
	if err := m.name(ctx, services, cfg.Workers); err != nil {
		return nil, err
	}
	return m, nil
}

// Services returns a catalogue's services, or the error that [Fit] would give for k
// groups of them, so that a pipeline can refuse before its slow stages.
func Services(cat *catalog.Catalog, k int) ([]catalog.Service, error) {
	var services []catalog.Service
	if cat != nil {
		services = cat.Services()
	}
	return services, checkK(k, len(services))
}

func checkK(k, services int) error {
	switch {
	case services == 0:
		return fault.Errorf(fault.ErrEmpty, "there are no services to cluster")
	case k < 0 || k > services:
		return fault.Errorf(fault.ErrConfig, "k is %d; it must be from 1 to the number of services, %d, or 0 to have it chosen", k, services)
	}
	return nil
}

// usable returns the rows that have evidence, and their numbers.
func (v Vectors) usable(services int) (points.Set, []int, error) {
	set, err := points.Read("group", v.Matrix, 0)
	if err != nil {
		return set, nil, err
	}
	if set.Len != services || v.HasEvidence != nil && len(v.HasEvidence) != services {
		return set, nil, fault.Errorf(fault.ErrShape, "group: %d vectors and %d marks of evidence for %d services", set.Len, len(v.HasEvidence), services)
	}
	rows := slices.DeleteFunc(points.All(services), func(i int) bool {
		if v.HasEvidence == nil {
			return set.Square(i) == 0
		}
		return !v.HasEvidence[i]
	})
	if len(rows) < services {
		set = set.Select(rows)
	}
	return set, rows, nil
}

func members(services []catalog.Service, rows []int, places []cluster.Assignment) []Member {
	members := make([]Member, len(services))
	for i, s := range services {
		members[i] = Member{ID: s.ID, Cluster: Unassigned}
	}
	for n, i := range rows {
		members[i].Cluster, members[i].Margin = places[n].Cluster, places[n].Margin
	}
	return members
}

// describe gives each group its size and its typical services.
func (m *Model) describe(rows []int, places []cluster.Assignment, data points.Set, mixtures bool) {
	order, oddness := points.All(len(rows)), make([]float64, len(rows))
	for n, place := range places {
		if oddness[n] = place.Distance * place.Distance; mixtures {
			oddness[n] -= data.Square(n) // What remains falls as the product with the centre rises.
		}
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(oddness[a], oddness[b]), cmp.Compare(m.members[rows[a]].ID, m.members[rows[b]].ID))
	})
	m.groups = make([]Group, m.clusters.K())
	for _, n := range order {
		if member := m.members[rows[n]]; member.Cluster != Unassigned {
			g := &m.groups[member.Cluster]
			if g.Size++; len(g.Typical) < typicalCount {
				g.Typical = append(g.Typical, member.ID)
			}
		}
	}
}

// Groups returns the groups by number, which is from the largest down.
func (m *Model) Groups() []Group {
	groups := slices.Clone(m.groups)
	for c := range groups {
		groups[c].Typical = slices.Clone(groups[c].Typical)
	}
	return groups
}

// Members returns the place of each fitted service, in their order.
func (m *Model) Members() []Member { return slices.Clone(m.members) }

// Centers returns a copy of the groups' centres, one a row.
func (m *Model) Centers() *mat.Dense { return m.clusters.Centers() }

// Assign places new services in the groups, which do not change. The embedder
// must be the one that gave the fitted vectors.
func (m *Model) Assign(ctx context.Context, embedder Embedder, services []catalog.Service) ([]Member, error) {
	if len(services) == 0 {
		return nil, nil
	}
	vectors, err := embedder.Embed(ctx, services)
	if err != nil {
		return nil, err
	}
	data, rows, err := vectors.usable(len(services))
	var places []cluster.Assignment
	if len(rows) > 0 {
		places, err = m.clusters.Assign(ctx, data.Matrix())
	}
	if err != nil {
		return nil, err
	}
	return members(services, rows, places), nil
}

// CategoryAsTag returns the catalogue with each service's category as its first
// tag. No method reads a category otherwise. Scoring such a clustering against
// the categories measures the leak, not the method.
func CategoryAsTag(cat *catalog.Catalog) (*catalog.Catalog, error) {
	services, err := Services(cat, 0)
	if err != nil {
		return nil, err
	}
	services = slices.Clone(services)
	for i, s := range services {
		if s.Category != "" && !slices.Contains(s.Tags, s.Category) {
			services[i].Tags = append([]string{s.Category}, s.Tags...)
		}
	}
	return catalog.New(services, cat.Compositions())
}
