package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/svcmine/svcmine/baseline/completion"
	"github.com/svcmine/svcmine/evolution"
	"github.com/svcmine/svcmine/hdp"
	"github.com/svcmine/svcmine/lda"
	"github.com/svcmine/svcmine/secolda"
	"github.com/svcmine/svcmine/sparse"
	"github.com/svcmine/svcmine/topic"
)

const (
	shortDocs = "api-descriptions.txt"
	longDocs  = "ap-news.txt"
)

// topicJob is a fit with α 0.1 and β 0.01, as we and the peers run it.
type topicJob struct {
	corpus         string
	topics, sweeps int
}

// topicRows times the topic models.
func topicRows() []row {
	var rows []row
	// MALLET speeds up as its counts thin out, so too few sweeps would flatter us.
	for _, size := range []struct{ topics, short, long int }{{20, 200, 100}, {100, 200, 100}, {500, 100, 100}} {
		rows = append(rows, topicJob{shortDocs, size.topics, size.short}.row("short"), topicJob{longDocs, size.topics, size.long}.row("long"))
	}
	infer, franchise := topicJob{shortDocs, 100, 30}, topicJob{shortDocs, 50, 30}
	rows = append(rows,
		row{name: "lda/infer", quality: "held-out perplexity", prepare: writeHalves, ours: infer.infer, peers: []peer{
			{"tomotopy", func(t *trial) error {
				return infer.tomotopy(t, "infer", t.file("train"), t.file("seen"), t.file("unseen"))
			}},
			{"MALLET", infer.malletInfer},
		}},
		row{name: "hdp/short", quality: "topics", ours: franchise.hdp, peers: []peer{
			{"tomotopy", func(t *trial) error { return franchise.tomotopy(t, "hdp", t.data("corpora", shortDocs)) }},
		}},
		row{name: "lda/grow", quality: "log p(w, z) a token", ours: topicJob{shortDocs, 100, 20}.fit},
		row{name: "hdp/grow", quality: "topics", ours: topicJob{shortDocs, 50, 10}.hdp},
		row{name: "secolda/fit", ours: fitSeCo},
		row{name: "evolution/after-fit", quality: "edges", serial: true, ours: evolve},
	)
	for _, method := range completion.Methods() {
		rows = append(rows, row{name: "completion/" + string(method), ours: func(t *trial) error {
			cat, err := t.programmableWeb("train.jsonl")
			if err != nil {
				return err
			}
			return t.time(func() error {
				_, err := completion.Fit(t.ctx, cat, completion.Config{Method: method, Sweeps: 30, Workers: t.threads})
				return err
			})
		}})
	}
	return rows
}

func (j topicJob) row(length string) row {
	return row{name: fmt.Sprintf("lda/%s/%d", length, j.topics), quality: "log p(w, z) a token", ours: j.fit, peers: []peer{
		{"tomotopy", func(t *trial) error { return j.tomotopy(t, "lda", t.data("corpora", j.corpus)) }},
		{"MALLET", func(t *trial) error { return j.malletFit(t, t.data("corpora", j.corpus)) }},
	}}
}

// vocabulary numbers words as it meets them.
type vocabulary map[string]int

// count reads a file of one document a line, so many times over.
func (v vocabulary) count(path string, times int) (*sparse.Matrix, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var b sparse.Builder
	for range times {
		for line := range strings.Lines(string(raw)) {
			for word := range strings.FieldsSeq(line) {
				if _, ok := v[word]; !ok {
					v[word] = len(v)
				}
				b.Add(v[word], 1)
			}
			b.EndRow()
		}
	}
	return b.Matrix(len(v))
}

func (j topicJob) config(t *trial) lda.Config {
	return lda.Config{Topics: j.topics, Sweeps: j.sweeps, Alpha: 0.1, Beta: 0.01, Seed: 1, Workers: t.threads}
}

