package kernel

import "math"

// The kernels of factorization machines. Write vᵢ for the table's row rows[i], and wᵢ for its weight.

// holds panics unless the table has n rows, so that an index below n is inside it.
func (t Dense) holds(n int) {
	inside(t.Width > 0 && t.Width%Lanes == 0 && uint64(t.Width|n) < 1<<31 && uint64(n)*uint64(t.Width) <= uint64(len(t.Data)))
}

// Score sets sum to Σ xᵢvᵢ, and returns Σ xᵢwᵢ plus Σ xᵢxⱼ vᵢ·vⱼ over the pairs i < j.
func (t Dense) Score(sum, weights []float32, rows []int32, x []float32) float32 {
	t.holds(len(weights))
	if sum, x = sum[:t.Width], x[:len(rows)]; useAVX2 {
		score, ok := scoreAVX2(t.Data, t.Width, rows, x, weights, sum)
		inside(ok)
		return score
	}
	var score float32
	for i, r := range rows {
		score += x[i] * weights[r]
	}
	for at := 0; at < t.Width; at += 4 {
		var a, b, c, d float32
		for i, r := range rows {
			v, x := quad(t.Data, int(r)*t.Width+at), x[i]
			e, f, g, h := x*v[0], x*v[1], x*v[2], x*v[3]
			score += (a*e + b*f) + (c*g + d*h)
			a, b, c, d = a+e, b+f, c+g, d+h
		}
		*(*[4]float32)(sum[at:]) = [4]float32{a, b, c, d}
	}
	return score
}

// AdaGrad is the state of adaptive gradient descent on a table and its weights.
type AdaGrad struct {
	Squares  []float32 // For each value of the table, the sum of its squared gradients; above zero.
	Features []Feature // For each row.
	Rate     float32
}

// Feature is the rest of one row's state. The assembly knows its layout.
type Feature struct {
	Square             float32 // The sum of the weight's squared gradients; above zero.
	WeightDecay, Decay float32 // The gradients of the penalties, as multiples of the weight and of the row.
}

// Descend takes one step on each wᵢ and vᵢ, whose gradients are slope·xᵢ and
// slope·xᵢ(sum − xᵢvᵢ), and their decays.
func (t Dense) Descend(state *AdaGrad, weights []float32, rows []int32, x, sum []float32, slope float32) {
	t.holds(len(weights))
	squares, features, rate := state.Squares[:len(t.Data)], state.Features[:len(weights)], state.Rate
	if sum, x = sum[:t.Width], x[:len(rows)]; useAVX2 {
		inside(descendAVX2(t.Data, t.Width, rows, x, weights, sum, squares, &features[0].Square, slope, rate))
		return
	}
	step := func(value, square *float32, gradient float32) {
		history := *square + gradient*gradient
		*value, *square = *value-rate*gradient/float32(math.Sqrt(float64(history))), history
	}
	for i, r := range rows {
		pull, feature := slope*x[i], &features[r]
		step(&weights[r], &feature.Square, pull+feature.WeightDecay*weights[r])
		own := feature.Decay - pull*x[i]
		v, history := t.Row(int(r))[:len(sum)], squares[int(r)*t.Width:][:len(sum)]
		for f, s := range sum {
			step(&v[f], &history[f], pull*s+own*v[f])
		}
	}
}

// Moments holds the least-squares problem of one feature's [Lanes] factors v.
// In a row where the feature is x and the factors' sums are q, the prediction's
// derivative by v is h = x(q − xv).
type Moments [(Lanes + 1) * Lanes]float32

// Gram returns the sum of h[a]·h[b].
func (m *Moments) Gram(a, b int) float32 { return m[uint((a^b)*Lanes+a)%(Lanes*Lanes)] }

// Slope returns the sum of h[a] times the row's error.
func (m *Moments) Slope(a int) float32 { return m[Lanes*Lanes+a] }

