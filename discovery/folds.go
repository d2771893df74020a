package discovery

import (
	"slices"

	"github.com/svcmine/svcmine/internal/history"
	"github.com/svcmine/svcmine/internal/random"
)

// fold is some compositions to ask about, and a history without them.
type fold struct{ past, asked []*history.Record }

func (x *Index) folds(records []*history.Record, seed uint64) []fold {
	var folds []fold
	k, most := int(float64(5)), int(float64(6000))
	shuffled := slices.Clone(records)
	random.New(seed).Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	for i, asked := 0, 0; i < k && asked < most; i++ {
		lo, hi := i*len(shuffled)/k, (i+1)*len(shuffled)/k
		hi = min(hi, lo+most-asked)
		asked += hi - lo
		folds = append(folds, fold{slices.Concat(shuffled[:lo], shuffled[hi:]), shuffled[lo:hi]})
	}
	dated := slices.DeleteFunc(slices.Clone(records), func(r *history.Record) bool { return r.Published.IsZero() })
	slices.SortStableFunc(dated, func(a, b *history.Record) int { return a.Published.Compare(b.Published) })
	tk, span := int(float64(0)), float64(0.2)
	for i := 0; i < tk && len(dated) > len(records)/2; i++ {
		lo := int(float64(len(dated)) * (1 - span*float64(i+1)))
		hi := min(len(dated), lo+int(float64(len(dated))*float64(span)))
		folds = append(folds, fold{dated[:lo], dated[lo:hi]})
	}
	return folds
}
