package main

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/ehdpfm"
	"github.com/svcmine/svcmine/fm"
	"github.com/svcmine/svcmine/lda"
	"github.com/svcmine/svcmine/sparse"
)

// fmRows times factorization machines, word vectors, Ranking-SVM and EHDP-FM.
// The machines have rank 8 and classify EHDP-FM's training rows; neither side's loading is counted.
// libFM has one thread only.
func fmRows() []row {
	compare := func(name string, cfg fm.Config, flags string) row {
		cfg.Task = fm.Classification
		return row{
			name: name, quality: "log loss", serial: cfg.Solver != fm.SGD, prepare: writeTrainingRows,
			ours:  func(t *trial) error { return timeMachine(t, cfg) },
			peers: []peer{{"libFM", func(t *trial) error { return timeLibFM(t, flags) }}},
		}
	}
	rows := []row{
		// Adaptive steps pass in two epochs the loss that libFM's reach in five.
		compare("fm/sgd", fm.Config{Epochs: 2}, "-method sgd -iter 5 -learn_rate 0.02 -regular 0,0,0.001"),
		compare("fm/als", fm.Config{Solver: fm.ALS, Epochs: 10}, "-method als -iter 10 -regular 0,1,1"),
		compare("fm/mcmc", fm.Config{Solver: fm.MCMC, Epochs: 20}, "-method mcmc -iter 20"),
		{name: "fm/grow/sgd", serial: true, ours: growMachine(fm.SGD)},
		{name: "fm/grow/mcmc", serial: true, ours: growMachine(fm.MCMC)},
	}
	return slices.Concat(rows, vectorRows(), rankingRows(), []row{{name: "ehdpfm/grow", ours: timeEHDPFM}})
}

// writeTrainingRows holds out a fifth of the rows, and shuffles them, as libFM's
// SGD needs. A quick topic model serves, since it does not change their form.
func writeTrainingRows(t *trial) error {
	cat, err := catalog.Load(t.data("programmableweb", "services.jsonl"), t.data("programmableweb", "train.jsonl"))
	if err != nil {
		return err
	}
	cfg := ehdpfm.Config{Expansion: new(0), Sampler: lda.Config{Topics: 24, Sweeps: 30}, Epochs: 1}
	model, err := ehdpfm.Fit(t.ctx, cat, cfg)
	if err != nil {
		return err
	}
	data, err := model.TrainingData(t.ctx, cat, cfg)
	if err != nil {
		return err
	}
	order := rand.New(rand.NewPCG(1, 1)).Perm(len(data.Targets))
	write := func(name string, rows []int) error {
		part := fm.Data{Features: data.Features.(*sparse.Matrix).Select(rows)}
		for _, i := range rows {
			part.Targets = append(part.Targets, data.Targets[i])
		}
		var file bytes.Buffer
		return errors.Join(fm.WriteData(&file, part), os.WriteFile(t.file(name), file.Bytes(), 0o600))
	}
	return errors.Join(write("test.libfm", order[:len(order)/5]), write("train.libfm", order[len(order)/5:]))
}

func timeMachine(t *trial, cfg fm.Config) error {
	train, err := fm.LoadData(t.file("train.libfm"), 0)
	if err != nil {
		return err
	}
	cfg.Workers = t.threads
	var model *fm.Model
	if err := t.time(func() (err error) { model, err = fm.Fit(t.ctx, train, cfg); return err }); err != nil {
		return err
	}
	test, err := fm.LoadData(t.file("test.libfm"), model.Features())
	if err != nil {
		return err
	}
	chances, err := model.Predict(t.ctx, test.Features)
	t.Quality = logLoss(chances, test.Targets)
	return err
}

// growMachine times rows of ten fields, each with one of 2,000 values at random.
func growMachine(solver fm.Solver) func(*trial) error {
	const fields, values = 10, 2000
	return func(t *trial) error {
		var rows sparse.Builder
		rng, targets := rand.New(rand.NewPCG(1, 1)), make([]float64, 100_000*t.scale)
		for i := range targets {
			for field := range fields {
				rows.Add(field*values+rng.IntN(values), 1)
			}
			rows.EndRow()
			targets[i] = rng.NormFloat64()
		}
		features, err := rows.Matrix(fields * values)
		if err != nil {
			return err
		}
		return t.time(func() error {
			_, err := fm.Fit(t.ctx, fm.Data{Features: features, Targets: targets}, fm.Config{Solver: solver, Epochs: 5, Workers: t.threads})
			return err
		})
	}
}

// timeLibFM adds up the learning times in libFM's own log.
func timeLibFM(t *trial, flags string) error {
	_, err := t.command(libFM, append(strings.Fields("-task c -dim 1,1,8 -seed 1 "+flags),
		"-train", t.file("train.libfm"), "-test", t.file("test.libfm"), "-out", t.file("chances"), "-rlog", t.file("log"))...)
	if err != nil {
		return err
	}
	seconds, err1 := numberColumn(t.file("log"), "time_learn")
	chances, err2 := numberColumn(t.file("chances"), "")
	test, err3 := fm.LoadData(t.file("test.libfm"), 0)
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	for _, s := range seconds {
		t.Seconds += s
	}
	t.Quality = logLoss(chances, test.Targets)
	return nil
}

// numberColumn reads the column with the given heading from a tab-separated file, or its first if there is no header.
func numberColumn(path, heading string) ([]float64, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma = '\t'
	records, err := reader.ReadAll()
	column := 0
	if heading != "" && len(records) > 0 {
		column, records = slices.Index(records[0], heading), records[1:]
	}
	if err != nil || column < 0 {
		return nil, errors.Join(err, fmt.Errorf("%s has no column %q", path, heading))
	}
	numbers := make([]float64, len(records))
	for i, record := range records {
		if numbers[i], err = strconv.ParseFloat(record[column], 64); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

func logLoss(chances, classes []float64) (loss float64) {
	for i, p := range chances {
		loss -= math.Log(max(1-math.Abs(classes[i]-p), 1e-6)) / float64(len(chances))
	}
	return loss
}

// timeEHDPFM builds on a tenth of the catalogue at scale 1, and on all of it at scale 10.
func timeEHDPFM(t *trial) error {
	all, err := catalog.Load(t.data("programmableweb", "services.jsonl"), t.data("programmableweb", "train.jsonl"))
	if err != nil {
		return err
	}
	compositions := all.Compositions()[:len(all.Compositions())*t.scale/10]
	used := map[string]bool{}
	for _, c := range compositions {
		for _, id := range c.Services {
			used[id] = true
		}
	}
	var services []catalog.Service
	for i, s := range all.Services() {
		if used[s.ID] || i%10 < t.scale {
			services = append(services, s)
		}
	}
	cat, err := catalog.New(services, compositions)
	if err != nil {
		return err
	}
	return t.time(func() error {
		_, err := ehdpfm.Fit(t.ctx, cat, ehdpfm.Config{Workers: t.threads})
		return err
	})
}
