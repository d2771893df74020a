package wsdlkernel

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/internal/specindex"
)

func randomTree(rng *rand.Rand, size int, labels ...string) Tree {
	tree := Tree{Label: labels[rng.IntN(len(labels))]}
	for size--; size > 0; {
		part := 1 + rng.IntN(size)
		tree.Children, size = append(tree.Children, randomTree(rng, part, labels...)), size-part
	}
	return tree
}

type subsequence struct {
	labels []string
	weight float64
}

// subsequences lists, for each node, every choice of n − 1 of its ancestors.
func subsequences(t Tree, above []string, n int, decay float64) (all []subsequence) {
	for choice := range uint(1) << len(above) {
		if bits.OnesCount(choice) != n-1 {
			continue
		}
		var labels []string
		for depth, label := range above {
			if choice>>depth&1 == 1 {
				labels = append(labels, label)
			}
		}
		first := min(bits.TrailingZeros(choice), len(above))
		all = append(all, subsequence{append(labels, t.Label), math.Pow(decay, float64(len(above)-first+1))})
	}
	for _, child := range t.Children {
		all = append(all, subsequences(child, append(slices.Clip(above), t.Label), n, decay)...)
	}
	return all
}

func bruteForce(a, b Tree, n int, decay float64, alike func(x, y string) float64) float64 {
	product := func(a, b Tree) (sum float64) {
		others := subsequences(b, nil, n, decay)
		for _, p := range subsequences(a, nil, n, decay) {
			for _, q := range others {
				weight := p.weight * q.weight
				for i := range n {
					weight *= alike(p.labels[i], q.labels[i])
				}
				sum += weight
			}
		}
		return sum
	}
	if product(a, b) == 0 {
		return 0
	}
	return product(a, b) / math.Sqrt(product(a, a)*product(b, b))
}

func TestBothFormsEqualBruteForce(t *testing.T) {
	rng, labels := random.New(1), []string{"city", "city name", "zip"}
	vectors := map[string]specindex.Vector{}
	for _, label := range labels {
		vectors[label] = labelVector(tokens(specindex.Lexicon{}, label), func(key uint64) float64 { return float64(1 + key%5) })
	}
	spectrum := func(t Tree, n int, decay float64) specindex.Vector {
		f := flatten(t)
		var words []specindex.Vector
		for _, label := range f.labels {
			words = append(words, vectors[label])
		}
		return f.spectrum(words, n, decay)
	}
	positive := 0
	for range 800 {
		a, b := randomTree(rng, 1+rng.IntN(14), labels...), randomTree(rng, 1+rng.IntN(14), labels...)
		n, decay := 1+rng.IntN(5), 1-rng.Float64()*0.9
		exact, err := Kernel(a, b, n, decay)
		require.NoError(t, err)
		require.InDelta(t, bruteForce(a, b, n, decay, func(x, y string) float64 {
			if x == y {
				return 1
			}
			return 0
		}), exact, 1e-12)
		require.InDelta(t, bruteForce(a, b, n, decay, func(x, y string) float64 { return vectors[x].Dot(vectors[y]) }),
			spectrum(a, n, decay).Dot(spectrum(b, n, decay)), 1e-12)
		if exact > 0 && n > 2 {
			positive++
		}
	}
	require.Greater(t, positive, 40)
}

func TestAlignmentIsOneToOneAndSymmetric(t *testing.T) {
	_, b := Align(Tree{Label: "zipCode"}, Tree{"code", []Tree{{Label: "ZIP_CODES"}, {Label: "zip"}}}, 0.5)
	require.Equal(t, Tree{"code", []Tree{{Label: "code zip"}, {Label: "zip"}}}, b)

	rng, labels := random.New(2), []string{"city", "cityName", "name", "zip", "zipCode", "code", "cityCode", "return"}
	for range 200 {
		a, b := randomTree(rng, 6, labels...), randomTree(rng, 6, labels...)
		x, y := Align(a, b, 0.5)
		forward, _ := Kernel(x, y, 2, 0.5)
		y, x = Align(b, a, 0.5)
		backward, _ := Kernel(y, x, 2, 0.5)
		require.InDelta(t, forward, backward, 1e-12)
	}
}

func TestKernelSettings(t *testing.T) {
	_, err := Kernel(Tree{}, Tree{}, 0, 0.5)
	require.ErrorIs(t, err, fault.ErrConfig)
	_, err = Kernel(Tree{}, Tree{}, 2, math.NaN())
	require.ErrorIs(t, err, fault.ErrConfig)
	k, err := Kernel(Tree{}, Tree{}, math.MaxInt, 1)
	require.NoError(t, err)
	require.Zero(t, k)
}
