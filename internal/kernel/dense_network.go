package kernel

import (
	"math"
	"sync"
)

// Network is word2vec's two tables, which have one shape.
type Network struct{ Input, Output Dense }

// Lessons is a list of steps for [Network.Learn]. Each has some rows of Input,
// its context, and then some rows of Output: the right answer and wrong ones.
type Lessons struct {
	Rows  []int32
	Sizes []int32 // For each lesson, its numbers of inputs and of outputs.
}

// The logistic function is tabled from −8 to 8, and is 0 or 1 beyond.
const logisticSteps, logisticScale = 1024, 64

var logistic = sync.OnceValue(func() *[logisticSteps]float32 {
	table := [logisticSteps]float32{logisticSteps - 1: 1}
	for n := 1; n < logisticSteps-1; n++ {
		table[n] = float32(1 / (1 + math.Exp((logisticSteps/2-0.5-float64(n))/logisticScale)))
	}
	return &table
})

// Learn takes a step of logistic regression for each lesson in turn. With h the
// mean of the inputs, each output o has g = rate·(label − σ(o·h)) and gains g·h,
// and each input gains the sum of g·o.
func (n Network) Learn(lessons *Lessons, rate float32) {
	n.Input.check(lessons.Rows)
	var total, most int
	for _, size := range lessons.Sizes {
		if total, most = total+int(size), max(most, int(size)); size <= 0 {
			panic("kernel: a lesson is empty")
		}
	}
	width := n.Input.Width
	if width == 0 || total != len(lessons.Rows) || len(lessons.Sizes)%2 != 0 || n.Output.Width != width || len(n.Output.Data) != len(n.Input.Data) {
		panic("kernel: the lessons or the tables disagree")
	}
	hidden, slopes := make([]float32, width), make([]float32, most)
	if useAVX2 {
		learnAVX2(n.Input.Data, width, lessons.Rows, lessons.Sizes, n.Output.Data, hidden, slopes, logistic(), rate)
		return
	}
	gradient := make([]float32, width)
	for rows, sizes := lessons.Rows, lessons.Sizes; len(sizes) > 0; rows, sizes = rows[sizes[0]+sizes[1]:], sizes[2:] {
		inputs, outputs := rows[:sizes[0]], rows[sizes[0]:][:sizes[1]]
		for i := range inputs {
			slopes[i] = 1 / float32(len(inputs))
		}
		n.Input.Combine(hidden, inputs, slopes)
		n.Output.Dots(slopes, outputs, hidden)
		for i, score := range slopes[:len(outputs)] {
			slopes[i] = -rate * logistic()[min(max(int(score*logisticScale+logisticSteps/2), 0), logisticSteps-1)]
		}
		slopes[0] += rate
		clear(gradient)
		for i, r := range outputs {
			exchange(n.Output.Row(int(r)), hidden, gradient, slopes[i])
		}
		for _, r := range inputs {
			addScaled(n.Input.Row(int(r)), 1, gradient)
		}
	}
}

func exchange(row, hidden, gradient []float32, slope float32) {
	hidden, gradient = hidden[:len(row)], gradient[:len(row)]
	for f, v := range row {
		gradient[f], row[f] = gradient[f]+slope*v, v+slope*hidden[f]
	}
}
