package ehdpfm

import (
	"context"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/fm"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sparse"
	"github.com/svcmine/svcmine/text"
	"github.com/svcmine/svcmine/topic"
	"github.com/svcmine/svcmine/word2vec"
)

// Model is a fitted recommender. It is safe for concurrent use.
type Model struct {
	reader
	neighbors
	services, compositions []string       // Their ids.
	usage                  *sparse.Matrix // Compositions by services.
	negatives              int            // Drawn for each composition.
	machine                *fm.Model

	history    *history
	drawn      []float64 // Each service's chance of being a negative.
	candidates *fm.Candidates
	position   map[string]int // Of each composition.
}

// derive readies a model that has its history and its machine.
func (m *Model) derive() (err error) {
	m.drawn, m.position = newNegatives(m.history.users, m.negatives).chances(), map[string]int{}
	for c, id := range m.compositions {
		m.position[id] = c
	}
	m.candidates, err = m.machine.Candidates(m.history.items)
	return err
}

// Vectors returns the word vectors, or nil if the model does not expand descriptions.
func (m *Model) Vectors() *word2vec.Model { return m.vectors }

// Topics returns the topic model, whose words are those of [Model.Vocabulary].
func (m *Model) Topics() *topic.Model { return m.topics }

// Vocabulary returns the terms of the expanded descriptions.
func (m *Model) Vocabulary() *text.Model { return m.vocabulary }

// Search recommends services for a new description. A score is the chance that
// such a composition uses the service. A description with no known word fails with [fault.ErrUnknown].
func (m *Model) Search(ctx context.Context, description string, opt rank.Options) ([]rank.Hit, error) {
	like, err := m.like(ctx, description)
	if err != nil {
		return nil, err
	}
	if len(like) == 0 {
		return nil, fault.Errorf(fault.ErrUnknown, "ehdpfm: the request has no known word")
	}
	chances, err := m.chances(-1, like)
	if err != nil {
		return nil, err
	}
	hits := rank.Best(m.services, chances, opt)
	if opt.Explain {
		m.explain(hits, like)
	}
	return hits, nil
}

// Rate returns the chance that a composition uses each of the catalogue's
// services, in their order. One with an id that the model was fitted on is rated
// by the text and uses that it had then; any other by its description.
func (m *Model) Rate(ctx context.Context, c catalog.Composition) ([]float64, error) {
	if own, fitted := m.position[c.ID]; fitted {
		return m.chances(own, m.likeRequest[own])
	}
	like, err := m.like(ctx, request(c))
	if err != nil {
		return nil, err
	}
	return m.chances(-1, like)
}

// like returns the compositions that are most like a description.
func (m *Model) like(ctx context.Context, description string) ([]rank.Item, error) {
	if err := check.Query(description); err != nil {
		return nil, err
	}
	mixture, err := m.read(ctx, []string{description}, 1)
	if err != nil {
		return nil, err
	}
	found, err := similar(ctx, m.mixtures, mixture, func(int) int { return -1 }, m.top, 1)
	return found[0], err
}

// chances scores every service for a composition's half of a row.
func (m *Model) chances(own int, like []rank.Item) ([]float64, error) {
	context, err := m.history.context(own, like)
	if err != nil {
		return nil, err
	}
	chances, err := m.candidates.Predict(context)
	// The machine saw every use, but only the drawn share of the non-uses, which inflates the odds.
	for s, p := range chances {
		chances[s] = p * m.drawn[s] / (p*m.drawn[s] + 1 - p)
	}
	return chances, err
}

// explain splits each score into the service's share of all compositions, and what this request adds.
func (m *Model) explain(hits []rank.Hit, like []rank.Item) {
	places := make(map[string]int, len(hits))
	for n, hit := range hits {
		places[hit.ID] = n
	}
	for s, id := range m.services {
		n, listed := places[id]
		if !listed {
			continue
		}
		reasons := []rank.Reason{{Signal: "popularity", Share: 1}}
		if anyway := float64(m.history.users[s]) / float64(len(m.compositions)); anyway < hits[n].Score {
			reasons[0].Share = anyway / hits[n].Score
			reasons = append(reasons, rank.Reason{Signal: "similar compositions", Share: 1 - reasons[0].Share, Evidence: m.usersAmong(like, s)})
		}
		if reasons[0].Share < 0.5 {
			slices.Reverse(reasons)
		}
		hits[n].Reasons = reasons
	}
}

func (m *Model) usersAmong(like []rank.Item, service int) (ids []string) {
	for _, item := range like {
		if m.usage.At(item.Index, service) > 0 {
			ids = append(ids, m.compositions[item.Index])
		}
	}
	return ids
}
