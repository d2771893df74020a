package hdp

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/internal/random"
)

// grouping names which tokens share a topic, whatever the topics' numbers.
func grouping[T comparable](z []T) string {
	name := make([]byte, len(z))
	for i, k := range z {
		name[i] = '0' + byte(slices.Index(z, k))
	}
	return string(name)
}

// enumerate walks every way in which the franchise can seat and serve the tokens.
func enumerate(tokens []planted.Token, words int, cfg Config) map[string]float64 {
	type table struct{ doc, dish int }
	posterior := map[string]float64{}
	var walk func(p float64, seats []int, tables []table, dishes int)
	walk = func(p float64, seats []int, tables []table, dishes int) {
		if len(seats) == len(tokens) {
			var z []int
			for _, seat := range seats {
				z = append(z, tables[seat].dish)
			}
			posterior[grouping(z)] += p * planted.Emission(tokens, z, words, cfg.Beta)
			return
		}
		doc := tokens[len(seats)].Doc
		for _, seat := range seats { // Sit by an earlier guest.
			if tables[seat].doc == doc {
				walk(p, append(slices.Clip(seats), seat), tables, dishes)
			}
		}
		p *= cfg.Alpha / (float64(len(tables)) + cfg.Gamma)
		seats = append(slices.Clip(seats), len(tables))
		for _, earlier := range tables { // Open a table, with an earlier table's dish or a new one.
			walk(p, seats, append(slices.Clip(tables), table{doc, earlier.dish}), dishes)
		}
		walk(p*cfg.Gamma, seats, append(slices.Clip(tables), table{doc, dishes}), dishes+1)
	}
	walk(1, nil, nil, 0)
	return posterior
}

func TestMatchesTheEnumeratedPosterior(t *testing.T) {
	cfg := Config{InitialTopics: 2, Alpha: 1.5, Gamma: 0.8, Beta: 0.3, Workers: 1}
	f, err := newFranchise(mat.NewDense(2, 3, []float64{2, 1, 0, 0, 1, 1}), cfg)
	require.NoError(t, err)
	var tokens []planted.Token
	for _, token := range f.chain.Tokens {
		tokens = append(tokens, planted.Token{Doc: int(token.Doc), Word: int(token.Word)})
	}
	visits, z := map[string]float64{}, make([]int32, len(tokens))
	for range 40000 {
		require.NoError(t, f.sweep(t.Context()))
		for i, token := range f.chain.Tokens {
			z[i] = token.Topic
		}
		visits[grouping(z)]++
	}
	require.Less(t, planted.Distance(enumerate(tokens, 3, cfg), visits), 0.02)
}

// A table of several chunks is weighed as the urns would, without overflow.
func TestWeighsLongTables(t *testing.T) {
	counts := planted.Corpus(2, 3, 30)
	f, err := newFranchise(counts, Config{InitialTopics: 2, Beta: 0.3})
	require.NoError(t, err)
	var table []guest
	for _, position := range f.positions[:f.starts[1]] {
		f.counts.Move(position, 0)
		table = append(table, guest{position, f.chain.Tokens[position].Word})
	}
	h := f.hosts[0]
	h.reset()
	stay, _ := h.weigh(table, 0)
	urns := func(dish int) float64 {
		var tokens []planted.Token
		var z []int
		for _, token := range f.chain.Tokens {
			tokens, z = append(tokens, planted.Token{Word: int(token.Word)}), append(z, int(token.Topic))
		}
		for _, g := range table {
			z[g.position] = dish
		}
		return f.chain.Alpha[dish] * planted.Emission(tokens, z, f.chain.Words, 0.3)
	}
	for dish := 1; dish < 4; dish++ {
		require.InEpsilon(t, urns(dish)/urns(0), h.weights[dish]/stay, 1e-9, fmt.Sprint("dish ", dish))
	}
}

// With 7 tables among restaurants of 5 and 20 guests, the posterior of α is
// proportional to e^−α α^7 Π Γ(α)/Γ(α+guests).
func TestConcentrationMatchesItsPosterior(t *testing.T) {
	var points, density []float64
	for alpha := 0.005; alpha < 30; alpha += 0.01 {
		points = append(points, alpha)
		density = append(density, math.Exp(-alpha)*math.Pow(alpha, 7)*math.Gamma(alpha)/math.Gamma(alpha+5)*math.Gamma(alpha)/math.Gamma(alpha+20))
	}
	rng, alpha, draws := random.New(1), 1.0, make([]float64, 20000)
	for i := range draws {
		var a auxiliary
		a.add(alpha, 5, rng)
		a.add(alpha, 20, rng)
		alpha = a.draw(7, 1, rng)
		draws[i] = alpha
	}
	require.InEpsilon(t, stat.Mean(points, density), stat.Mean(draws, nil), 0.02)
}
