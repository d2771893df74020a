package ehdpfm

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/nearest"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/rank"
)

// neighbors is all that the topics say about a catalogue.
type neighbors struct {
	digest      string        // Of the texts and settings that it came from.
	mixtures    nearest.Index // Of the compositions.
	top         int           // The number of similar compositions.
	likeService [][]rank.Item // For each service, the most similar others.
	likeRequest [][]rank.Item // For each composition, the same.
}

// findNeighbors returns the model's own if they came from the same texts and settings.
func (m *Model) findNeighbors(ctx context.Context, cat *catalog.Catalog, cfg Config) (n neighbors, err error) {
	// A past composition is found by all its text, but asks, as a request will, with its description alone.
	texts := [...][]string{
		each(cat.Services(), catalog.Service.Text), each(cat.Compositions(), catalog.Composition.Text), each(cat.Compositions(), request),
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%d %d %q", cfg.SimilarServices, cfg.SimilarCompositions, texts))
	if n.digest = string(digest[:]); n.digest == m.digest {
		return m.neighbors, nil
	}
	var mixtures [len(texts)]nearest.Index
	for i := range texts {
		if mixtures[i], err = m.read(ctx, texts[i], cfg.Workers); err != nil {
			return n, err
		}
		progress.Func(cfg.Progress).Report(2+i, 6)
	}
	services, requests, itself := mixtures[0], mixtures[2], func(q int) int { return q }
	n.mixtures, n.top = mixtures[1], cfg.SimilarCompositions
	if n.likeService, err = similar(ctx, services, services, itself, cfg.SimilarServices, cfg.Workers); err != nil {
		return n, err
	}
	n.likeRequest, err = similar(ctx, n.mixtures, requests, itself, n.top, cfg.Workers)
	return n, err
}

// request returns the text with which a composition asks for services.
func request(c catalog.Composition) string {
	if c.Description == "" {
		return c.Text()
	}
	return c.Description
}

// similar returns, for each of the queries' mixtures, the most similar in the
// index, other than the one that own names. A zero mixture is like no other.
func similar(ctx context.Context, index, queries nearest.Index, own func(q int) int, top, workers int) ([][]rank.Item, error) {
	return index.Search(ctx, nearest.Query{
		Count: queries.Len(), Unit: queries.Unit, Top: top, Workers: workers,
		Allow: func(q, i int) bool { return i != own(q) && index.Inverse(i) > 0 && queries.Inverse(q) > 0 },
	})
}
