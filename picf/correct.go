package picf

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/points"
	"github.com/svcmine/svcmine/topic"
)

// ContextFitness is Definition 4. Given the vectors of a document's different
// words, one a row, it returns each word's mean cosine with the others. A zero
// vector has cosine 0 with any other, and a lone word has fitness 0.
func ContextFitness(vectors mat.Matrix) ([]float64, error) {
	set, err := points.Read("picf", vectors, 0)
	if err != nil {
		return nil, err
	}
	all := points.All(set.Len)
	return fitness(points.Export(set.Normalize().Places(all)), all), nil
}

// fitness is ContextFitness for some rows of a matrix of unit vectors. Each word
// meets only their sum, so the time is linear in the words.
func fitness(units *mat.Dense, rows []int) []float64 {
	sum, fitness := make([]float64, units.RawMatrix().Cols), make([]float64, len(rows))
	for _, i := range rows {
		floats.Add(sum, units.RawRowView(i))
	}
	for n, i := range rows {
		v := units.RawRowView(i)
		fitness[n] = (floats.Dot(v, sum) - floats.Dot(v, v)) / float64(max(len(rows)-1, 1))
	}
	return fitness
}

// Correct is Algorithm 2. It takes documents' mixtures of the model's topics, and
// the contribution degree of each word in each document. For each of a document's
// words, with k the word's likeliest topic, it multiplies the mixture's entry k by
//
//	1 + lambda · degree · p(k | word)
//
// and at the end scales the mixture to sum to 1. A negative degree counts as zero.
func Correct(model *topic.Model, mixtures, degrees mat.Matrix, lambda float64) (*mat.Dense, error) {
	if model == nil {
		return nil, fault.Errorf(fault.ErrEmpty, "picf: the topic model is nil")
	}
	byDoc, err := check.Sparse("picf: degrees", degrees, model.Words())
	if err = cmp.Or(err, check.Shape("picf: mixtures", mixtures, model.Topics()), check.Setting("picf: lambda", lambda)); err != nil {
		return nil, err
	}
	corrected := mat.DenseCopyOf(mixtures)
	if rows := corrected.RawMatrix().Rows; rows != byDoc.Rows() {
		return nil, fault.Errorf(fault.ErrShape, "picf: %d mixtures for %d rows of degrees", rows, byDoc.Rows())
	}
	topics, certainty := likeliestTopics(model)
	for d := range byDoc.Rows() {
		theta := corrected.RawRowView(d)
		for k, p := range theta { // In logarithms, where a product cannot overflow.
			theta[k] = math.Log(p)
		}
		byDoc.DoRowNonZero(d, func(_, w int, degree float64) {
			theta[topics[w]] += math.Log1p(lambda * max(degree, 0) * certainty[w])
		})
		total := floats.LogSumExp(theta)
		if total*0 != 0 {
			return nil, fault.Errorf(fault.ErrValue, "picf: row %d of the mixtures is not a set of probabilities", d)
		}
		for k, p := range theta {
			theta[k] = math.Exp(p - total)
		}
	}
	return corrected, nil
}

// likeliestTopics returns each word's likeliest topic k, and p(k | word).
func likeliestTopics(model *topic.Model) (topics []int, certainty []float64) {
	topics, certainty = make([]int, model.Words()), make([]float64, model.Words())
	importance := model.Importance()
	for w := range topics {
		joint := model.Word(w)
		floats.Mul(joint, importance)
		topics[w] = floats.MaxIdx(joint)
		certainty[w] = joint[topics[w]] / floats.Sum(joint)
	}
	return topics, certainty
}
