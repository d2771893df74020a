package ranksvm

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// fewFeatures is the most for which [problem.hessian] costs less than the passes that it saves.
const fewFeatures = 128

// stiffness is the weight of a row's squared distance from its query's mean in
// the Hessian at w = 0, were the pairs spread evenly over the rows.
func (q *query) stiffness() float64 { return 4 * q.weight * float64(q.pairs) / float64(len(q.levels)) }

// diagonal estimates the Hessian's diagonal at w = 0 from each feature's spread
// within queries. Dividing by it makes the solver blind to the features' units.
func (p *problem) diagonal() []float64 {
	diagonal := slices.Repeat([]float64{1}, p.rows.Cols())
	sums := make([]float64, len(diagonal))
	for _, q := range p.queries {
		n := float64(len(q.levels))
		scale := q.stiffness()
		for i := range q.levels {
			p.rows.DoRowNonZero(q.first+i, func(_, j int, v float64) { sums[j] += v; diagonal[j] += scale * v * v })
		}
		for i := range q.levels {
			p.rows.DoRowNonZero(q.first+i, func(_, j int, _ float64) {
				diagonal[j], sums[j] = max(1, diagonal[j]-scale*sums[j]*sums[j]/n), 0
			})
		}
	}
	return diagonal
}

// hessian is the whole of the estimate in [problem.diagonal], or nil for many
// features. It also sees which features go together. Without that, conjugate
// gradients take more steps as the data grow and outweigh the penalty.
func (p *problem) hessian() *mat.SymDense {
	n := p.rows.Cols()
	if n == 0 || n > fewFeatures {
		return nil
	}
	hessian, mean, row := mat.NewSymDense(n, nil), make([]float64, n), make([]float64, n)
	for j := range n {
		hessian.SetSym(j, j, 1)
	}
	cells := hessian.RawSymmetric().Data
	for _, q := range p.queries {
		clear(mean)
		for i := range q.levels {
			p.rows.DoRowNonZero(q.first+i, func(_, j int, v float64) { mean[j] += v })
		}
		floats.Scale(1/float64(len(q.levels)), mean)
		scale := q.stiffness()
		for i := range q.levels {
			floats.ScaleTo(row, -1, mean)
			p.rows.DoRowNonZero(q.first+i, func(_, j int, v float64) { row[j] += v })
			for j, v := range row {
				floats.AddScaled(cells[j*n+j:(j+1)*n], scale*v, row[j:])
			}
		}
	}
	return hessian
}

// preconditioner returns a function that divides a vector by the estimate of the
// Hessian, in which the pinned weights are cut off from the others.
func (s *newton) preconditioner() func(out, v []float64) {
	byDiagonal := func(out, v []float64) { floats.DivTo(out, v, s.scale) }
	if s.estimate == nil {
		return byDiagonal
	}
	n := len(s.w)
	free := mat.NewSymDense(n, nil)
	for i := range n {
		for j := i; j < n; j++ {
			if i == j || !s.pinned(i) && !s.pinned(j) {
				free.SetSym(i, j, s.estimate.At(i, j))
			}
		}
		free.SetSym(i, i, free.At(i, i)*(1+1e-9)) // Outweighs rounding where features are copies of each other.
	}
	var factors mat.Cholesky
	if !factors.Factorize(free) {
		return byDiagonal
	}
	return func(out, v []float64) {
		_ = factors.SolveVecTo(mat.NewVecDense(n, out), mat.NewVecDense(n, v)) // It only warns of features in very different units.
	}
}
