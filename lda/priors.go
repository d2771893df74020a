package lda

import (
	"gonum.org/v1/gonum/floats"

	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/gibbs"
)

const (
	learnEvery = 20 // Sweeps.
	learnSteps = 5
)

// learnPriors moves the priors that cfg leaves open towards those under which the
// current assignment is likeliest, by Minka's fixed-point iteration (2000).
func learnPriors(chain *gibbs.Chain, cfg Config) {
	counts := chain.Counts()
	if cfg.Alpha == 0 {
		var lengths histogram
		inTopic := make([]histogram, len(chain.Alpha))
		for d := range counts.Docs.Rows() {
			_, values := counts.Docs.Row(d)
			lengths.add(floats.Sum(values))
		}
		counts.Docs.DoNonZero(func(_, k int, n float64) { inTopic[k].add(n) })
		for range learnSteps {
			all := lengths.digammas(floats.Sum(chain.Alpha))
			for k, alpha := range chain.Alpha {
				chain.Alpha[k] = bounded(alpha * inTopic[k].digammas(alpha) / all)
			}
		}
	}
	if cfg.Beta == 0 {
		var totals, inTopic histogram
		for _, n := range chain.Totals {
			totals.add(float64(n))
		}
		counts.Words.DoNonZero(func(_, _ int, n float64) { inTopic.add(n) })
		words := float64(chain.Words)
		for range learnSteps {
			chain.Beta = bounded(chain.Beta * inTopic.digammas(chain.Beta) / (words * totals.digammas(words*chain.Beta)))
		}
	}
}

func bounded(prior float64) float64 { return min(max(prior, check.MinPrior), check.MaxPrior) }

// histogram holds, at index n, how many counts equal n.
type histogram []int32

func (h *histogram) add(count float64) {
	n := int(count)
	if n >= len(*h) {
		*h = append(*h, make(histogram, n+1-len(*h))...)
	}
	(*h)[n]++
}

// digammas sums ψ(x+n) − ψ(x) over the counts, by ψ(x+1) = ψ(x) + 1/x.
func (h histogram) digammas(x float64) (sum float64) {
	var difference float64
	for n, times := range h {
		sum += float64(times) * difference
		difference += 1 / (x + float64(n))
	}
	return sum
}
