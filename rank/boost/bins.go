package boost

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
)

const maxBins = 64

// chooseCuts places each feature's cuts at quantiles of a sample that is half
// relevant rows. They are few and lie in the tails, where plain quantiles would put no cut.
func chooseCuts(rows *mat.Dense, grades []float64) [][]float64 {
	const half = 2048
	var relevant, others []int
	for i, grade := range grades {
		if grade > 0 {
			relevant = append(relevant, i)
		} else {
			others = append(others, i)
		}
	}
	_, features := rows.Dims()
	cuts := make([][]float64, features)
	for f := range cuts {
		var sample []float64
		for _, group := range [][]int{relevant, others} {
			for n := 0; n < half && len(group) > 0; n++ {
				sample = append(sample, rows.At(group[n*len(group)/half], f))
			}
		}
		slices.Sort(sample)
		for bin := range maxBins - 1 {
			cuts[f] = append(cuts[f], sample[bin*len(sample)/(maxBins-1)])
		}
		cuts[f] = slices.Compact(cuts[f])
	}
	return cuts
}

// binned returns each feature's column of bins, padded to a multiple of 8 rows.
// A value's bin is the number of cuts below it.
func binned(rows *mat.Dense, cuts [][]float64) ([][]uint8, error) {
	n, _ := rows.Dims()
	padded := (n + 7) &^ 7
	all, columns := make([]uint8, padded*len(cuts)), make([][]uint8, len(cuts))
	for f := range columns {
		columns[f] = all[f*padded : (f+1)*padded]
	}
	for i := range n {
		for f, v := range rows.RawRowView(i) {
			if v*0 != 0 {
				return nil, fault.Errorf(fault.ErrValue, "boost: row %d, column %d holds %v", i, f, v)
			}
			columns[f][i] = binOf(cuts[f], v)
		}
	}
	return columns, nil
}

// binOf is a binary search of fixed steps, which the compiler makes branch-free.
func binOf(cuts []float64, v float64) uint8 {
	if len(cuts) == 0 || v <= cuts[0] {
		return 0
	}
	last := 0 // The last cut known to be below v.
	for step := maxBins / 2; step > 0; step /= 2 {
		if probe := min(last+step, len(cuts)-1); v > cuts[probe] {
			last = probe
		}
	}
	return uint8(last + 1)
}
