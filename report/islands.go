package report

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/group"
	"github.com/svcmine/svcmine/mds"
	"github.com/svcmine/svcmine/report/chart"
)

// ClusterMap charts the clustering of a catalogue, with a point for each service
// that has a cluster, in their order.
//
// A plain projection would pile the clusters on each other, so each is an
// island, beside those most like it. Its clearest members lie in the middle,
// and the others on the side of the islands that they resemble.
func ClusterMap(ctx context.Context, cat *catalog.Catalog, c *discovery.Clustering) (chart.Map, error) {
	members := c.Members()
	if !slices.EqualFunc(members, cat.IDs(), func(m group.Member, id string) bool { return m.ID == id }) {
		return chart.Map{}, fault.Errorf(fault.ErrShape, "report: the clustering is of another catalogue")
	}
	vectors, err := c.Embed(ctx, cat.Services())
	if err != nil {
		return chart.Map{}, err
	}
	centres := c.Centers()
	islands, err := newIslands(ctx, c.Groups(), centres)
	if err != nil {
		return chart.Map{}, err
	}
	var likeness mat.Dense
	likeness.Mul(vectors.Matrix, centres.T())
	var m chart.Map
	for i, member := range members {
		if k := member.Cluster; k != group.Unassigned {
			islands[k].settlers = append(islands[k].settlers, settler{len(m.Groups), member.Margin, bearing(islands, k, likeness.RawRowView(i))})
			m.Groups = append(m.Groups, k)
		}
	}
	points := mat.NewDense(len(m.Groups), 2, nil)
	for k, g := range c.Groups() {
		m.Names = append(m.Names, g.Name)
		islands[k].settle(points)
	}
	m.Points = points
	return m, nil
}

// island is a disc with one unit of area for each member.
type island struct {
	place    r2.Vec
	radius   float64
	settlers []settler
}

type settler struct {
	point           int
	margin, bearing float64
}

// newIslands starts from the principal components of the clusters' centres.
func newIslands(ctx context.Context, groups []group.Group, centres *mat.Dense) ([]island, error) {
	projection, err := mds.PCA(ctx, centres, mds.ProjectionConfig{Dimensions: 2, Workers: 1})
	if err != nil {
		return nil, err
	}
	flat, err := projection.Project(ctx, centres)
	if err != nil {
		return nil, err
	}
	var area float64
	for _, g := range groups {
		area += float64(g.Size)
	}
	islands := make([]island, len(groups))
	for k, g := range groups {
		var xy [2]float64
		copy(xy[:], flat.RawRowView(k))
		sin, cos := math.Sincos(float64(k)) // A nudge, so that no two start on one spot or line.
		start := r2.Vec{X: xy[0] + cos/100, Y: xy[1] + sin/100}
		islands[k] = island{place: r2.Scale(3*math.Sqrt(area), start), radius: math.Sqrt(float64(g.Size) / math.Pi)}
	}
	arrange(islands, closest(centres), 1.8+math.Sqrt(area)/200)
	return islands, nil
}

// closest returns for each centre the few others that are most like it.
func closest(centres *mat.Dense) [][]int {
	const few = 2
	var likeness mat.Dense
	likeness.Mul(centres, centres.T())
	n, _ := likeness.Dims()
	neighbours := make([][]int, n)
	for k := range neighbours {
		row, order := likeness.RawRowView(k), make([]int, n)
		row[k] = math.Inf(-1)
		floats.ArgsortStable(row, order)
		neighbours[k] = order[max(1, n-few):]
	}
	return neighbours
}

// arrange draws neighbours together and all to the middle, ever more weakly,
// while keeping a strait between any two islands.
func arrange(islands []island, neighbours [][]int, strait float64) {
	const steps, wideness = 400, 3.0 // The pull is stronger up and down, since a page is wide.
	shift := func(i, j int, share float64, apartOnly bool) {
		a, b := &islands[i], &islands[j]
		between := r2.Sub(b.place, a.place)
		distance := max(r2.Norm(between), 1e-9)
		if slack := distance - a.radius - b.radius - strait; slack < 0 || !apartOnly {
			move := r2.Scale(share*slack/distance, between)
			a.place, b.place = r2.Add(a.place, move), r2.Sub(b.place, move)
		}
	}
	for step := range steps {
		pull := max(0, 1-1.1*float64(step)/steps)
		for i := range islands {
			islands[i].place.X *= 1 - 0.02*pull
			islands[i].place.Y *= 1 - 0.02*pull*wideness
			for _, j := range neighbours[i] {
				shift(i, j, 0.1*pull*pull*pull, false)
			}
		}
		for i := range islands {
			for j := range i {
				shift(i, j, 0.5, true)
			}
		}
	}
}

// bearing returns the angle from island k towards the others that a service is like.
func bearing(islands []island, k int, likeness []float64) float64 {
	const sharpness = 20
	var sum r2.Vec
	for j, other := range islands {
		if j != k {
			towards := r2.Sub(other.place, islands[k].place)
			sum = r2.Add(sum, r2.Scale(math.Exp(sharpness*likeness[j])/max(r2.Norm(towards), 1e-9), towards))
		}
	}
	return math.Atan2(sum.Y, sum.X)
}

// settle spreads the settlers evenly on a sunflower's spiral. Band by band from
// the middle, its places go to the clearest that are left, in order of bearing.
func (is island) settle(points *mat.Dense) {
	const goldenAngle = math.Pi * (3 - 2.2360679774997896)
	angle := func(place int) float64 { return math.Remainder(goldenAngle*float64(place), 2*math.Pi) }
	slices.SortStableFunc(is.settlers, func(a, b settler) int { return cmp.Compare(b.margin, a.margin) })
	for start, size := 0, 1; start < len(is.settlers); start, size = start+size, size+12 {
		band := is.settlers[start:min(start+size, len(is.settlers))]
		places := make([]int, len(band))
		for i := range places {
			places[i] = start + i
		}
		slices.SortStableFunc(band, func(a, b settler) int { return cmp.Compare(a.bearing, b.bearing) })
		slices.SortFunc(places, func(a, b int) int { return cmp.Compare(angle(a), angle(b)) })
		for i, s := range band {
			sin, cos := math.Sincos(angle(places[i]))
			reach := math.Sqrt((float64(places[i]) + 0.5) / math.Pi)
			points.SetRow(s.point, []float64{is.place.X + reach*cos, is.place.Y + reach*sin})
		}
	}
}
