// This example follows the EHDP-FM paper: from a description to more words, to
// topics, to the services that compositions like it have used.
//
//	go run ./examples/ehdp-fm [-services FILE -compositions FILE] [-vectors FILE] [-need TEXT]
package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/svcmine/svcmine/baseline/popularity"
	"github.com/svcmine/svcmine/ehdpfm"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/examples/internal/notebook"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/lda"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/report/chart"
	"github.com/svcmine/svcmine/text"
	"github.com/svcmine/svcmine/word2vec"
)

func main() { notebook.Main(run) }

func run(ctx context.Context, nb *notebook.Notebook) error {
	need := nb.Flags.String("need", "show holiday photos on a map", "the description to recommend services for")
	vectors := nb.Flags.String("vectors", "", "a word2vec or GloVe `file` (default: train on the catalogue)")
	cat, err := nb.Start()
	if err != nil {
		return err
	}
	cfg := ehdpfm.Config{Seed: 1}
	if *vectors != "" {
		if cfg.Vectors, err = word2vec.LoadVectors(*vectors, 100_000); err != nil {
			return err
		}
	}

	nb.Step("Fit the method", "A fifth of the compositions is put aside for the last step. One call then fits word vectors, topics and the machine.")
	split, err := eval.AtRandom(cat, 0.2, 1)
	if err != nil {
		return err
	}
	model, err := ehdpfm.Fit(ctx, split.Train, cfg)
	if err != nil {
		return err
	}
	nb.Printf("%d compositions to learn from, %d put aside\n", len(split.Train.Compositions()), len(split.Test))

	nb.Step("Expand the description",
		"Descriptions are too short for a topic model, so each word brings its three nearest. A small catalogue teaches poor vectors: try -vectors.")
	expand(nb, model.Vectors(), *need)

	nb.Step("Find the topics",
		"The hierarchical Dirichlet process chooses their number. They serve to tell similar texts apart, so they are set to be many and narrow.")
	if err := topics(nb, model); err != nil {
		return err
	}

	nb.Step("Recommend services",
		"The machine weighs the similar compositions against each service, its like, its partners and its popularity. A score is a chance of use.")
	hits, err := model.Search(ctx, *need, rank.Options{Top: 5})
	if err != nil && !errors.Is(err, fault.ErrUnknown) {
		return err
	}
	nb.Printf("For %q:\n", *need)
	if nb.Hits(cat, hits); err != nil {
		nb.Printf("%v\n", err)
	}

	nb.Step("Compare with the paper's baselines", "HDP-FM and LDA-FM are settings of the same method. Each is asked for the compositions that were put aside.")
	return compare(ctx, nb, split, model)
}

func expand(nb *notebook.Notebook, vectors *word2vec.Model, need string) {
	rows := [][]string{{"word", "nearest words"}}
	for _, word := range text.Words(need) {
		if nearest, err := vectors.Nearest(word, rank.Options{Top: 3}); err == nil && !text.IsStopWord(word) {
			rows = append(rows, []string{word, strings.Join(rank.IDs(nearest), ", ")})
		}
	}
	nb.Table(rows)
}

func topics(nb *notebook.Notebook, model *ehdpfm.Model) error {
	bars, rows := chart.Bars{Title: "The largest topics, in percent of all words"}, [][]string{{"share", "leading words"}}
	largest := rank.NewTop(8, nil)
	for k, share := range model.Topics().Importance() {
		largest.Push(k, 100*share)
	}
	for _, topic := range largest.Items() {
		var words []string
		for _, word := range model.Topics().TopWords(topic.Index, 4) {
			words = append(words, model.Vocabulary().Word(word.Index))
		}
		label := strings.Join(words, ", ")
		bars.Labels, bars.Values = append(bars.Labels, label), append(bars.Values, topic.Score)
		rows = append(rows, []string{fmt.Sprintf("%.1f%%", topic.Score), label})
	}
	nb.Printf("%d topics; the largest:\n", model.Topics().Topics())
	nb.Table(rows)
	return nb.Plot("topics.svg", bars)
}

func compare(ctx context.Context, nb *notebook.Notebook, split eval.Split, model *ehdpfm.Model) error {
	withHDP, err1 := ehdpfm.Fit(ctx, split.Train, ehdpfm.Config{Expansion: new(0), Seed: 1})
	withLDA, err2 := ehdpfm.Fit(ctx, split.Train, ehdpfm.Config{Expansion: new(0), Sampler: lda.Config{Topics: 12, Seed: 1}, Seed: 1})
	popular, err3 := popularity.Fit(ctx, split.Train, popularity.Config{})
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	rows := [][]string{{"method", "NDCG@5", "95% interval"}}
	for _, method := range []struct {
		name  string
		model eval.Searcher
	}{{"EHDP-FM", model}, {"HDP-FM", withHDP}, {"LDA-FM", withLDA}, {"popularity", popular}} {
		result, err := eval.Search(ctx, method.model, split, eval.Config{Top: 5})
		if err != nil {
			return err
		}
		summary, err := result.Summary()
		if err != nil {
			return err
		}
		rows = append(rows, []string{method.name, fmt.Sprintf("%.2f", summary.NDCG.Mean), fmt.Sprintf("%.2f to %.2f", summary.NDCG.Low, summary.NDCG.High)})
	}
	nb.Table(rows)
	if nb.OnSample() {
		nb.Printf("\nThe sample is invented, so these figures only show the form. Measure on your own files.\n")
	}
	return nil
}
