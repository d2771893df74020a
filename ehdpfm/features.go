package ehdpfm

import (
	"math"

	"github.com/svcmine/svcmine/internal/partners"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sparse"
)

// mostPartners bounds the co-occurrence block, in which a popular service would otherwise list hundreds.
const mostPartners = 10

// blocks holds the first column of each of the six blocks of a row, and the row's width.
type blocks struct {
	composition, similarCompositions               int
	service, similarServices, partners, popularity int
	width                                          int
}

func newBlocks(compositions, services int) blocks {
	var b blocks
	b.similarCompositions = compositions
	b.service = b.similarCompositions + compositions
	b.similarServices = b.service + services
	b.partners = b.similarServices + services
	b.popularity = b.partners + services
	b.width = b.popularity + 1
	return b
}

// addShares adds a block whose entries are in proportion to the items' scores, and sum to 1.
func addShares(row *sparse.Builder, block int, items []rank.Item) {
	var total float64
	for _, item := range items {
		total += item.Score
	}
	for _, item := range items {
		if item.Score > 0 {
			row.Add(block+item.Index, item.Score/total)
		}
	}
}

// history holds what the service's half of a row is made of.
type history struct {
	blocks
	usage    *sparse.Matrix // Compositions by services.
	users    []int          // Each service's number of compositions.
	together *sparse.Matrix // Services by services: the compositions that use both.
	common   [][]rank.Item  // Each service's commonest partners.
	similar  [][]rank.Item  // Each service's most similar services.
}

func newHistory(usage *sparse.Matrix, similar [][]rank.Item) (*history, error) {
	together, err := partners.Count("ehdpfm", usage)
	if err != nil {
		return nil, err
	}
	h := &history{
		blocks: newBlocks(usage.Rows(), usage.Cols()), usage: usage, together: together, similar: similar,
		users: make([]int, usage.Cols()), common: make([][]rank.Item, usage.Cols()),
	}
	usage.DoNonZero(func(_, s int, _ float64) { h.users[s]++ })
	for s := range h.common {
		h.common[s] = h.commonest(s, func(int) float64 { return 0 })
	}
	return h, nil
}

// commonest returns a service's commonest partners, once less is taken from each count.
func (h *history) commonest(service int, less func(other int) float64) []rank.Item {
	top := rank.NewTop(mostPartners, nil)
	h.together.DoRowNonZero(service, func(_, other int, count float64) {
		if top.Admits(count) {
			top.Push(other, count-less(other))
		}
	})
	return top.Items()
}

// addService adds a service's four blocks. If the row is that of a composition
// which uses it, user is that composition, and its own use is left out of the
// counts; otherwise user is −1.
func (h *history) addService(row *sparse.Builder, service, user int) {
	commonest, users := h.common[service], h.users[service]
	if user >= 0 {
		commonest, users = h.commonest(service, func(other int) float64 { return h.usage.At(user, other) }), users-1
	}
	row.Add(h.service+service, 1)
	addShares(row, h.similarServices, h.similar[service])
	addShares(row, h.partners, commonest)
	row.Add(h.popularity, math.Log1p(float64(users))/math.Log1p(float64(h.usage.Rows())))
}

// items returns each service's half of a row.
func (h *history) items() (*sparse.Matrix, error) {
	var rows sparse.Builder
	for s := range h.users {
		h.addService(&rows, s, -1)
		rows.EndRow()
	}
	return rows.Matrix(h.width)
}
