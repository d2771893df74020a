package picf

import (
	"context"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/lemma"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/points"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/internal/textspace"
	"github.com/svcmine/svcmine/sparse"
	"github.com/svcmine/svcmine/text"
	"github.com/svcmine/svcmine/text/wordnet"
	"github.com/svcmine/svcmine/word2vec"
)

// document is a service's lemmas in order, with their parts of speech.
type document struct {
	lemmas []string
	parts  []wordnet.Part
}

func (m *Model) read(ctx context.Context, services []catalog.Service) ([]document, error) {
	if m.custom && m.tagger == nil {
		return nil, fault.Errorf(fault.ErrConfig, "picf: the model was fitted with a Tagger of its own; give it again with WithTagger")
	}
	var cache lemma.Cache
	docs := make([]document, len(services))
	return docs, parallel.For(ctx, m.workers, len(services), func(_, i int) error {
		words := text.Words(textspace.Text(services[i]))
		var tags []wordnet.Part
		if m.tagger != nil {
			if tags = m.tagger(words); len(tags) != len(words) {
				return fault.Errorf(fault.ErrShape, "picf: the tagger gave %d parts of speech for the %d words of %q", len(tags), len(words), services[i].ID)
			}
		}
		for n, word := range words {
			if text.IsStopWord(word) {
				continue
			}
			reading := cache.Read(word)
			if tags != nil {
				reading.Part = tags[n]
			}
			docs[i].lemmas, docs[i].parts = append(docs[i].lemmas, reading.Lemma), append(docs[i].parts, reading.Part)
		}
		return nil
	})
}

// learnWords sets the vocabulary, with each word's IDF and unit vector.
func (m *Model) learnWords(ctx context.Context, docs []document, cfg Config, report progress.Func) (err error) {
	holders, texts := map[string]float64{}, make([][]string, len(docs))
	for i, doc := range docs {
		texts[i] = doc.lemmas
		for _, word := range slices.Compact(slices.Sorted(slices.Values(doc.lemmas))) {
			holders[word]++
		}
	}
	if m.words = slices.Sorted(maps.Keys(holders)); len(m.words) == 0 {
		return fault.Errorf(fault.ErrEmpty, "picf: none of the %d services has a word to cluster it by", len(docs))
	}
	if cfg.Vectors == nil {
		cfg.Vectors, err = word2vec.Fit(ctx, slices.Values(texts), word2vec.Config{Seed: cfg.Seed, Workers: cfg.Workers, Progress: report})
		if err != nil {
			return err
		}
	}
	m.idf, m.vectors = make([]float64, len(m.words)), mat.NewDense(len(m.words), cfg.Vectors.Dimensions(), nil)
	for w, word := range m.words {
		m.idf[w] = math.Log10(float64(len(docs)) / holders[word])
		if vector, err := cfg.Vectors.Vector(word); err == nil { // A word with no vector keeps zeros.
			points.Unit(vector)
			m.vectors.SetRow(w, vector)
		}
	}
	return nil
}

// measure returns the counts of the documents' known words, and their contribution
// degrees (Definitions 5 to 8). A word used as several parts of speech takes the
// mean of their weights.
func (m *Model) measure(docs []document) (counts, degrees *sparse.Matrix) {
	var counted, weighted sparse.Builder
	for _, doc := range docs {
		for n, word := range doc.lemmas {
			if w, known := slices.BinarySearch(m.words, word); known {
				counted.Add(w, 1)
				weighted.Add(w, m.weights.of(doc.parts[n])*m.idf[w]/float64(len(doc.lemmas)))
			}
		}
		counted.EndRow()
		weighted.EndRow()
	}
	// Every column is a word's number, so neither can fail.
	counts, _ = counted.Matrix(len(m.words))
	weights, _ := weighted.Matrix(len(m.words))
	for d := range docs {
		var words []int
		counts.DoRowNonZero(d, func(_, w int, _ float64) { words = append(words, w) })
		for n, fit := range fitness(m.vectors, words) {
			weighted.Add(words[n], fit*weights.At(d, words[n]))
		}
		weighted.EndRow()
	}
	degrees, _ = weighted.Matrix(len(m.words))
	return counts, degrees
}
