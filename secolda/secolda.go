// Package secolda finds the patterns in which services are composed, by Service
// Co-occurrence LDA, and recommends partners for given services.
//
// Each service becomes a document whose words are the services that it was
// composed with. The topics of those documents are the patterns. Equation numbers
// are those of Gao et al., "Discovery and Analysis About the Evolution of Service
// Composition Patterns" (2019). Package evolution continues from here.
package secolda

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/partners"
	"github.com/svcmine/svcmine/lda"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sparse"
	"github.com/svcmine/svcmine/topic"
)

// Config holds the settings of [Fit]. The zero value is the paper's Table 2.
type Config struct {
	// Topics is the number of topics. Default 35.
	Topics int
	// Sweeps is the number of Gibbs sweeps. Default 1000.
	Sweeps int
	// Alpha is the prior of each topic in a document. Default 50 / Topics.
	Alpha float64
	// Beta is the prior of each service in a topic. Default 0.01.
	Beta float64
	// Seed selects the random numbers.
	Seed uint64
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is called after each sweep.
	Progress func(done, total int)
	// Sampler, unless nil, finds the topics in place of LDA with the settings above.
	Sampler topic.Sampler
}

func (cfg Config) sampler() topic.Sampler {
	if cfg.Sampler != nil {
		return cfg.Sampler
	}
	topics := cmp.Or(cfg.Topics, 35)
	return lda.Config{
		Topics: topics, Sweeps: cmp.Or(cfg.Sweeps, 1000), Alpha: cmp.Or(cfg.Alpha, 50/float64(topics)), Beta: cmp.Or(cfg.Beta, 0.01),
		Seed: cfg.Seed, Workers: cfg.Workers, Progress: cfg.Progress,
	}
}

// Model holds co-occurrence topics.
type Model struct {
	ids, labels []string
	topics      *topic.Model
	table       partners.Table // Θ × Φ
}

// Documents returns the ids, ascending, of the services that were composed with
// some other, and their co-occurrence documents: entry (i, j) counts the
// compositions that have both. The diagonal is zero. A composition may have up to
// 2,000 services.
func Documents(cat *catalog.Catalog) (ids []string, counts *sparse.Matrix, err error) {
	history, err := partners.NewHistory("secolda", cat)
	if err != nil {
		return nil, nil, err
	}
	return history.IDs, history.Cooccurrence(), nil
}

// Fit finds the topics of a catalogue's co-occurrence [Documents] (Eq. 7 to 9).
func Fit(ctx context.Context, cat *catalog.Catalog, cfg Config) (*Model, error) {
	ids, counts, err := Documents(cat)
	if err != nil {
		return nil, err
	}
	m := &Model{ids: ids}
	for _, i := range partners.Positions(cat, ids) {
		m.labels = append(m.labels, cat.Label(i))
	}
	if m.topics, err = cfg.sampler().Sample(ctx, counts); err != nil {
		return nil, err
	}
	if !m.agrees() {
		return nil, fault.Errorf(fault.ErrShape, "secolda: the sampler's model is not of the %d documents that it was given", len(ids))
	}
	return m, m.tabulate()
}

func (m *Model) agrees() bool {
	return m.topics != nil && m.topics.Docs() == len(m.ids) && m.topics.Words() == len(m.ids) && len(m.labels) == len(m.ids)
}

func (m *Model) tabulate() (err error) {
	if err := check.Memory("secolda: the topic matrices", len(m.ids), m.topics.Topics(), 40); err != nil {
		return err
	}
	m.table, err = partners.NewTable("topics", m.ids, m.topics.DocTopics(), m.topics.TopicWords())
	return err
}

// IDs returns the services that have a document, in ascending order.
func (m *Model) IDs() []string { return slices.Clone(m.ids) }

// Label returns the name of the i-th of [Model.IDs].
func (m *Model) Label(i int) string { return m.labels[i] }

// Topics returns the topic model, with Θ, Φ and each topic's importance (Eq. 10).
// Both its documents and its words are the services of [Model.IDs].
func (m *Model) Topics() *topic.Model { return m.topics }

// Representatives returns the n leading services of topic k, scored by φ.
func (m *Model) Representatives(k, n int) []rank.Hit {
	var hits []rank.Hit
	for _, item := range m.topics.TopWords(k, n) {
		hits = append(hits, rank.Hit{ID: m.ids[item.Index], Score: item.Score})
	}
	return hits
}

// Name names topic k by its three leading services.
func (m *Model) Name(k int) string {
	var labels []string
	for _, item := range m.topics.TopWords(k, 3) {
		labels = append(labels, m.labels[item.Index])
	}
	return cmp.Or(strings.Join(labels, ", "), "(unused)")
}

// Complete ranks services by their expected co-occurrence with the given ones
// (Eq. 6, averaged over them). Given services that were never composed are
// passed over; if all are, the error is a [fault.ErrUnknown].
func (m *Model) Complete(ctx context.Context, given []string, opt rank.Options) ([]rank.Hit, error) {
	return m.table.Complete(ctx, given, opt)
}
