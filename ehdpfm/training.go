package ehdpfm

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fm"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sparse"
)

// idShare is the share of rows that keep the composition's id. A new request
// has none, so the machine must learn to do without.
const idShare = 0.2

// prepare returns a model that lacks only its machine, and the machine's training rows.
func (m *Model) prepare(ctx context.Context, cat *catalog.Catalog, cfg Config) (*Model, fm.Data, error) {
	next := &Model{
		reader: m.reader, services: cat.IDs(), usage: cat.Usage(), negatives: cfg.Negatives,
		compositions: each(cat.Compositions(), func(c catalog.Composition) string { return c.ID }),
	}
	cfg.Progress = progress.Func(cfg.Progress).Span(0, 80)
	var err error
	if next.neighbors, err = m.findNeighbors(ctx, cat, cfg); err != nil {
		return nil, fm.Data{}, err
	}
	if next.history, err = newHistory(next.usage, next.likeService); err != nil {
		return nil, fm.Data{}, err
	}
	data, err := next.history.trainingRows(ctx, next.likeRequest, cfg)
	return next, data, err
}

// trainingRows makes a row for each service that a composition uses, and for each that is drawn against it.
func (h *history) trainingRows(ctx context.Context, similar [][]rank.Item, cfg Config) (fm.Data, error) {
	draws := newNegatives(h.users, cfg.Negatives)
	var rows sparse.Builder
	var targets []float64
	add := func(_, j int, v float64) { rows.Add(j, v) }
	for c := range h.usage.Rows() {
		if err := ctx.Err(); err != nil {
			return fm.Data{}, err
		}
		request, err := h.context(-1, similar[c])
		if err != nil {
			return fm.Data{}, err
		}
		rng := random.New(cfg.Seed, uint64(c))
		used, _ := h.usage.Row(c)
		for n, service := range slices.Concat(used, draws.draw(rng, used)) {
			if rng.Float64() < idShare {
				rows.Add(h.composition+c, 1)
			}
			request.DoNonZero(add)
			if n < len(used) {
				h.addService(&rows, int(service), c)
				targets = append(targets, 1)
			} else {
				h.items.DoRowNonZero(int(service), add)
				targets = append(targets, 0)
			}
			rows.EndRow()
		}
	}
	features, err := rows.Matrix(h.width)
	return fm.Data{Features: features, Targets: targets}, err
}

// negatives draws services: four in five by popularity, and the rest evenly.
type negatives struct {
	count      int
	shares     []float64
	cumulative []float64
}

func newNegatives(users []int, count int) negatives {
	const byPopularity = 0.8
	shares := make([]float64, len(users))
	for s, n := range users {
		shares[s] = float64(n)
	}
	floats.Scale(byPopularity/floats.Sum(shares), shares)
	floats.AddConst((1-byPopularity)/float64(len(users)), shares)
	return negatives{count, shares, floats.CumSum(make([]float64, len(shares)), shares)}
}

// draw returns the distinct services, other than those used, among a fixed number of draws.
func (n negatives) draw(rng *rand.Rand, used []int32) []int32 {
	var drawn []int32
	for range n.count {
		at, _ := slices.BinarySearch(n.cumulative[:len(n.cumulative)-1], rng.Float64())
		if _, isUsed := slices.BinarySearch(used, int32(at)); !isUsed {
			drawn = append(drawn, int32(at))
		}
	}
	slices.Sort(drawn)
	return slices.Compact(drawn)
}

// chances returns each service's chance of being drawn for a composition that does not use it.
func (n negatives) chances() []float64 {
	chances := make([]float64, len(n.shares))
	for s, share := range n.shares {
		chances[s] = 1 - math.Pow(1-share, float64(n.count))
	}
	return chances
}