// Moments sums over the rows in which a feature has the values x. The table
// holds each row's sums q, of which those from column at on are used.
func (t Dense) Moments(out *Moments, at int, rows []int32, x, errors []float32, v *[Lanes]float32) {
	const chunk = 1 << 13 // A longer float32 sum would lose digits.
	sums := t.block(at, errors)
	*out = Moments{}
	for lo := 0; lo < len(rows); lo += chunk {
		hi := min(lo+chunk, len(rows))
		if useAVX2 {
			inside(momentsAVX2(sums, t.Width, rows[lo:hi], x[lo:hi], errors, v, (*[len(out)]float32)(out)))
		} else {
			moments(sums, t.Width, rows[lo:hi], x[lo:hi], errors, v, out)
		}
	}
}

// moments takes four rows at a time, so that each sum is loaded and stored once for four products.
func moments(sums []float32, width int, rows []int32, x, errors []float32, v *[Lanes]float32, out *Moments) {
	var gram [Lanes][Lanes + 1]float32 // Row a has the slope, and then the products with h[0] to h[a].
	for lo := 0; lo < len(rows); lo += 4 {
		var h [Lanes + 1][4]float32 // The errors, and then the derivatives.
		for n, r := range rows[lo:min(lo+4, len(rows))] {
			q, x, n := (*[Lanes]float32)(sums[int(r)*width:]), x[lo+n], n&3
			h[0][n], h[1][n], h[2][n] = errors[r], x*(q[0]-x*v[0]), x*(q[1]-x*v[1])
			h[3][n], h[4][n], h[5][n] = x*(q[2]-x*v[2]), x*(q[3]-x*v[3]), x*(q[4]-x*v[4])
			h[6][n], h[7][n], h[8][n] = x*(q[5]-x*v[5]), x*(q[6]-x*v[6]), x*(q[7]-x*v[7])
		}
		for a := 0; a < Lanes; a += 2 {
			p0, p1, p2, p3, q0, q1, q2, q3 := h[a+1][0], h[a+1][1], h[a+1][2], h[a+1][3], h[a+2][0], h[a+2][1], h[a+2][2], h[a+2][3]
			p, q := &gram[a], &gram[a+1]
			for b := range h[:a+3] {
				p[b] += p0*h[b][0] + p1*h[b][1] + p2*h[b][2] + p3*h[b][3]
				q[b] += q0*h[b][0] + q1*h[b][1] + q2*h[b][2] + q3*h[b][3]
			}
		}
	}
	for a := range Lanes {
		out[Lanes*Lanes+a] += gram[a][0]
		for b := range Lanes {
			out[(a^b)*Lanes+a] += gram[max(a, b)][1+min(a, b)]
		}
	}
}

// Shift brings the sums and errors of [Dense.Moments] up to date for a move from v to v + step.
func (t Dense) Shift(at int, rows []int32, x, errors []float32, v, step *[Lanes]float32) {
	sums := t.block(at, errors)
	if x = x[:len(rows)]; useAVX2 {
		inside(shiftAVX2(sums, t.Width, rows, x, errors, v, step))
		return
	}
	var own float32
	for a, s := range step {
		own += s * v[a]
	}
	s0, s1, s2, s3, s4, s5, s6, s7 := step[0], step[1], step[2], step[3], step[4], step[5], step[6], step[7]
	for i, r := range rows {
		q, x := (*[Lanes]float32)(sums[int(r)*t.Width:]), x[i]
		errors[r] += x * ((s0*q[0] + s1*q[1] + s2*q[2] + s3*q[3]) + (s4*q[4] + s5*q[5] + s6*q[6] + s7*q[7]) - x*own)
		q[0] += x * s0
		q[1] += x * s1
		q[2] += x * s2
		q[3] += x * s3
		q[4] += x * s4
		q[5] += x * s5
		q[6] += x * s6
		q[7] += x * s7
	}
}

// block returns the table from column at on, once it is known to have a row for each error.
func (t Dense) block(at int, errors []float32) []float32 {
	t.holds(len(errors))
	inside(at <= t.Width-Lanes)
	return t.Data[at:]
}
