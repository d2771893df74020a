package postings_test

import (
	"bytes"
	"context"
	"fmt"
	"hash/fnv"
	"log"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/internal/postings"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/rank"
)

func Example() {
	docs := []string{"rain wind rain", "card", "rain"}
	segment, err := postings.Build(context.Background(), 1, 0, len(docs), func(doc int, add func(postings.Key, float32)) {
		for word := range strings.FieldsSeq(docs[doc]) {
			add(postings.Hash(word), 1)
		}
	})
	if err != nil {
		log.Fatal(err)
	}
	index, rain := postings.Index{}.With(segment), postings.Hash("rain")
	fmt.Println(slices.Collect(index.Docs(rain)), slices.Collect(index.Latest(rain, 1)), index.Weight(rain, 0))
	// Output: [0 2] [2] 2
}

func TestHashIsFNV1a(t *testing.T) {
	want := fnv.New64a()
	_, err := want.Write([]byte("météo api"))
	require.NoError(t, err)
	require.Equal(t, want.Sum64(), postings.Extend(postings.Hash("météo"), " api"))
}

func TestOnlyVeryLongListsAreUnaffordable(t *testing.T) {
	require.Equal(t, 600_000, postings.Affordable([]int{900_000, 5, 600_000, 700_000, 300_000}))
	require.Equal(t, 2_000_000, postings.Affordable([]int{3_000_000, 2_000_000}), "the shortest is always read")
	require.Equal(t, 50_000, postings.Affordable(slices.Repeat([]int{50_000}, 100)))
}

func reread(x postings.Index, documents int) (*postings.Index, error) {
	format := modelfile.Format[postings.Index]{Kind: "lists", Version: 1, Layout: func(x *postings.Index, c *modelfile.Codec) { x.Layout(c, documents) }}
	var file bytes.Buffer
	if _, err := format.Write(&file, &x); err != nil {
		return nil, err
	}
	return format.Read(&file)
}

func TestSnapshotsMatchBruteForce(t *testing.T) {
	const keys = 30
	read := func(doc int, add func(postings.Key, float32)) {
		rng := random.New(uint64(doc))
		for range rng.IntN(5) {
			add(postings.Key(rng.IntN(1+rng.IntN(keys))), float32(1+rng.IntN(3)))
		}
	}
	// The first step spans several blocks; later ones merge with their neighbours, or add nothing.
	ends, snapshots := []int{0, 4500, 4500, 4501, 4600, 4601, 4605, 4700, 7000}, []postings.Index{{}}
	for i, end := range ends[1:] {
		segment, err := postings.Build(t.Context(), 3, ends[i], end, read)
		require.NoError(t, err)
		snapshots = append(snapshots, snapshots[i].With(segment))
	}
	want := map[postings.Key]map[int32]float32{}
	for key := range postings.Key(keys + 1) {
		want[key] = map[int32]float32{}
	}
	for i, snapshot := range snapshots[1:] {
		for doc := ends[i]; doc < ends[i+1]; doc++ {
			read(doc, func(key postings.Key, weight float32) { want[key][int32(doc)] += weight })
		}
		x, err := reread(snapshot, ends[i+1])
		require.NoError(t, err)
		for key, weights := range want {
			require.Len(t, weights, x.Count(key))
			require.True(t, slices.Equal(slices.Sorted(maps.Keys(weights)), slices.Collect(x.Docs(key))))
			var tally rank.Tally
			tally.Reset(ends[i+1])
			x.Tally(&tally, key, 2)
			for doc := int32(0); int(doc) < ends[i+1]; doc += 3 {
				if x.Weight(key, doc) != weights[doc] || tally.At(doc) != 2*weights[doc] {
					t.Fatalf("snapshot %d has a wrong weight of key %d in document %d", i, key, doc)
				}
			}
		}
	}
	_, err := reread(snapshots[1], 4000)
	require.ErrorIs(t, err, fault.ErrFormat)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = postings.Build(ctx, 1, 0, 10, read)
	require.ErrorIs(t, err, context.Canceled)
}
