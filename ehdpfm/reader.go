package ehdpfm

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/nearest"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/text"
	"github.com/svcmine/svcmine/topic"
	"github.com/svcmine/svcmine/word2vec"
)

// reader turns texts into topic mixtures.
type reader struct {
	expansion  int
	vectors    *word2vec.Model // Nil without expansion.
	vocabulary *text.Model
	topics     *topic.Model
}

func fitReader(ctx context.Context, cat *catalog.Catalog, cfg Config) (*reader, error) {
	r := &reader{expansion: *cfg.Expansion}
	docs, err := words(ctx, slices.Concat(each(cat.Compositions(), catalog.Composition.Text), each(cat.Services(), catalog.Service.Text)), cfg.Workers)
	if err != nil {
		return nil, err
	}
	if r.expansion > 0 {
		if r.vectors = cfg.Vectors; r.vectors == nil {
			r.vectors, err = word2vec.Fit(ctx, slices.Values(docs), word2vec.Config{Seed: cfg.Seed, Workers: cfg.Workers, Progress: progress.Func(cfg.Progress).Span(0, 10)})
		}
		if err != nil {
			return nil, fmt.Errorf("ehdpfm: learning word vectors from the descriptions: %w", err)
		}
	}
	texts, err := r.expand(ctx, topicCorpus(cat, docs), cfg.Workers)
	if err != nil {
		return nil, err
	}
	vocabulary, counts, err := text.FitCounts(ctx, texts, text.Config{Workers: cfg.Workers})
	if err != nil {
		return nil, err
	}
	if r.topics, err = cfg.Sampler.Sample(ctx, counts); err != nil {
		return nil, err
	}
	r.vocabulary = vocabulary
	return r, nil
}

// topicCorpus chooses, from the compositions' and then the services' documents,
// those that the topics are fitted on. Topics serve mostly to compare requests,
// so services that nobody uses only fill up a small corpus; a large one is thinned evenly.
func topicCorpus(cat *catalog.Catalog, docs [][]string) [][]string {
	const fewest, most = 2000, 10_000
	compositions := len(cat.Compositions())
	chosen, users := slices.Clone(docs[:compositions]), cat.Usage().Transpose()
	var spare [][]string
	for s, doc := range docs[compositions:] {
		if used, _ := users.Row(s); len(used) > 0 {
			chosen = append(chosen, doc)
		} else {
			spare = append(spare, doc)
		}
	}
	return thin(append(chosen, thin(spare, max(fewest-len(chosen), 0))...), most)
}

func thin(docs [][]string, most int) [][]string {
	kept := make([][]string, min(len(docs), most))
	for n := range kept {
		kept[n] = docs[int64(n)*int64(len(docs))/int64(len(kept))]
	}
	return kept
}

func each[T any](records []T, field func(T) string) []string {
	texts := make([]string, len(records))
	for i, record := range records {
		texts[i] = field(record)
	}
	return texts
}

// words splits texts without stemming, since files of word vectors hold whole words.
func words(ctx context.Context, texts []string, workers int) ([][]string, error) {
	docs := make([][]string, len(texts))
	return docs, parallel.For(ctx, workers, len(texts), func(_, i int) error {
		docs[i] = slices.DeleteFunc(text.Words(texts[i]), text.IsStopWord)
		return nil
	})
}

func (r *reader) expand(ctx context.Context, docs [][]string, workers int) ([]string, error) {
	var err error
	if r.expansion > 0 {
		docs, err = r.vectors.Expand(ctx, docs, word2vec.ExpandOptions{Nearest: r.expansion, Workers: workers})
	}
	return each(docs, func(doc []string) string { return strings.Join(doc, " ") }), err
}

// read returns the square roots of each text's mixture, or a zero row for one with
// no known word. The roots keep a text's largest topic from deciding its cosines alone.
func (r *reader) read(ctx context.Context, texts []string, workers int) (nearest.Index, error) {
	if err := check.Memory("ehdpfm: the topic mixtures", len(texts), r.topics.Topics(), 12); err != nil {
		return nearest.Index{}, err
	}
	docs, err := words(ctx, texts, workers)
	if err == nil {
		texts, err = r.expand(ctx, docs, workers)
	}
	if err != nil {
		return nearest.Index{}, err
	}
	counts, err := r.vocabulary.Counts(texts)
	if err != nil {
		return nearest.Index{}, err
	}
	const sweeps = 10 // Enough to tell which texts are alike.
	mixtures, err := r.topics.Infer(ctx, counts, topic.InferOptions{Sweeps: sweeps, Workers: workers})
	if err != nil {
		return nearest.Index{}, err
	}
	table := kernel.NewDense(len(texts), r.topics.Topics())
	for d, known := range mixtures.HasEvidence {
		if known {
			for k, share := range mixtures.RawRowView(d) {
				table.Row(d)[k] = float32(math.Sqrt(share))
			}
		}
	}
	return nearest.New(table), nil
}
