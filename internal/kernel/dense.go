package kernel

import "github.com/svcmine/svcmine/internal/hugepage"

//go:generate go run -C ../../tools ./dense -pkg kernel -out ../internal/kernel/dense_amd64.s -stubs ../internal/kernel/dense_amd64.go

// Dense is a float32 table whose rows are padded with zeros to a whole
// number of [Lanes]. Its methods work on a list of rows, which may repeat, and
// panic on a row out of range or a slice that is too short.
type Dense struct {
	Data  []float32
	Width int
}

// NewDense returns a table of zeros with room for cols values in each row.
func NewDense(rows, cols int) Dense {
	width := Stride(cols)
	return Dense{hugepage.Make[float32](rows * width), width}
}

// Row returns row i, padding included.
func (t Dense) Row(i int) []float32 { return t.Data[i*t.Width:][:t.Width] }

// check panics unless every listed row is in the table.
func (t Dense) check(rows []int32) {
	var last uint32
	for _, r := range rows {
		last = max(last, uint32(r))
	}
	inside(t.Width%Lanes == 0 && uint64(t.Width) < 1<<31 && (len(rows) == 0 || (uint64(last)+1)*uint64(t.Width) <= uint64(len(t.Data))))
}

func inside(ok bool) {
	if !ok {
		panic("kernel: a row is outside the table")
	}
}

// Dots sets out[i] to the dot product of v and row rows[i].
func (t Dense) Dots(out []float32, rows []int32, v []float32) {
	t.check(rows)
	if out, v = out[:len(rows)], v[:t.Width]; useAVX2 && t.Width > 0 {
		dotsAVX2(t.Data, t.Width, rows, v, out)
		return
	}
	for i, r := range rows {
		var a, b, c, d float32
		row := t.Row(int(r))[:len(v)]
		for at := 0; at < len(v)-7; at += 8 {
			a, b = a+(row[at]*v[at]+row[at+4]*v[at+4]), b+(row[at+1]*v[at+1]+row[at+5]*v[at+5])
			c, d = c+(row[at+2]*v[at+2]+row[at+6]*v[at+6]), d+(row[at+3]*v[at+3]+row[at+7]*v[at+7])
		}
		out[i] = a + b + c + d
	}
}

// Combine sets out to the sum of the rows, each times its weight.
func (t Dense) Combine(out []float32, rows []int32, weights []float32) {
	t.check(rows)
	if out, weights = out[:t.Width], weights[:len(rows)]; useAVX2 {
		combineAVX2(t.Data, t.Width, rows, weights, out)
		return
	}
	for at := 0; at < t.Width; at += 8 {
		var a, b, c, d, e, f, g, h float32
		for i, r := range rows {
			from, w := int(r)*t.Width+at, weights[i]
			v := (*[8]float32)(t.Data[from : from+8 : from+8])
			a, b, c, d, e, f, g, h = a+w*v[0], b+w*v[1], c+w*v[2], d+w*v[3], e+w*v[4], f+w*v[5], g+w*v[6], h+w*v[7]
		}
		sum := (*[8]float32)(out[at:])
		sum[0], sum[1], sum[2], sum[3], sum[4], sum[5], sum[6], sum[7] = a, b, c, d, e, f, g, h
	}
}

// quad returns four values. Giving the slice its end spares the compiler's guard against an empty one.
func quad(data []float32, at int) *[4]float32 { return (*[4]float32)(data[at : at+4 : at+4]) }

// Scatter adds v to each of the rows, times that row's weight.
func (t Dense) Scatter(rows []int32, weights, v []float32) {
	t.check(rows)
	if v, weights = v[:t.Width], weights[:len(rows)]; useAVX2 {
		scatterAVX2(t.Data, t.Width, rows, weights, v)
		return
	}
	for i, r := range rows {
		addScaled(t.Row(int(r)), weights[i], v)
	}
}

func addScaled(y []float32, a float32, x []float32) {
	for ; len(y) >= 4 && len(x) >= 4; y, x = y[4:], x[4:] {
		y[0], y[1], y[2], y[3] = y[0]+a*x[0], y[1]+a*x[1], y[2]+a*x[2], y[3]+a*x[3]
	}
}

// Dot returns the dot product of a and the first len(a) values of b.
func Dot(a, b []float32) float32 {
	var sum [1]float32
	whole := len(a) / Lanes * Lanes
	Dense{a, whole}.Dots(sum[:], []int32{0}, b)
	for i := whole; i < len(a); i++ {
		sum[0] += a[i] * b[i]
	}
	return sum[0]
}

// Axpy adds a times x to the first len(x) values of y.
func Axpy(a float32, x, y []float32) {
	whole := len(x) / Lanes * Lanes
	Dense{y, whole}.Scatter([]int32{0}, []float32{a}, x)
	for i := whole; i < len(x); i++ {
		y[i] += a * x[i]
	}
}
