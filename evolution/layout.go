package evolution

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svcmine/svcmine/internal/random"
)

// layOut places n nodes in the unit square. All nodes repel each other and edges
// pull, with 1 as the ideal distance. A weak pull to the centre stands in for
// Fruchterman and Reingold's frame, along which lone nodes would line up.
func layOut(n int, edges []Edge, seed uint64) []r2.Vec {
	const steps, gravity, nearest = 200, 0.5, 1e-6
	rng, side := random.New(seed), math.Sqrt(float64(n))
	places, forces := make([]r2.Vec, n), make([]r2.Vec, n)
	for i := range places {
		places[i] = r2.Vec{X: side * (rng.Float64() - 0.5), Y: side * (rng.Float64() - 0.5)}
	}
	push := func(i, j int, force r2.Vec) {
		forces[i], forces[j] = r2.Add(forces[i], force), r2.Sub(forces[j], force)
	}
	for step := range steps {
		for i, place := range places {
			forces[i] = r2.Scale(-gravity, place)
			for j, other := range places[:i] {
				apart := r2.Sub(place, other)
				push(i, j, r2.Scale(1/max(r2.Norm2(apart), nearest), apart))
			}
		}
		for _, e := range edges {
			apart := r2.Sub(places[e.From], places[e.To])
			push(e.To, e.From, r2.Scale(r2.Norm(apart), apart))
		}
		temperature := side / 5 * (1 - float64(step)/steps)
		for i, force := range forces {
			places[i] = r2.Add(places[i], r2.Scale(min(1, temperature/max(r2.Norm(force), nearest)), force))
		}
	}
	reach := nearest
	for _, place := range places {
		reach = max(reach, math.Abs(place.X), math.Abs(place.Y))
	}
	for i, place := range places {
		places[i] = r2.Vec{X: (1 + place.X/reach) / 2, Y: (1 + place.Y/reach) / 2}
	}
	if n == 1 {
		places[0] = r2.Vec{X: 0.5, Y: 0.5}
	}
	return places
}
