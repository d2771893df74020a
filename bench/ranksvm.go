package main

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/rank/ranksvm"
	"github.com/svcmine/svcmine/sparse"
)

// rankingRows times Ranking-SVM on the first training fold of LETOR MQ2008, with
// C = 1. LIBLINEAR gets the listed pairs; neither side's loading is counted.
func rankingRows() []row {
	return []row{
		{name: "ranksvm/letor", quality: "objective", prepare: writePairs, ours: timeRankSVM, peers: []peer{{"LIBLINEAR", timeLIBLINEAR}}},
		{name: "ranksvm/grow", ours: timeRankSVM},
	}
}

// letorFold repeats each query's rows t.scale times, and so its pairs by the square of that.
func letorFold(t *trial) (ranksvm.Data, error) {
	var text []byte
	for _, name := range []string{"S1.txt", "S2.txt", "S3.txt"} {
		part, err := os.ReadFile(t.data("letor", name))
		if err != nil {
			return ranksvm.Data{}, err
		}
		text = append(append(text, part...), '\n')
	}
	data, err := ranksvm.ReadData(bytes.NewReader(bytes.Repeat(text, t.scale)), 0)
	// Each copy has queries of its own, or there would be a hundred times the pairs.
	for row, query := range data.Queries {
		data.Queries[row] = query*t.scale + row*t.scale/len(data.Queries)
	}
	return data, err
}

func timeRankSVM(t *trial) error {
	data, err := letorFold(t)
	if err != nil {
		return err
	}
	return t.fastest(3, func() error {
		model, err := ranksvm.Fit(t.ctx, data, ranksvm.Config{Workers: t.threads})
		if err == nil {
			t.Quality = model.Objective()
		}
		return err
	})
}

// writePairs turns every other difference around, since LIBLINEAR needs two classes.
func writePairs(t *trial) error {
	data, err := letorFold(t)
	if err != nil {
		return err
	}
	x := data.Features.(*sparse.Matrix)
	var pairs ranksvm.Data
	var rows sparse.Builder
	for i, query := range data.Queries {
		for j := slices.Index(data.Queries, query); j < x.Rows() && data.Queries[j] == query; j++ {
			if data.Grades[i] > data.Grades[j] {
				sign := float64(1 - len(pairs.Grades)%2*2)
				x.DoRowNonZero(i, func(_, f int, v float64) { rows.Add(f, sign*v) })
				x.DoRowNonZero(j, func(_, f int, v float64) { rows.Add(f, -sign*v) })
				rows.EndRow()
				pairs.Grades = append(pairs.Grades, sign)
			}
		}
	}
	if pairs.Features, err = rows.Matrix(x.Cols()); err != nil {
		return err
	}
	var file bytes.Buffer
	return errors.Join(ranksvm.WriteData(&file, pairs), os.WriteFile(t.file("pairs"), file.Bytes(), 0o600))
}

// timeLIBLINEAR takes the time of loading from a run whose tolerance ends it at once.
func timeLIBLINEAR(t *trial) error {
	train := func(tolerance string) error {
		return t.fastest(3, func() error {
			_, err := t.command(liblinear, "-q", "-s", "2", "-c", "1", "-e", tolerance, t.file("pairs"), t.file("weights"))
			return err
		})
	}
	if err := train("1000"); err != nil {
		return err
	}
	loading := t.Seconds
	if err := train("0.01"); err != nil {
		return err
	}
	t.Seconds -= loading
	text, err := os.ReadFile(t.file("weights"))
	if err != nil {
		return err
	}
	_, listed, _ := strings.Cut(string(text), "\nw\n")
	weights := []float64{0} // Features count from 1.
	for field := range strings.FieldsSeq(listed) {
		w, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return err
		}
		weights = append(weights, w)
	}
	pairs, err := ranksvm.LoadData(t.file("pairs"), len(weights))
	t.Quality = floats.Dot(weights, weights) / 2
	for i, sign := range pairs.Grades {
		gap := max(0, 1-sign*floats.Dot(weights, mat.Row(nil, i, pairs.Features)))
		t.Quality += gap * gap
	}
	return err
}
