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
		exchange(n, inputs, outputs, hidden, slopes)
	}
}

// exchange keeps four columns of the gradient in registers, from the outputs to the inputs.
func exchange(n Network, inputs, outputs []int32, hidden, slopes []float32) {
	width, in, out := n.Input.Width, n.Input.Data, n.Output.Data
	slopes = slopes[:len(outputs)]
	for at := 0; at < width; at += 4 {
		var a, b, c, d float32
		h := (*[4]float32)(hidden[at:])
		h0, h1, h2, h3 := h[0], h[1], h[2], h[3]
		for i, r := range outputs {
			v, slope := quad(out, int(r)*width+at), slopes[i]
			a, v[0] = a+slope*v[0], v[0]+slope*h0
			b, v[1] = b+slope*v[1], v[1]+slope*h1
			c, v[2] = c+slope*v[2], v[2]+slope*h2
			d, v[3] = d+slope*v[3], v[3]+slope*h3
		}
		for _, r := range inputs {
			v := quad(in, int(r)*width+at)
			v[0], v[1], v[2], v[3] = v[0]+a, v[1]+b, v[2]+c, v[3]+d
		}
	}
}