func (j topicJob) fit(t *trial) error {
	counts, err := vocabulary{}.count(t.data("corpora", j.corpus), t.scale)
	if err != nil {
		return err
	}
	var tokens float64
	counts.DoNonZero(func(_, _ int, n float64) { tokens += n })
	return t.time(func() error {
		model, err := lda.Fit(t.ctx, counts, j.config(t))
		if err == nil {
			t.Quality = model.LogLikelihood() / tokens
		}
		return err
	})
}

// hdp takes a β of 0.14, which leaves about as many topics as tomotopy has at 0.01.
func (j topicJob) hdp(t *trial) error {
	counts, err := vocabulary{}.count(t.data("corpora", j.corpus), t.scale)
	if err != nil {
		return err
	}
	return t.time(func() error {
		model, err := hdp.Fit(t.ctx, counts, hdp.Config{InitialTopics: j.topics, Sweeps: j.sweeps, Beta: 0.14, Seed: 1, Workers: t.threads})
		if err == nil {
			t.Quality = float64(model.Topics())
		}
		return err
	})
}

func (j topicJob) tomotopy(t *trial, task string, files ...string) error {
	return t.python(tomotopy, "topics.py", append([]string{task, strconv.Itoa(t.threads), strconv.Itoa(j.topics), strconv.Itoa(j.sweeps)}, files...)...)
}

// writeHalves trains on every other document. Of the rest, every other known word
// is seen, and the others are to be predicted.
func writeHalves(t *trial) error {
	raw, err := os.ReadFile(t.data("corpora", shortDocs))
	if err != nil {
		return err
	}
	var train []byte
	var halves [2][]byte
	known, lines := map[string]bool{}, slices.Collect(strings.Lines(string(raw)))
	for d := 0; d < len(lines); d += 2 {
		train = append(train, lines[d]...)
		for word := range strings.FieldsSeq(lines[d]) {
			known[word] = true
		}
	}
	for d := 1; d < len(lines); d += 2 {
		words := slices.DeleteFunc(strings.Fields(lines[d]), func(word string) bool { return !known[word] })
		if len(words) < 2 {
			continue
		}
		for i, word := range words {
			halves[i%2] = append(halves[i%2], word+" "...)
		}
		halves[0], halves[1] = append(halves[0], '\n'), append(halves[1], '\n')
	}
	return errors.Join(os.WriteFile(t.file("train"), train, 0o600),
		os.WriteFile(t.file("seen"), halves[0], 0o600), os.WriteFile(t.file("unseen"), halves[1], 0o600))
}

func (j topicJob) infer(t *trial) error {
	words := vocabulary{}
	train, errTrain := words.count(t.file("train"), 1)
	seen, errSeen := words.count(t.file("seen"), 1)
	unseen, errUnseen := words.count(t.file("unseen"), 1)
	if err := errors.Join(errTrain, errSeen, errUnseen); err != nil {
		return err
	}
	model, err := lda.Fit(t.ctx, train, j.config(t))
	if err != nil {
		return err
	}
	var mixtures topic.Mixtures
	if err := t.time(func() (err error) {
		mixtures, err = model.Infer(t.ctx, seen, topic.InferOptions{Workers: t.threads})
		return err
	}); err != nil {
		return err
	}
	t.Quality, err = model.Perplexity(unseen, mixtures)
	return err
}

func fitSeCo(t *trial) error {
	cat, err := t.programmableWeb("train.jsonl")
	if err != nil {
		return err
	}
	return t.time(func() error {
		_, err := secolda.Fit(t.ctx, cat, secolda.Config{Workers: t.threads})
		return err
	})
}

// evolve times all that follows secolda/fit: dependencies, compensation, graph and layout.
func evolve(t *trial) error {
	cat, err := t.programmableWeb("train.jsonl")
	if err != nil {
		return err
	}
	seco, err := secolda.Fit(t.ctx, cat, secolda.Config{})
	if err != nil {
		return err
	}
	return t.fastest(5, func() error {
		model, err := evolution.New(seco, cat, evolution.IDC.Rule())
		if err == nil {
			_, _ = model.Groups(), model.Patterns()
			t.Quality = float64(len(model.Draw(1).Edges))
		}
		return err
	})
}
