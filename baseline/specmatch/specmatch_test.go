package specmatch_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/baseline/specmatch"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/internal/specindex/matchtest"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/wsdlkernel"
)

func node(label string, children ...wsdlkernel.Tree) wsdlkernel.Tree {
	return wsdlkernel.Tree{Label: label, Children: children}
}

func Example() {
	// Delete c above b, and insert it above d.
	a := node("f", node("d", node("a"), node("c", node("b"))), node("e"))
	b := node("f", node("c", node("d", node("a"), node("b"))), node("e"))
	fmt.Println(specmatch.Distance(a, b))
	// Output: 2 <nil>
}

func suite(method specmatch.Method) contract.Suite[[]catalog.Service, *specmatch.Model, []rank.Hit] {
	return matchtest.Suite(string(method), func(ctx context.Context, cat *catalog.Catalog, workers int) (*specmatch.Model, error) {
		return specmatch.Fit(ctx, cat, specmatch.Config{Method: method, Workers: workers})
	}, specmatch.Read, specmatch.Load)
}

func TestContract(t *testing.T) {
	for _, method := range specmatch.Methods() {
		s := suite(method)
		t.Run(s.Name, s.Run)
		m, err := s.Fit(t.Context(), matchtest.Sample().Services(), 1)
		require.NoError(t, err)
		matchtest.Queries(t, m)
	}
	_, err := suite("other").Fit(t.Context(), matchtest.Sample().Services(), 1)
	require.ErrorIs(t, err, fault.ErrConfig)
}

// byDefinition deletes, inserts or pairs the first roots of two forests.
func byDefinition(a, b []wsdlkernel.Tree) int {
	if len(a) == 0 || len(b) == 0 {
		return node("", slices.Concat(a, b)...).Size() - 1
	}
	paired := byDefinition(a[0].Children, b[0].Children) + byDefinition(a[1:], b[1:])
	if a[0].Label != b[0].Label {
		paired++
	}
	return min(paired, 1+byDefinition(slices.Concat(a[0].Children, a[1:]), b), 1+byDefinition(a, slices.Concat(b[0].Children, b[1:])))
}

func randomForest(rng *rand.Rand, size int) (forest []wsdlkernel.Tree) {
	for size > 0 {
		part := 1 + rng.IntN(size)
		forest, size = append(forest, node(fmt.Sprint(rng.IntN(3)), randomForest(rng, part-1)...)), size-part
	}
	return forest
}

func TestDistanceEqualsItsDefinition(t *testing.T) {
	rng := random.New(1)
	for range 300 {
		a, b := node("0", randomForest(rng, rng.IntN(6))...), node("1", randomForest(rng, rng.IntN(6))...)
		got, err := specmatch.Distance(a, b)
		require.NoError(t, err)
		require.Equal(t, byDefinition([]wsdlkernel.Tree{a}, []wsdlkernel.Tree{b}), got)
	}
}
