// Package word2vec trains, reads and searches word vectors.
//
// [Fit] trains CBOW or skip-gram vectors with negative sampling and the
// subsampling of frequent words (Mikolov et al., 2013). [LoadVectors] reads
// word2vec and GloVe files. Either gives a [Model], which finds a word's nearest
// words by cosine and expands documents with them.
package word2vec

import (
	"cmp"
	"context"
	"iter"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
)

// Architecture is what training predicts from what.
type Architecture int

// The architectures.
const (
	// CBOW predicts each word from the mean of the words around it.
	CBOW Architecture = iota
	// SkipGram predicts it from each of them in turn. It takes about four times
	// as long, and does better on rare words and small corpora.
	SkipGram
)

// Config holds the settings of [Fit]. Its zero value works.
type Config struct {
	// Architecture is CBOW or SkipGram. Default CBOW.
	Architecture Architecture
	// Dimensions is the length of the vectors, up to 65,536. Default 100.
	Dimensions int
	// Window is the most words on each side that count as context, up to 1,024. Default 5.
	Window int
	// Negatives is the number of noise words for each prediction, up to 1,024. Default 5.
	Negatives int
	// Epochs is the number of passes. Default: enough to read ten million words, from 5 to 20.
	Epochs int
	// MinCount leaves out rarer words. Default: 1 more for each 100,000 words of the corpus, from 1 to 5.
	MinCount int
	// Subsample thins out words whose share of the corpus is well above it. Zero keeps
	// all. Default 0.001, or the average word's share if that is more.
	Subsample *float64
	// Rate is the first learning rate; it falls linearly. Default 0.05 for CBOW, 0.025 for SkipGram.
	Rate float64
	// Seed selects the random numbers.
	Seed uint64
	// Workers is the number of goroutines, of which training can use two.
	// It never changes the result. Default: every core.
	Workers int
	// Progress, unless nil, is called as training advances.
	Progress func(done, total int)
}

func (c Config) resolve() (Config, error) {
	if c.Architecture != CBOW && c.Architecture != SkipGram {
		return c, fault.Errorf(fault.ErrConfig, "word2vec: Architecture %d is neither CBOW nor SkipGram", c.Architecture)
	}
	if c.Architecture == SkipGram {
		c.Rate = cmp.Or(c.Rate, 0.025)
	}
	c.Dimensions, c.Window, c.Negatives = cmp.Or(c.Dimensions, 100), cmp.Or(c.Window, 5), cmp.Or(c.Negatives, 5)
	c.Rate = cmp.Or(c.Rate, 0.05)
	const mostWords = 1 << 10
	if max(c.Window, c.Negatives) > mostWords || c.Dimensions > maxDimensions {
		return c, fault.Errorf(fault.ErrLimit, "word2vec: Window and Negatives may be at most %d, and Dimensions %d", mostWords, maxDimensions)
	}
	return c, cmp.Or(
		check.Setting("word2vec: Dimensions", c.Dimensions), check.Setting("word2vec: Window", c.Window),
		check.Setting("word2vec: Negatives", c.Negatives), check.Setting("word2vec: Epochs", c.Epochs),
		check.Setting("word2vec: MinCount", c.MinCount), check.Setting("word2vec: Rate", c.Rate),
		check.Setting("word2vec: Subsample", *cmp.Or(c.Subsample, new(0.0))),
	)
}

// Fit trains vectors on docs, each a list of words. It reads docs once, and keeps
// four bytes for each word. A context never crosses from one document to the next.
func Fit(ctx context.Context, docs iter.Seq[[]string], cfg Config) (*Model, error) {
	cfg, err := cfg.resolve()
	if err != nil {
		return nil, err
	}
	c, err := readCorpus(ctx, docs, cfg.MinCount)
	if err != nil {
		return nil, err
	}
	cfg.Epochs = cmp.Or(cfg.Epochs, min(max(10_000_000/len(c.tokens), 5), 20))
	cfg.Subsample = cmp.Or(cfg.Subsample, new(max(1e-3, 1/float64(len(c.words)))))
	if err := check.Memory("word2vec: the vectors", 2, len(c.words), cfg.Dimensions, 4); err != nil {
		return nil, err
	}
	m := &Model{words: c.words, dimensions: cfg.Dimensions}
	if m.vectors, err = train(ctx, c, cfg); err != nil {
		return nil, err
	}
	if m.derive() != nil {
		return nil, fault.Errorf(fault.ErrDiverged, "word2vec: training diverged; use a lower Rate")
	}
	return m, nil
}
