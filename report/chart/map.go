package chart

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
)

// Map is a scatter of points in named groups, without axes. Groups that lie
// close together get different colours. A name stands as near its group as
// the names of larger groups allow, and is left out if there is no room.
type Map struct {
	Title string
	// Points has a row for each point. Its first two columns are drawn, on one scale.
	Points mat.Matrix
	// Groups, unless nil, gives each point's position in Names.
	Groups []int
	Names  []string
}

const mapHeight = 540 // At most.

// Locate returns where each point is drawn, as shares of the picture's width
// and height from its top left corner, so that a page can lay marks over it.
func (m Map) Locate() ([]r2.Vec, error) {
	places, frame, err := m.places()
	for i, v := range places {
		places[i] = at(v.X/pageWidth, v.Y/(frame.y+frame.height+margin))
	}
	return places, err
}

func (m Map) places() ([]r2.Vec, box, error) {
	frame := box{margin, below(m.Title), pageWidth - 2*margin, mapHeight}
	if err := check.Shape("chart", m.Points, 0); err != nil {
		return nil, frame, err
	}
	n, columns := m.Points.Dims()
	if m.Groups != nil && (len(m.Groups) != n || slices.Min(m.Groups) < 0 || slices.Max(m.Groups) >= len(m.Names)) {
		return nil, frame, fault.Errorf(fault.ErrShape, "chart: Groups must put each of the %d points in one of the %d Names", n, len(m.Names))
	}
	xs, ys := mat.Col(nil, 0, m.Points), make([]float64, n)
	if columns > 1 {
		mat.Col(ys, 1, m.Points)
	}
	if err := cmp.Or(requireFinite(xs...), requireFinite(ys...)); err != nil {
		return nil, frame, err
	}
	low, high := at(slices.Min(xs), slices.Min(ys)), at(slices.Max(xs), slices.Max(ys))
	middle := r2.Scale(0.5, r2.Add(low, high))
	unit := max((high.X-low.X)/(frame.width-6*margin), (high.Y-low.Y)/(frame.height-5*margin), 1e-100)
	frame.height = max(mapHeight/2, (high.Y-low.Y)/unit+5*margin)
	places := make([]r2.Vec, n)
	for i := range places {
		places[i] = at(frame.x+frame.width/2+(xs[i]-middle.X)/unit, frame.y+frame.height/2-(ys[i]-middle.Y)/unit)
	}
	return places, frame, nil
}

// region is a group as it is drawn.
type region struct {
	name   string
	points []r2.Vec
	middle r2.Vec
	colour color.NRGBA
}

func (m Map) picture() (picture, error) {
	places, frame, err := m.places()
	if err != nil {
		return picture{}, err
	}
	regions := m.regions(places)
	if err := requireCount("groups", len(regions)); err != nil {
		return picture{}, err
	}
	colourApart(regions)
	radius := min(6, max(1, 160/math.Sqrt(float64(len(places)))))
	return picture{pageWidth, frame.y + frame.height + margin, func(p pen) {
		p.title(m.Title)
		for _, r := range regions {
			r.colour.A = 190
			p.dots(r.colour, radius, thin(r.points, radius)...)
		}
		drawNames(p, frame, regions, radius)
	}}, nil
}

// regions returns the groups that have points, the largest first.
func (m Map) regions(places []r2.Vec) []region {
	regions := []region{{points: places}}
	if m.Groups != nil {
		regions = make([]region, len(m.Names))
		for i, g := range m.Groups {
			regions[g].name, regions[g].points = m.Names[g], append(regions[g].points, places[i])
		}
	}
	regions = slices.DeleteFunc(regions, func(r region) bool { return len(r.points) == 0 })
	slices.SortStableFunc(regions, func(a, b region) int { return len(b.points) - len(a.points) })
	for i, r := range regions {
		for _, v := range r.points {
			regions[i].middle = r2.Add(regions[i].middle, r2.Scale(1/float64(len(r.points)), v))
		}
	}
	return regions
}

// colourApart gives each region the colour whose nearest earlier use is farthest away.
func colourApart(regions []region) {
	for i := range regions {
		nearest := slices.Repeat([]float64{math.Inf(1)}, len(palette))
		for _, earlier := range regions[:i] {
			c := slices.Index(palette, earlier.colour)
			nearest[c] = min(nearest[c], r2.Norm(r2.Sub(earlier.middle, regions[i].middle)))
		}
		regions[i].colour = hue(slices.Index(nearest, slices.Max(nearest)))
	}
}

// thin drops points that another would hide, which bounds the size of the picture.
func thin(points []r2.Vec, radius float64) []r2.Vec {
	seen := map[[2]int]bool{}
	return slices.DeleteFunc(slices.Clone(points), func(v r2.Vec) bool {
		cell := [2]int{int(v.X / radius / 1.5), int(v.Y / radius / 1.5)}
		hidden := seen[cell]
		seen[cell] = true
		return hidden
	})
}
