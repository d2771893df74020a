package discovery

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/rank"
)

// maxWidth is the most numbers that an embedding may have.
const maxWidth = 1 << 16

// embeddings holds the services' vectors from the caller's [Embedder].
type embeddings struct {
	wanted  bool
	width   int
	vectors [][]float32 // By service number, of length 1; nil for an absent service.
}

// embed returns the embeddings after changes, which x.services already has.
func (x *Index) embed(ctx context.Context, changes Changes) (embeddings, error) {
	if x.plugins.Embedder == nil {
		return embeddings{}, nil
	}
	next := embeddings{wanted: true, width: x.meanings.width, vectors: make([][]float32, x.services.Numbers())}
	for number, vector := range x.meanings.vectors {
		if x.services.Present(int32(number)) {
			next.vectors[number] = vector
		}
	}
	texts := make([]string, len(changes.Services))
	for i, s := range changes.Services {
		texts[i] = s.Text()
	}
	vectors, err := next.of(ctx, x.plugins.Embedder, texts)
	for i, vector := range vectors {
		number, _ := x.services.Number(changes.Services[i].ID)
		next.vectors[number], next.width = vector, len(vector)
	}
	return next, err
}

// of embeds texts, and returns checked copies of length 1 or 0.
func (e embeddings) of(ctx context.Context, embedder Embedder, texts []string) ([][]float32, error) {
	const batchSize = 64
	var units [][]float32
	for batch := range slices.Chunk(texts, batchSize) {
		vectors, err := embedder.Embed(ctx, batch)
		if err != nil {
			return nil, fmt.Errorf("discovery: the Embedder failed: %w", err)
		}
		if len(vectors) != len(batch) {
			return nil, fault.Errorf(fault.ErrShape, "discovery: the Embedder gave %d vectors for %d texts", len(vectors), len(batch))
		}
		for _, vector := range vectors {
			if e.width = min(cmp.Or(e.width, len(vector), 1), maxWidth); len(vector) != e.width {
				return nil, fault.Errorf(fault.ErrShape, "discovery: the Embedder gave a vector of %d numbers; %d expected", len(vector), e.width)
			}
			unit := blasVector(slices.Clone(vector))
			if length := blas32.Nrm2(unit); length*0 != 0 {
				return nil, fault.Errorf(fault.ErrValue, "discovery: the Embedder gave a vector that is not finite")
			} else if length > 1e-30 {
				blas32.Scal(1/length, unit)
			}
			units = append(units, unit.Data)
		}
	}
	return units, ctx.Err()
}

// compare fills dst with how far each service's cosine with a vector lies above
// the mean, scaled so that the best has 1. Models differ in their usual cosine,
// and this puts them all on one scale.
func (e embeddings) compare(dst *rank.Tally, cosines *[]float32, vector []float32) {
	if vector == nil {
		return
	}
	var sum, count, best float32
	*cosines = (*cosines)[:0]
	for _, other := range e.vectors {
		var cosine float32
		if len(other) == len(vector) {
			cosine = blas32.Dot(blasVector(vector), blasVector(other))
			sum, count, best = sum+cosine, count+1, max(best, cosine)
		}
		*cosines = append(*cosines, cosine)
	}
	mean := max(sum/(count+1), 0) // The extra zero lets a lone service lie above it.
	for number, cosine := range *cosines {
		if cosine > mean {
			dst.Add(int32(number), (cosine-mean)/(best-mean))
		}
	}
}

func blasVector(v []float32) blas32.Vector { return blas32.Vector{N: len(v), Inc: 1, Data: v} }
