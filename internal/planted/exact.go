package planted

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Token is a word in a document of a corpus small enough to enumerate.
type Token struct{ Doc, Word int }

// Assignments calls visit with each way to give n items one of so many labels.
func Assignments(n, labels int, visit func(z []int)) {
	z := make([]int, n)
	for code := range int(math.Pow(float64(labels), float64(n))) {
		for i := range z {
			z[i], code = code%labels, code/labels
		}
		visit(z)
	}
}

// Emission returns p(words | z) with the topics summed out, as a Pólya urn for each topic.
func Emission(tokens []Token, z []int, words int, beta float64) float64 {
	p := 1.0
	for i, t := range tokens {
		var sameWord, sameTopic float64
		for j, earlier := range tokens[:i] {
			if z[j] == z[i] {
				if sameTopic++; earlier.Word == t.Word {
					sameWord++
				}
			}
		}
		p *= (sameWord + beta) / (sameTopic + float64(words)*beta)
	}
	return p
}

// Joint returns LDA's p(words, z), with a Pólya urn for each document too.
func Joint(tokens []Token, z []int, words int, alpha []float64, beta float64) float64 {
	p := Emission(tokens, z, words, beta)
	for i, t := range tokens {
		var sameTopic, sameDoc float64
		for j, earlier := range tokens[:i] {
			if earlier.Doc == t.Doc {
				if sameDoc++; z[j] == z[i] {
					sameTopic++
				}
			}
		}
		p *= (sameTopic + alpha[z[i]]) / (sameDoc + floats.Sum(alpha))
	}
	return p
}

// Distance returns the total variation distance between two distributions, each
// given up to a factor.
func Distance(p, q map[string]float64) float64 {
	var sumP, sumQ, shared float64
	for _, x := range p {
		sumP += x
	}
	for _, x := range q {
		sumQ += x
	}
	for key, x := range p {
		shared += min(x/sumP, q[key]/sumQ)
	}
	return 1 - shared
}
