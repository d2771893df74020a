package metrics_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/metrics"
)

func ExampleAgree() {
	a, err := metrics.Agree([]string{"maps", "maps", "maps", "music", "music"}, []int{0, 0, 1, 1, 1})
	if err != nil {
		panic(err)
	}
	fmt.Printf("NMI %.3f, purity %.1f\n", a.NMI(), a.Purity())
	for _, c := range a.Categories() {
		fmt.Printf("%s: cluster %d, precision %.2f, recall %.2f, F %.2f\n", c.Category, c.Cluster, c.Precision, c.Recall, c.F)
	}
	precision, recall, f := a.Average()
	fmt.Printf("means %.2f %.2f %.2f\n", precision, recall, f)
	// Output:
	// NMI 0.433, purity 0.8
	// maps: cluster 0, precision 1.00, recall 0.67, F 0.80
	// music: cluster 1, precision 0.67, recall 1.00, F 0.80
	// means 0.83 0.83 0.80
}

// agree returns NMI, adjusted Rand and Fowlkes-Mallows for n items.
func agree(t *testing.T, n int, category, cluster func(i int) int) []float64 {
	t.Helper()
	categories, clusters := make([]int, n), make([]int, n)
	for i := range n {
		categories[i], clusters[i] = category(i), cluster(i)
	}
	a, err := metrics.Agree(categories, clusters)
	require.NoError(t, err)
	return []float64{a.NMI(), a.AdjustedRand(), a.FowlkesMallows()}
}

// The values are those of scikit-learn 1.9.
func TestAgreementEqualsScikitLearn(t *testing.T) {
	noisy := func(i int) int {
		if i%5 == 0 {
			return (i%7 + i/3) % 9
		}
		return i % 7
	}
	for _, c := range []struct {
		n                 int
		category, cluster func(i int) int
		want              []float64
	}{
		{10, func(i int) int { return i / 4 }, func(i int) int { return i*i%4 - 1 }, []float64{0, -0.165803108808, 0.248069469178}},
		{500, func(i int) int { return i % 7 }, noisy, []float64{0.617554268417, 0.656965924059, 0.703986526403}},
		{300, func(i int) int { return i % 3 }, func(i int) int { return i / 3 % 4 }, []float64{0, -0.00809170600135, 0.280399854893}},
		{6, func(i int) int { return i }, func(i int) int { return i / 2 }, []float64{0.760187533432, 0, 0}},
	} {
		require.InDeltaSlice(t, c.want, agree(t, c.n, c.category, c.cluster), 1e-11)
		require.InDeltaSlice(t, c.want, agree(t, c.n, c.cluster, c.category), 1e-11)
	}
}

func TestAgreementWithOneCluster(t *testing.T) {
	same, allButLast := func(int) int { return 0 }, func(i int) int { return i / 999 }
	require.Zero(t, agree(t, 1000, same, allButLast)[0])
	require.Zero(t, agree(t, 1000, allButLast, same)[0])
	require.Equal(t, []float64{1, 1, 1}, agree(t, 1000, same, same))
	require.Equal(t, []float64{1, 1, 0}, agree(t, 1, same, same))
}

func TestAgreeRefusesMismatchedLabels(t *testing.T) {
	_, err := metrics.Agree([]int{1}, nil)
	require.ErrorIs(t, err, fault.ErrShape)
	_, err = metrics.Agree([]int{}, nil)
	require.ErrorIs(t, err, fault.ErrEmpty)
}
