package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/topic"
)

// malletImport converts a file of one document a line, and keeps every word.
func malletImport(t *trial, text, instances string, more ...string) error {
	_, err := t.command(mallet, append([]string{
		"import-file", "--input", text, "--output", instances, "--keep-sequence", "--preserve-case",
		"--token-regex", `\S+`, "--line-regex", "^(.*)$", "--name", "0", "--label", "0", "--data", "1",
	}, more...)...)
	return err
}

// malletTime times a command, less the time that Java takes to start and read its input.
func malletTime(t *trial, command, input string, args ...string) (output []byte, err error) {
	run := func(args ...string) func() error {
		return func() (err error) {
			output, err = t.command(mallet, args...)
			return err
		}
	}
	if err := t.time(run("info", "--input", input)); err != nil {
		return nil, err
	}
	overhead := t.Seconds
	err = t.time(run(append([]string{command, "--input", input}, args...)...))
	t.Seconds -= overhead
	return output, err
}

var malletLikelihood = regexp.MustCompile(`LL/token: (-[\d.]+)`)

func (j topicJob) malletFit(t *trial, text string, more ...string) error {
	instances := t.file("train.mallet")
	if err := malletImport(t, text, instances); err != nil {
		return err
	}
	output, err := malletTime(t, "train-topics", instances, append([]string{
		"--num-topics", strconv.Itoa(j.topics), "--num-iterations", strconv.Itoa(j.sweeps), "--num-threads", strconv.Itoa(t.threads),
		"--alpha", fmt.Sprint(0.1 * float64(j.topics)), "--beta", "0.01", "--random-seed", "1", "--show-topics-interval", "0",
	}, more...)...)
	if err != nil {
		return err
	}
	reports := malletLikelihood.FindAllSubmatch(output, -1)
	if len(reports) == 0 {
		return fmt.Errorf("MALLET printed no likelihood:\n%s", output)
	}
	t.Quality, err = strconv.ParseFloat(string(reports[len(reports)-1][1]), 64)
	return err
}

func (j topicJob) malletInfer(t *trial) error {
	inferencer, counts, seen, mixtures := t.file("inferencer"), t.file("counts"), t.file("seen.mallet"), t.file("mixtures")
	if err := j.malletFit(t, t.file("train"), "--inferencer-filename", inferencer, "--word-topic-counts-file", counts); err != nil {
		return err
	}
	if err := malletImport(t, t.file("seen"), seen, "--use-pipe-from", t.file("train.mallet")); err != nil {
		return err
	}
	if _, err := malletTime(t, "infer-topics", seen, "--inferencer", inferencer, "--output-doc-topics", mixtures, "--random-seed", "1"); err != nil {
		return err
	}
	words := vocabulary{}
	_, errTrain := words.count(t.file("train"), 1) // MALLET numbers words in the same order.
	unseen, errUnseen := words.count(t.file("unseen"), 1)
	wordTopics, errCounts := malletTable(counts, j.topics)
	docTopics, errMixtures := malletTable(mixtures, j.topics)
	if err := errors.Join(errTrain, errUnseen, errCounts, errMixtures); err != nil {
		return err
	}
	model, err := topic.New(docTopics, wordTopics, slices.Repeat([]float64{0.1}, j.topics), 0.01)
	if err == nil {
		t.Quality, err = model.Perplexity(unseen, docTopics)
	}
	return err
}

// malletTable reads lines of a number, a name, and then values: one for each
// topic, or pairs of topic:value.
func malletTable(path string, topics int) (*mat.Dense, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var values []float64
	for line := range strings.Lines(string(raw)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		row := make([]float64, topics)
		for k, field := range strings.Fields(line)[2:] {
			if label, value, paired := strings.Cut(field, ":"); paired {
				if k, err = strconv.Atoi(label); err != nil {
					return nil, err
				}
				field = value
			}
			if row[k], err = strconv.ParseFloat(field, 64); err != nil {
				return nil, err
			}
		}
		values = append(values, row...)
	}
	return mat.NewDense(len(values)/topics, topics, values), nil
}
