package ehdpfm

import (
	"math"

	"github.com/svcmine/svcmine/internal/partners"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sparse"
)

// These bound the blocks in which a popular service, or a large composition, would list hundreds.
const mostPartners, mostPooled = 10, 50

// blocks holds the first column of each block of a row, and the row's width. The
// paper has six. The pooled block restates the similar compositions by the services
// that they use, so that compositions which share a service share factors too.
type blocks struct {
	composition, similarCompositions, pooled       int
	service, similarServices, partners, popularity int
	width                                          int
}

func newBlocks(compositions, services int) blocks {
	var b blocks
	b.similarCompositions = compositions
	b.pooled = b.similarCompositions + compositions
	b.service = b.pooled + services
	b.similarServices = b.service + services
	b.partners = b.similarServices + services
	b.popularity = b.partners + services
	b.width = b.popularity + 1
	return b
}

// shares returns the items that score above zero, scaled to sum to 1.
func shares(items []rank.Item) []rank.Item {
	kept, total := make([]rank.Item, 0, len(items)), 0.0
	for _, item := range items {
		if item.Score > 0 {
			kept, total = append(kept, item), total+item.Score
		}
	}
	for n := range kept {
		kept[n].Score /= total
	}
	return kept
}

func addBlock(row *sparse.Builder, block int, items []rank.Item) {
	for _, item := range items {
		row.Add(block+item.Index, item.Score)
	}
}

// history holds what rows are made of.
type history struct {
	blocks
	usage    *sparse.Matrix // Compositions by services.
	users    []int          // Each service's number of compositions.
	together *sparse.Matrix // Services by services: the compositions that use both.
	similar  [][]rank.Item  // Each service's most similar services.
	items    *sparse.Matrix // Each service's half of a row, for a composition that does not use it.
}

func newHistory(usage *sparse.Matrix, similar [][]rank.Item) (*history, error) {
	together, err := partners.Count("ehdpfm", usage)
	if err != nil {
		return nil, err
	}
	h := &history{
		blocks: newBlocks(usage.Rows(), usage.Cols()), usage: usage, together: together, similar: similar,
		users: make([]int, usage.Cols()),
	}
	usage.DoNonZero(func(_, s int, _ float64) { h.users[s]++ })
	var rows sparse.Builder
	for s := range h.users {
		h.addService(&rows, s, -1)
		rows.EndRow()
	}
	h.items, err = rows.Matrix(h.width)
	return h, err
}

// context returns the composition's half of a row, given the compositions like it.
// Its id is own, or −1 for none.
func (h *history) context(own int, like []rank.Item) (*sparse.Matrix, error) {
	var row sparse.Builder
	if own >= 0 {
		row.Add(h.composition+own, 1)
	}
	like = shares(like)
	votes, top := map[int]float64{}, rank.NewTop(mostPooled, nil)
	for _, item := range like {
		h.usage.DoRowNonZero(item.Index, func(_, s int, _ float64) { votes[s] += item.Score })
	}
	for s, vote := range votes {
		top.Push(s, vote)
	}
	addBlock(&row, h.similarCompositions, like)
	addBlock(&row, h.pooled, top.Items())
	row.EndRow()
	return row.Matrix(h.width)
}

// addService adds a service's four blocks. If the row is that of a composition
// which uses it, user is that composition, and its own use is left out of the
// counts; otherwise user is −1.
func (h *history) addService(row *sparse.Builder, service, user int) {
	commonest, users := rank.NewTop(mostPartners, nil), h.users[service]
	if user >= 0 {
		users--
	}
	h.together.DoRowNonZero(service, func(_, other int, count float64) {
		if user >= 0 && commonest.Admits(count) {
			count -= h.usage.At(user, other)
		}
		commonest.Push(other, count)
	})
	row.Add(h.service+service, 1)
	addBlock(row, h.similarServices, shares(h.similar[service]))
	addBlock(row, h.partners, shares(commonest.Items()))
	row.Add(h.popularity, math.Log1p(float64(users))/math.Log1p(float64(h.usage.Rows())))
}
