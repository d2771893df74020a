package chart

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svcmine/svcmine/fault"
)

// Graph is a directed graph on a time line, such as the evolution of topics.
// Each node has a row. Connected nodes stand together, in one colour, the
// earliest first. Edges each way between two nodes share one arrow.
type Graph struct {
	Title string
	Nodes []Node
	Edges []Edge
	// Width is in points, from 320 to 2,000. Default 720.
	Width float64
}

// Node is a dot of a [Graph].
type Node struct {
	Label  string
	Time   float64 // In years, such as 2012.5.
	Weight float64 // Sets the dot's area, relative to the heaviest.
	// Spread, unless nil, is drawn as a band behind the dot, such as a topic's strength over time.
	Spread []Moment
}

// Moment is a weight at a time, in years.
type Moment struct{ Time, Weight float64 }

// Edge is an arrow between two nodes, given by their positions in [Graph.Nodes].
type Edge struct {
	From, To int
	Weight   float64 // Sets the arrow's width, relative to the heaviest.
}

func (g Graph) check() error {
	err := requireCount("nodes", len(g.Nodes))
	for _, n := range g.Nodes {
		err = cmp.Or(err, requireFinite(n.Time, n.Weight))
		for _, m := range n.Spread {
			err = cmp.Or(err, requireFinite(m.Time, m.Weight))
		}
	}
	for _, e := range g.Edges {
		if min(e.From, e.To) < 0 || max(e.From, e.To) >= len(g.Nodes) || e.From == e.To {
			return fault.Errorf(fault.ErrValue, "chart: the edge from %d to %d does not join two of the %d nodes", e.From, e.To, len(g.Nodes))
		}
		err = cmp.Or(err, requireFinite(e.Weight))
	}
	return err
}

// groups numbers the connected components by their earliest node. Nodes without
// an edge share the last number, which is that of the nodes.
func (g Graph) groups() []int {
	neighbours := make([][]int, len(g.Nodes))
	for _, e := range g.Edges {
		neighbours[e.From], neighbours[e.To] = append(neighbours[e.From], e.To), append(neighbours[e.To], e.From)
	}
	alone, next := len(g.Nodes), 0
	groups := slices.Repeat([]int{alone}, len(g.Nodes))
	var visit func(int)
	visit = func(i int) {
		if groups[i] == alone {
			groups[i] = next
			for _, j := range neighbours[i] {
				visit(j)
			}
		}
	}
	for _, i := range sortedIndices(len(g.Nodes), g.byTime) {
		if groups[i] == alone && len(neighbours[i]) > 0 {
			visit(i)
			next++
		}
	}
	return groups
}

func (g Graph) byTime(i, j int) int { return cmp.Compare(g.Nodes[i].Time, g.Nodes[j].Time) }

func (g Graph) picture() (picture, error) {
	width := widthOr(g.Width)
	if err := g.check(); err != nil {
		return picture{}, err
	}
	const pitch, groupGap, largestDot = 24, 10, 6
	groups := g.groups()
	order := sortedIndices(len(g.Nodes), func(i, j int) int { return cmp.Or(groups[i]-groups[j], g.byTime(i, j)) })
	var times []float64
	texts, heaviest := make([]string, len(g.Nodes)), 1e-100
	for i, n := range g.Nodes {
		texts[i], heaviest = n.Label, max(heaviest, n.Weight)
		times = append(append(times, n.Time), core(n.Spread)...)
	}
	labels, widest := newLabels(texts, width*0.38)
	x := newAxis(slices.Min(times), slices.Max(times), margin+widest+width/15, width-margin-width/26)
	top := below(g.Title) + rowHeight
	dots, bottom := make([]dot, len(g.Nodes)), top
	for n, i := range order {
		if n > 0 && groups[i] != groups[order[n-1]] {
			bottom += groupGap
		}
		dots[i] = dot{at(x.place(g.Nodes[i].Time), bottom+pitch/2), max(2.5, largestDot*math.Sqrt(max(0, g.Nodes[i].Weight)/heaviest))}
		bottom += pitch
	}
	return picture{width, bottom + rowHeight + margin, func(p pen) {
		p.title(g.Title)
		for _, t := range x.from(margin + widest + 24).dateTicks() {
			p.line(faint, 0.75, at(t.place, top), at(t.place, bottom))
			p.note(t.text, at(t.place, top-rowHeight/2), centre)
			p.note(t.text, at(t.place, bottom+rowHeight/2), centre)
		}
		for i, d := range dots {
			p.write(labels[i], at(margin+widest, d.centre.Y), right, ink)
			p.line(faint, 0.75, at(margin+widest+6, d.centre.Y), d.centre)
		}
		frame := box{margin + widest + 6, top, width - margin - widest - 12, bottom - top}
		for i, d := range dots {
			p.band(g.Nodes[i].Spread, x, box{frame.x, d.centre.Y - pitch/2 + 1.5, frame.width, pitch - 3}, g.colour(groups[i]))
		}
		g.drawMarks(p, frame, dots, groups)
	}}, nil
}

type dot struct {
	centre r2.Vec
	radius float64
}

func (g Graph) colour(group int) color.NRGBA {
	if group == len(g.Nodes) {
		return mix(muted, paper, 0.35)
	}
	return hue(group % (len(palette) - 1))
}

func (g Graph) drawMarks(p pen, frame box, dots []dot, groups []int) {
	heaviest, weights := 1e-100, map[[2]int]float64{}
	for _, e := range g.Edges {
		heaviest, weights[[2]int{e.From, e.To}] = max(heaviest, e.Weight), e.Weight
	}
	routes := router{frame: frame, dots: dots, used: map[[2]int]bool{}}
	for _, e := range g.Edges {
		back, mutual := weights[[2]int{e.To, e.From}]
		if mutual && e.From > e.To {
			continue
		}
		curve, c := routes.route(e.From, e.To), mix(g.colour(groups[e.From]), ink, 0.45)
		width := 0.4 + 1.2*max(0, e.Weight, back)/heaviest
		if mutual {
			slices.Reverse(curve)
			curve = p.arrowhead(curve, dots[e.From], c, width)
			slices.Reverse(curve)
		}
		p.line(c, width, p.arrowhead(curve, dots[e.To], c, width)...)
	}
	for i, d := range dots {
		p.dots(paper, d.radius+1, d.centre)
		p.dots(g.colour(groups[i]), d.radius, d.centre)
	}
}
