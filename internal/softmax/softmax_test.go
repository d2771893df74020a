package softmax_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/internal/softmax"
	"github.com/svcmine/svcmine/rank"
)

func Example() {
	const rain, card, weather, payments = 10, 11, 0, 1
	examples := slices.Repeat([]softmax.Example{{Row: row(rain), Classes: []int32{weather}}, {Row: row(card), Classes: []int32{payments}}}, 20)
	model, err := softmax.Fit(context.Background(), examples, 2, 1)
	if err != nil {
		log.Fatal(err)
	}
	var probabilities rank.Tally
	model.Predict(&probabilities, row(rain), new(softmax.Scratch))
	fmt.Printf("%.1f\n", probabilities.At(weather))
	// Output: 1.0
}

func row(keys ...uint64) (features []softmax.Feature) {
	for _, key := range keys {
		features = append(features, softmax.Feature{Key: key, Value: 1})
	}
	return features
}

// With one feature a row, the best model gives each class its frequency beside that feature.
func TestRecoversConditionalFrequencies(t *testing.T) {
	var examples []softmax.Example
	for range 500 {
		for key, outcomes := range [][][]int32{{{0}, {0}, {0}, {1}}, {{1, 2}}, {{2}, nil}} {
			for _, classes := range outcomes {
				examples = append(examples, softmax.Example{Row: row(uint64(key)), Classes: classes})
			}
		}
	}
	examples = append(examples, softmax.Example{Row: row(3), Classes: []int32{0}})
	fitted, err := softmax.Fit(t.Context(), examples, 4, 1)
	require.NoError(t, err)

	format := modelfile.Format[softmax.Model]{Kind: "softmax", Version: 1, Layout: (*softmax.Model).Layout}
	var file bytes.Buffer
	_, err = format.Write(&file, &fitted)
	require.NoError(t, err)
	model, err := format.Read(&file)
	require.NoError(t, err)

	var got rank.Tally
	var scratch softmax.Scratch
	// A feature seen once, or never, touches no class.
	for key, want := range [][]float32{{0.75, 0.25, 0, 0}, {0, 0.5, 0.5, 0}, {0, 0, 0.5, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}} {
		model.Predict(&got, row(uint64(key)), &scratch)
		require.InDeltaSlice(t, want, []float32{got.At(0), got.At(1), got.At(2), got.At(3)}, 0.1, "feature %d", key)
	}
}

func TestFindsPlantedClassesAmongNoise(t *testing.T) {
	const classes, noise = 200, 1000
	rng := random.New(1)
	draw := func() softmax.Example {
		class := rng.Uint64N(classes)
		return softmax.Example{Row: row(class, noise, noise+1+rng.Uint64N(20)), Classes: []int32{int32(class)}}
	}
	examples := make([]softmax.Example, 2000)
	for i := range examples {
		examples[i] = draw()
	}
	model, err := softmax.Fit(t.Context(), examples, classes, 1)
	require.NoError(t, err)
	var got rank.Tally
	var scratch softmax.Scratch
	right := 0
	for range 200 {
		e := draw()
		model.Predict(&got, e.Row, &scratch)
		if got.Best(1, nil)[0].Index == int(e.Classes[0]) {
			right++
		}
		total := float32(0)
		for _, class := range got.Touched() {
			total += got.At(class)
		}
		require.LessOrEqual(t, total, float32(1.0001))
	}
	require.Greater(t, right, 190)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = softmax.Fit(ctx, examples, classes, 1)
	require.ErrorIs(t, err, context.Canceled)
}
