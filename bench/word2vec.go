package main

import (
	"fmt"
	"os"
	"slices"
	"sort"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/svcmine/svcmine/word2vec"
)

// vectorRows times word vectors, from the corpus's file to the model, with the same settings on both sides.
func vectorRows() []row {
	compare := func(name, corpus string, cfg word2vec.Config) row {
		return row{
			name: name, quality: "WordSim-353",
			ours: func(t *trial) error { return timeVectors(t, corpus, cfg) },
			peers: []peer{{"gensim", func(t *trial) error {
				return t.python(python, "gensim_word2vec.py", t.data("corpora", corpus), t.data("lexical", "wordsim353.tsv"),
					fmt.Sprint(int(cfg.Architecture)), fmt.Sprint(cfg.Rate), fmt.Sprint(t.threads))
			}}},
		}
	}
	cbow := word2vec.Config{Rate: 0.05}
	grow := compare("word2vec/grow", "api-descriptions.txt", cbow)
	grow.peers = nil
	return []row{
		compare("word2vec/cbow/short", "api-descriptions.txt", cbow),
		compare("word2vec/cbow/long", "ap-news.txt", cbow),
		compare("word2vec/skipgram/long", "ap-news.txt", word2vec.Config{Architecture: word2vec.SkipGram, Rate: 0.025}),
		grow,
	}
}

func timeVectors(t *trial, corpus string, cfg word2vec.Config) error {
	cfg.Epochs, cfg.MinCount, cfg.Workers = 5, 5, t.threads
	var model *word2vec.Model
	err := t.time(func() error {
		text, err := os.ReadFile(t.data("corpora", corpus))
		if err != nil {
			return err
		}
		model, err = word2vec.Fit(t.ctx, func(yield func([]string) bool) {
			for line := range strings.Lines(strings.Repeat(string(text), t.scale)) {
				if !yield(strings.Fields(line)) {
					return
				}
			}
		}, cfg)
		return err
	})
	if err != nil {
		return err
	}
	t.Quality, err = wordSim(t, model)
	return err
}

// wordSim returns Spearman's correlation with people's ratings of the pairs that the model knows.
func wordSim(t *trial, model *word2vec.Model) (float64, error) {
	text, err := os.ReadFile(t.data("lexical", "wordsim353.tsv"))
	var cosines, ratings []float64
	for line := range strings.Lines(strings.ToLower(string(text))) {
		if fields := strings.Fields(line); len(fields) == 3 {
			rating, notNumber := strconv.ParseFloat(fields[2], 64)
			if cosine, unknown := model.Similarity(fields[0], fields[1]); notNumber == nil && unknown == nil {
				cosines, ratings = append(cosines, cosine), append(ratings, rating)
			}
		}
	}
	return stat.Correlation(midRanks(cosines), midRanks(ratings), nil), err
}

func midRanks(values []float64) []float64 {
	sorted, ranks := slices.Sorted(slices.Values(values)), make([]float64, len(values))
	for i, v := range values {
		ranks[i] = float64(sort.SearchFloat64s(sorted, v)+sort.Search(len(sorted), func(n int) bool { return sorted[n] > v })) / 2
	}
	return ranks
}
