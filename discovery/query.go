package discovery

import (
	"context"
	"errors"
	"strings"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/rank"
)

// Options shape the answer to one query: how many hits, which ids, and whether
// to explain. To filter by tag, category or record, see [Index.Where].
type Options = rank.Options

// Query is a need in words, services already chosen, or both.
type Query struct {
	// Text describes the need, in at most a mebibyte.
	Text string
	// Chosen names services by id or by name. They are never among the hits, and
	// need not have a view's tags or categories.
	Chosen []string
}

// Search returns the services that best fit a need, best first. A request that
// is a service's name finds that service first. One that shares nothing with
// the catalogue has no hits, which is not an error.
func (x *Index) Search(ctx context.Context, text string, opt Options) ([]rank.Hit, error) {
	return x.Recommend(ctx, Query{Text: text}, opt)
}

// Complete returns the services that best go with the chosen ones, which are
// named by id or by name. Those that the index lacks are passed over; if it has
// none of them, the error is a [fault.ErrUnknown].
func (x *Index) Complete(ctx context.Context, chosen []string, opt Options) ([]rank.Hit, error) {
	if len(chosen) == 0 {
		return nil, fault.Errorf(fault.ErrUnknown, "discovery: no service was given")
	}
	return x.Recommend(ctx, Query{Chosen: chosen}, opt)
}

// Recommend is [Index.Search] and [Index.Complete] at once: what else does this
// need call for, beside the services already chosen?
//
// Scores are positive, and order the hits of one query; they do not compare across queries.
func (x *Index) Recommend(ctx context.Context, query Query, opt Options) ([]rank.Hit, error) {
	if err := errors.Join(x.ready(), check.Query(query.Text)); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	q := question{text: strings.TrimSpace(query.Text)}
	var unknown []error
	for _, reference := range query.Chosen {
		if number, err := x.find(reference, x.permitted); err != nil {
			unknown = append(unknown, err)
		} else {
			q.chosen = append(q.chosen, number)
		}
	}
	if q.text == "" && len(q.chosen) == 0 {
		return nil, errors.Join(unknown...)
	}
	if q.text != "" && x.meanings.wanted {
		vectors, err := x.meanings.of(ctx, x.plugins.Embedder, []string{q.text})
		if err != nil {
			return nil, err
		}
		q.meaning = vectors[0]
	}
	e := x.gather(q, x.history)
	defer e.release()
	return e.answer(ctx, opt)
}
