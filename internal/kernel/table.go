package kernel

// Guest is one token at a table of the Chinese restaurant franchise.
type Guest struct {
	Row        int64   // Where its word's row starts in the table of counts.
	WordPrior  float64 // β, plus the earlier guests with the same word.
	TotalPrior float64 // words·β, plus all earlier guests.
}

// MaxGuests is the most guests whose product is sure to fit in a float64.
const MaxGuests = 8

// Table multiplies each topic's weight by the chance that it emits the guests,
// Π (words[Row+k] + WordPrior) / (totals[k] + TotalPrior), and divides it by
// divisor. It returns the weights' sum. Rows are [Stride] wide.
func Table(weights []float64, guests []Guest, words, totals []int32, divisor float64) float64 {
	if len(weights) == 0 || len(weights)%Lanes != 0 || len(totals) < len(weights) || len(guests) == 0 {
		panic("kernel: a table has no guests, or rows of different lengths")
	}
	for _, guest := range guests {
		_ = words[guest.Row:len(words):len(words)][len(weights)-1]
	}
	if useAVX2 {
		return tableAVX2(&weights[0], &guests[0].Row, len(guests), &words[0], &totals[0], 4*len(weights), divisor)
	}
	return table(weights, guests, words, totals, divisor)
}

func table(weights []float64, guests []Guest, words, totals []int32, divisor float64) (sum float64) {
	for k, top := range weights {
		bottom, total := divisor, float64(totals[k])
		for _, guest := range guests {
			top *= float64(words[int(guest.Row)+k]) + guest.WordPrior
			bottom *= total + guest.TotalPrior
		}
		weights[k] = top / bottom
		sum += weights[k]
	}
	return sum
}
