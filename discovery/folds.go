package discovery

import (
	"slices"
	"strings"

	"github.com/svcmine/svcmine/internal/history"
	"github.com/svcmine/svcmine/internal/random"
)

// fold is some compositions to ask about, and a history without them.
type fold struct {
	past, asked []*history.Record
	byTime      bool
}

// The most compositions asked about in each kind of fold, which bounds the time of learning.
const (
	mostAtRandom = 8000
	mostByTime   = 2000
)

// cutFolds cuts a history in two ways. Folds at random teach what usually goes
// with a request. Folds by time, which ask the past about what came after it,
// teach how far to trust old habits and new services.
func cutFolds(records []*history.Record, seed uint64) []fold {
	const parts, fewest = 5, 50
	askable := slices.DeleteFunc(slices.Clone(records), func(r *history.Record) bool {
		return len(r.Uses) == 0 || strings.TrimSpace(r.Description) == ""
	})
	if len(askable) < fewest {
		return nil
	}
	random.New(seed).Shuffle(len(askable), func(i, j int) { askable[i], askable[j] = askable[j], askable[i] })
	var folds []fold
	for asked := range slices.Chunk(askable[:min(len(askable), mostAtRandom)], len(askable)/parts+1) {
		held := make(map[*history.Record]bool, len(asked))
		for _, r := range asked {
			held[r] = true
		}
		folds = append(folds, fold{past: slices.DeleteFunc(slices.Clone(records), func(r *history.Record) bool { return held[r] }), asked: asked})
	}

	dated := slices.DeleteFunc(slices.Clone(askable), func(r *history.Record) bool { return r.Published.IsZero() })
	if 2*len(dated) < len(askable) {
		return folds
	}
	slices.SortStableFunc(dated, func(a, b *history.Record) int { return a.Published.Compare(b.Published) })
	for part, left := parts-1, mostByTime; part >= parts-2 && left > 0; part-- {
		later := dated[part*len(dated)/parts : (part+1)*len(dated)/parts]
		f := fold{byTime: true, past: slices.DeleteFunc(slices.Clone(records), func(r *history.Record) bool {
			return r.Published.IsZero() || !r.Published.Before(later[0].Published)
		})}
		for n, count := 0, min(len(later), left); n < count; n++ {
			f.asked = append(f.asked, later[n*len(later)/count])
		}
		if left -= len(f.asked); 3*len(f.past) > len(dated) { // Not so if most share one date.
			folds = append(folds, f)
		}
	}
	return folds
}
