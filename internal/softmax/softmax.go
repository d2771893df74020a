// Package softmax is multinomial logistic regression for very many classes.
//
// A feature has weights only for the classes that it was most often seen with,
// so size and time grow with the data and not with features times classes.
// Each class's bias is fixed by its frequency, so the classes that a row does
// not touch need no work.
package softmax

import (
	"math"
	"slices"

	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/rank"
)

// Feature is one entry of a sparse row.
type Feature struct {
	Key   uint64
	Value float32
}

// Model gives the probability of each class. The zero value has no classes.
type Model struct {
	priors  []float32 // Each class's probability before any feature; they sum to 1.
	keys    []uint64  // Ascending.
	starts  []int32   // The weights of keys[i] are starts[i] to starts[i+1].
	classes []int32
	weights []float32
}

// Classes returns the number of classes.
func (m *Model) Classes() int { return len(m.priors) }

// Scratch is the working memory of one prediction. The zero value is ready.
type Scratch struct {
	values  []float32 // A touched class's logit, and then its probability.
	touched []int32
}

// Predict resets dst and gives it the probability of each class that a feature of row touches.
func (m *Model) Predict(dst *rank.Tally, row []Feature, s *Scratch) {
	s.reset(m.Classes())
	for _, f := range row {
		if list, found := slices.BinarySearch(m.keys, f.Key); found {
			m.forward(s, int32(list), f.Value)
		}
	}
	m.normalize(s)
	dst.Reset(m.Classes())
	for _, class := range s.touched {
		dst.Add(class, s.values[class])
	}
}

// untouched marks a class with no logit yet; zero is a possible logit.
const untouched = -math.MaxFloat32

func (s *Scratch) reset(classes int) {
	for _, class := range s.touched {
		s.values[class] = untouched
	}
	s.touched = s.touched[:0]
	for len(s.values) < classes {
		s.values = append(s.values, untouched)
	}
}

func (m *Model) forward(s *Scratch, list int32, value float32) {
	lo, hi := m.starts[list], m.starts[list+1]
	weights := m.weights[lo:hi]
	for n, class := range m.classes[lo:hi] {
		logit := s.values[class]
		if logit == untouched {
			logit, s.touched = 0, append(s.touched, class)
		}
		s.values[class] = logit + value*weights[n]
	}
}

func (m *Model) normalize(s *Scratch) {
	const highest = 60 // Keeps every exponential within float32.
	rest, total := 1.0, 0.0
	for _, class := range s.touched {
		s.values[class] = m.priors[class] * float32(math.Exp(float64(min(s.values[class], highest))))
		rest, total = rest-float64(m.priors[class]), total+float64(s.values[class])
	}
	scale := float32(1 / (total + max(rest, 1e-9)))
	for _, class := range s.touched {
		s.values[class] *= scale
	}
}

// Layout stores the model in a model file, and checks one just read.
func (m *Model) Layout(c *modelfile.Codec) {
	modelfile.Numbers(c, &m.priors)
	modelfile.Numbers(c, &m.keys)
	modelfile.Numbers(c, &m.starts)
	modelfile.Numbers(c, &m.classes)
	modelfile.Numbers(c, &m.weights)
	if c.Loading() && len(m.keys) > 0 && (len(m.classes) == 0 || len(m.weights) != len(m.classes) ||
		len(m.starts) != len(m.keys)+1 || m.starts[0] != 0 || int(m.starts[len(m.keys)]) != len(m.classes) ||
		!slices.IsSorted(m.starts) || slices.Min(m.classes) < 0 || int(slices.Max(m.classes)) >= m.Classes()) {
		c.Fail(modelfile.Damaged("a classifier's weights are out of range"))
	}
}
