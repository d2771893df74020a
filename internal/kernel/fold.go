package kernel

// Fold is a new document under inference against fixed topics. Every row is
// [Stride] wide, and zero past the last topic.
type Fold struct {
	Counts []float32 // How often each distinct word occurs.
	Words  []float32 // For each of them, a row of p(word | topic).
	Shares []float32 // For each of them, a row of one token's expected assignment.
	Doc    []float32 // One row: the sum of Shares, weighted by Counts.
	Prior  []float32 // One row: α.
}

// Sweep sets each word's Shares in turn in proportion to
// Words · (Prior + Doc − Shares), and keeps Doc in step.
func (f *Fold) Sweep() {
	stride := len(f.Doc)
	if size := stride * len(f.Counts); stride == 0 || stride%Lanes != 0 || len(f.Prior) != stride || len(f.Words) < size || len(f.Shares) < size {
		panic("kernel: the rows of a Fold differ in length")
	}
	if useAVX2 && len(f.Counts) > 0 {
		foldAVX2(&f.Counts[0], len(f.Counts), &f.Words[0], &f.Shares[0], &f.Doc[0], &f.Prior[0], 4*stride)
		return
	}
	f.sweep()
}

func (f *Fold) sweep() {
	doc := f.Doc
	prior := f.Prior[:len(doc)]
	for i, count := range f.Counts {
		word, shares := f.Words[i*len(doc):][:len(doc)], f.Shares[i*len(doc):][:len(doc)]
		var sum float32
		for k, share := range shares {
			others := doc[k] - share
			if others < 0 { // By rounding alone.
				others = 0
			}
			doc[k] -= count * share
			shares[k] = word[k] * (prior[k] + others)
			sum += shares[k]
		}
		scale := 1 / sum
		for k := range shares {
			shares[k] *= scale
			doc[k] += count * shares[k]
		}
	}
}
