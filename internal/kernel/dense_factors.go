package kernel

import "math"

// The kernels of factorization machines. Write vᵢ for the table's row rows[i].

// Interact sets sum to Σ xᵢvᵢ, and returns Σ xᵢxⱼ vᵢ·vⱼ over the pairs i < j.
func (t Dense) Interact(sum []float32, rows []int32, x []float32) float32 {
	t.check(rows)
	if sum, x = sum[:t.Width], x[:len(rows)]; useAVX2 {
		return interactAVX2(t.Data, t.Width, rows, x, sum)
	}
	var pairs float32
	for at := 0; at < t.Width; at += 4 {
		var a, b, c, d float32
		for i, r := range rows {
			v := (*[4]float32)(t.Data[int(r)*t.Width+at:])
			e, f, g, h := x[i]*v[0], x[i]*v[1], x[i]*v[2], x[i]*v[3]
			pairs += (a*e + b*f) + (c*g + d*h)
			a, b, c, d = a+e, b+f, c+g, d+h
		}
		sum[at], sum[at+1], sum[at+2], sum[at+3] = a, b, c, d
	}
	return pairs
}

// AdaGrad is the state of adaptive gradient descent on a table.
type AdaGrad struct {
	Squares []float32 // For each value of the table, the sum of its squared gradients; above zero.
	Decay   []float32 // For each row, the gradient of its penalty, as a multiple of the row.
	Rate    float32
}

// Descend takes one step on each vᵢ, whose gradient is slope·xᵢ(sum − xᵢvᵢ) and its decay.
func (t Dense) Descend(state *AdaGrad, rows []int32, x, sum []float32, slope float32) {
	t.check(rows)
	squares := state.Squares[:len(t.Data)]
	if len(state.Decay)*t.Width < len(t.Data) || t.Width == 0 {
		panic("kernel: a row has no decay")
	}
	if sum, x = sum[:t.Width], x[:len(rows)]; useAVX2 {
		descendAVX2(t.Data, t.Width, rows, x, sum, squares, state.Decay, slope, state.Rate)
		return
	}
	for i, r := range rows {
		pull := slope * x[i]
		own := state.Decay[r] - pull*x[i]
		v, history := t.Row(int(r))[:len(sum)], squares[int(r)*t.Width:][:len(sum)]
		for f, s := range sum {
			gradient := pull*s + own*v[f]
			history[f] += gradient * gradient
			v[f] -= state.Rate * gradient / float32(math.Sqrt(float64(history[f])))
		}
	}
}

// Moments holds the least-squares problem of one feature's [Lanes] factors v.
// In a row where the feature is x and the factors' sums are q, the prediction's
// derivative by v is h = x(q − xv).
type Moments [(Lanes + 1) * Lanes]float32

// Gram returns the sum of h[a]·h[b].
func (m *Moments) Gram(a, b int) float32 { return m[((a^b)*Lanes+a)%(Lanes*Lanes)] }

// Slope returns the sum of h[a] times the row's error.
func (m *Moments) Slope(a int) float32 { return m[Lanes*Lanes+a] }

// Moments sums over the rows in which a feature has the values x. The table
// holds each row's sums q, of which those from column at on are used.
func (t Dense) Moments(out *Moments, at int, rows []int32, x, errors []float32, v *[Lanes]float32) {
	const chunk = 1 << 13 // A longer float32 sum would lose digits.
	sums := t.block(at, rows, errors)
	*out = Moments{}
	for lo := 0; lo < len(rows); lo += chunk {
		hi := min(lo+chunk, len(rows))
		if useAVX2 {
			momentsAVX2(sums, t.Width, rows[lo:hi], x[lo:hi], errors, v, (*[len(out)]float32)(out))
		} else {
			moments(sums, t.Width, rows[lo:hi], x[lo:hi], errors, v, out)
		}
	}
}

func moments(sums []float32, width int, rows []int32, x, errors []float32, v *[Lanes]float32, out *Moments) {
	var gram [Lanes][Lanes]float32 // The lower triangle.
	var slope [Lanes]float32
	for i, r := range rows {
		var h [Lanes]float32
		for a, q := range (*[Lanes]float32)(sums[int(r)*width:]) {
			h[a] = x[i] * (q - x[i]*v[a])
			slope[a] += h[a] * errors[r]
			addScaled(gram[a][:a/4*4+4], h[a], h[:])
		}
	}
	for a := range Lanes {
		out[Lanes*Lanes+a] += slope[a]
		for b := range Lanes {
			out[(a^b)*Lanes+a] += gram[max(a, b)][min(a, b)]
		}
	}
}

// Shift brings the sums and errors of [Dense.Moments] up to date for a move from v to v + step.
func (t Dense) Shift(at int, rows []int32, x, errors []float32, v, step *[Lanes]float32) {
	sums := t.block(at, rows, errors)
	if x = x[:len(rows)]; useAVX2 {
		shiftAVX2(sums, t.Width, rows, x, errors, v, step)
		return
	}
	for i, r := range rows {
		var change float32
		q := (*[Lanes]float32)(sums[int(r)*t.Width:])
		for a, s := range step {
			change += s * (q[a] - x[i]*v[a])
			q[a] += x[i] * s
		}
		errors[r] += x[i] * change
	}
}

// block returns the table from column at on, once rows are known to be inside it and errors.
func (t Dense) block(at int, rows []int32, errors []float32) []float32 {
	t.check(rows)
	if at+Lanes > t.Width || len(errors)*t.Width < len(t.Data) {
		panic("kernel: the block or a row's error is missing")
	}
	return t.Data[at:]
}
