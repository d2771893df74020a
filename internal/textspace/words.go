package textspace

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svcmine/svcmine/internal/points"
	"github.com/svcmine/svcmine/mds"
	"github.com/svcmine/svcmine/sparse"
)

const (
	// leastForWords is the number of services from which word vectors help.
	leastForWords = 100
	wordDims      = 96
	// These two bound the pairs of terms, in all and for each service.
	mostWords, mostWordsEach = 5000, 80
)

// fitWords adds the second view: unit word vectors from a decomposition of the
// terms' positive pointwise mutual information (Levy and Goldberg 2014).
func (s *Space) fitWords(ctx context.Context, counts *sparse.Matrix, cfg Config) error {
	v := view{idfPower: 1.25, length: 0.5}
	associations, err := mutualInformation(ctx, s.keyTerms(counts))
	if err != nil || associations.NNZ() == 0 {
		return err
	}
	svd, err := mds.SVD(ctx, associations, mds.ProjectionConfig{
		Dimensions: wordDims, Tolerance: tolerance, Seed: cfg.Seed, Workers: cfg.Workers, Progress: cfg.Progress.Span(60, 100),
	})
	if err != nil {
		return err
	}
	scales := svd.SingularValues()
	for j, value := range scales {
		scales[j] = math.Sqrt(value)
	}
	v.axes = svd.Axes()
	for term := range s.terms.Len() {
		vector := v.axes.RawRowView(term)
		if partners, _ := associations.Row(term); len(partners) == 0 {
			clear(vector) // It holds only the solver's noise.
		}
		floats.Mul(vector, scales)
		points.Unit(vector)
	}
	s.views = append(s.views, v)
	return nil
}

// keyTerms keeps the commonest terms, and of those each service's heaviest.
func (s *Space) keyTerms(counts *sparse.Matrix) *sparse.Matrix {
	common := points.All(s.terms.Len())
	slices.SortStableFunc(common, func(a, b int) int { return cmp.Compare(s.terms.Documents(b), s.terms.Documents(a)) })
	weights := make([]float64, len(common))
	for _, j := range common[:min(len(common), mostWords)] {
		if s.terms.Documents(j) >= 3 {
			weights[j] = s.terms.IDF(j)
		}
	}
	weighted := counts.Map(func(_, j int, count float64) float64 { return math.Log1p(count) * weights[j] })
	cuts := make([]float64, counts.Rows())
	for i := range cuts {
		if _, values := weighted.Row(i); len(values) > mostWordsEach {
			cuts[i] = slices.Sorted(slices.Values(values))[len(values)-mostWordsEach-1]
		}
	}
	return weighted.Map(func(i, _ int, weight float64) float64 { return max(weight-cuts[i], 0) })
}

// mutualInformation returns, for each pair of columns that share more rows than
// chance would have it, the logarithm of how many times more.
func mutualInformation(ctx context.Context, docs *sparse.Matrix) (*sparse.Matrix, error) {
	pairs := make([]float64, docs.Cols()) // The number that each term is in.
	docs.DoNonZero(func(i, term int, _ float64) {
		terms, _ := docs.Row(i)
		pairs[term] += float64(len(terms) - 1)
	})
	var b sparse.Builder
	total, postings, together := floats.Sum(pairs), docs.Transpose(), make([]float64, docs.Cols())
	for term := 0; term < len(pairs) && ctx.Err() == nil; term++ {
		holders, _ := postings.Row(term)
		for _, i := range holders {
			others, _ := docs.Row(int(i))
			for _, other := range others {
				together[other]++
			}
		}
		for other := 0; len(holders) > 0 && other < len(together); other++ {
			if chance := pairs[term] * pairs[other] / total; other != term && together[other] > chance {
				b.Add(other, math.Log(together[other]/chance))
			}
			together[other] = 0
		}
		b.EndRow()
	}
	m, err := b.Matrix(docs.Cols())
	return m, cmp.Or(ctx.Err(), err)
}
