package softmax

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/rank"
)

// Example is a row and its classes, which share its probability equally. With
// no class, it teaches that none of those which it touches applies.
type Example struct {
	Row     []Feature
	Classes []int32
}

const (
	widest = 48 // The most classes that one feature has weights for.
	epochs = 4
	rate   = 2
	floor  = 0.02 // Keeps the first steps of a weight in proportion to its slope.
)

// entry is a Feature whose key has been replaced by the number of its weight list.
type entry struct {
	list  int32
	value float32
}

// Fit trains by AdaGrad. A few passes are all the regularisation that it needs.
func Fit(ctx context.Context, examples []Example, classes int, seed uint64) (Model, error) {
	m := Model{priors: make([]float32, classes)}
	for _, e := range examples {
		for _, class := range e.Classes {
			m.priors[class] += 1 / float32(len(e.Classes)*len(examples))
		}
	}
	rows := m.chooseWeights(examples)
	squares := make([]float32, len(m.weights))
	rng := random.New(seed)
	var s Scratch
	for range epochs {
		for n, i := range rng.Perm(len(examples)) {
			if n%1024 == 0 && ctx.Err() != nil {
				return Model{}, ctx.Err()
			}
			m.learn(&s, rows[i], examples[i].Classes, squares)
		}
	}
	return m, nil
}

// chooseWeights gives each feature seen twice its commonest classes, and returns the rows by list.
func (m *Model) chooseWeights(examples []Example) [][]entry {
	type holder struct {
		example int32
		value   float32
	}
	holders := map[uint64][]holder{}
	for i, e := range examples {
		for _, f := range e.Row {
			holders[f.Key] = append(holders[f.Key], holder{int32(i), f.Value})
		}
	}
	maps.DeleteFunc(holders, func(_ uint64, h []holder) bool { return len(h) < 2 })
	rows := make([][]entry, len(examples))
	m.starts = []int32{0}
	var together rank.Tally
	for _, key := range slices.Sorted(maps.Keys(holders)) {
		together.Reset(m.Classes())
		for _, h := range holders[key] {
			for _, class := range examples[h.example].Classes {
				together.Add(class, 1)
			}
		}
		if len(together.Touched()) == 0 {
			continue
		}
		for _, h := range holders[key] {
			rows[h.example] = append(rows[h.example], entry{int32(len(m.keys)), h.value})
		}
		for _, item := range together.Best(widest, nil) {
			m.classes = append(m.classes, int32(item.Index))
		}
		m.keys, m.starts = append(m.keys, key), append(m.starts, int32(len(m.classes)))
	}
	m.weights = make([]float32, len(m.classes))
	return rows
}

func (m *Model) learn(s *Scratch, row []entry, classes []int32, squares []float32) {
	s.reset(m.Classes())
	for _, e := range row {
		m.forward(s, e.list, e.value)
	}
	m.normalize(s)
	for _, class := range classes {
		if s.values[class] != untouched {
			s.values[class] -= 1 / float32(len(classes))
		}
	}
	for _, e := range row {
		lo, hi := m.starts[e.list], m.starts[e.list+1]
		weights, squares := m.weights[lo:hi], squares[lo:hi]
		for n, class := range m.classes[lo:hi] {
			slope := s.values[class] * e.value
			squares[n] += slope * slope
			weights[n] -= rate * slope / (float32(math.Sqrt(float64(squares[n]))) + floor)
		}
	}
}
