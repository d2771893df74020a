// Package evolution shows how the patterns of service composition arose, merged
// and branched, and uses that to adjust recommendations.
//
// It implements EDC-SeCo-LDA (Gao et al., "Discovery and Analysis About the
// Evolution of Service Composition Patterns", 2019), whose equation numbers the
// comments use. [Fit] finds co-occurrence topics with package secolda, dates
// them, and links them by dependency. The [Model] then gives
//
//   - the graph: [Model.Topics], [Model.Edges], [Model.Groups], [Model.Patterns], [Model.Draw],
//   - time: [Model.Strength], [Model.Trends],
//   - recommendations under one of five compensations: [Model.Complete], with [Tune].
//
// Compositions without dates still give dependencies. They are left out of all
// that concerns time, which fails with [ErrUndated] if no dated one remains.
package evolution

import (
	"cmp"
	"context"
	"math"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/partners"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/secolda"
	"github.com/svcmine/svcmine/sparse"
)

// MaxTopics is the most topics that a graph may have.
const MaxTopics = 2000

// Config holds the settings of [Fit]. The zero value is the paper's choice.
type Config struct {
	// Topics is the number of topics. Default 35.
	Topics int
	// Sweeps is the number of Gibbs sweeps. Default 1000.
	Sweeps int
	// Alpha is the prior of each topic in a document. Default 50 / Topics.
	Alpha float64
	// Beta is the prior of each service in a topic. Default 0.01.
	Beta float64
	// Rule prunes the dependencies and compensates for them. Default IDC.Rule().
	Rule *Rule
	// Reruns is the number of further fits, with other seeds, in which to look for
	// each edge again; see [Edge]. Default 0.
	Reruns int
	// Seed selects the random numbers.
	Seed uint64
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is called as the fits advance.
	Progress func(done, total int)
}

func (cfg Config) rule() Rule {
	if cfg.Rule == nil {
		return IDC.Rule()
	}
	return *cfg.Rule
}

// part returns the settings for the i-th of n fits that share cfg's progress.
func (cfg Config) part(i, n int, seed uint64) Config {
	cfg.Seed, cfg.Progress = seed, progress.Func(cfg.Progress).Part(i, n)
	return cfg
}

// Model is a topic evolution graph, and the recommender that it compensates.
type Model struct {
	seco       *secolda.Model
	days       []int64        // The days on which services were used, ascending, counted from 1970.
	uses       *sparse.Matrix // Those days by services.
	rule       Rule
	recurrence *mat.Dense // Parents by children; nil without reruns.

	theta, phi *mat.Dense
	importance []float64
	dependency *mat.Dense // TD, unpruned.
	expected   []float64  // TE in days; nil without dates.
	table      partners.Table
}

// Fit finds a catalogue's co-occurrence topics and their evolution.
func Fit(ctx context.Context, cat *catalog.Catalog, cfg Config) (*Model, error) {
	if err := check.Setting("evolution: Reruns", cfg.Reruns); err != nil {
		return nil, err
	}
	m, err := fit(ctx, cat, cfg.part(0, 1+cfg.Reruns, cfg.Seed))
	if err != nil || cfg.Reruns == 0 {
		return m, err
	}
	if m.recurrence, err = m.rerun(ctx, cat, cfg); err != nil {
		return nil, err
	}
	return m, nil
}

func fit(ctx context.Context, cat *catalog.Catalog, cfg Config) (*Model, error) {
	if err := cmp.Or(checkTopics(cfg.Topics), cfg.rule().check()); err != nil {
		return nil, err
	}
	seco, err := secolda.Fit(ctx, cat, secolda.Config{
		Topics: cfg.Topics, Sweeps: cfg.Sweeps, Alpha: cfg.Alpha, Beta: cfg.Beta, Seed: cfg.Seed, Workers: cfg.Workers, Progress: cfg.Progress,
	})
	if err != nil {
		return nil, err
	}
	return New(seco, cat, cfg.rule())
}

func checkTopics(topics int) error {
	if topics > MaxTopics {
		return fault.Errorf(fault.ErrLimit, "evolution: %d topics are too many for a graph; the limit is %d", topics, MaxTopics)
	}
	return nil
}

// New is [Fit] for topics that are already at hand, from any sampler. The
// catalogue's compositions supply the dates.
func New(seco *secolda.Model, cat *catalog.Catalog, rule Rule) (m *Model, err error) {
	if seco == nil || cat == nil {
		return nil, fault.Errorf(fault.ErrEmpty, "evolution: both the topics and the catalogue are needed")
	}
	m = &Model{seco: seco, rule: rule}
	if m.days, m.uses, err = usesByDay(cat, seco.IDs()); err != nil {
		return nil, err
	}
	if err := m.derive(); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Model) derive() error {
	topics := m.seco.Topics()
	if err := checkTopics(topics.Topics()); err != nil {
		return err
	}
	m.theta, m.phi, m.importance = topics.DocTopics().Dense, topics.TopicWords(), topics.Importance()
	m.dependency = &mat.Dense{}
	m.dependency.Mul(m.phi, m.theta) // Eq. 14.
	m.expected = m.expectDays()
	return m.applyRule()
}

// With returns the model under another rule, with the same topics. Its edges
// have no Recurrence.
func (m *Model) With(rule Rule) (*Model, error) {
	other := *m
	other.rule, other.recurrence = rule, nil
	if err := other.applyRule(); err != nil {
		return nil, err
	}
	return &other, nil
}

// SeCo returns the uncompensated topics.
func (m *Model) SeCo() *secolda.Model { return m.seco }

// Rule returns the rule in force.
func (m *Model) Rule() Rule { return m.rule }

// Topic describes one pattern of composition.
type Topic struct {
	ID         int        `json:"id"`
	Name       string     `json:"name"`          // Its leading services.
	Importance float64    `json:"importance"`    // Eq. 10.
	Time       time.Time  `json:"time,omitzero"` // The time expectation, Eq. 13; zero without dates.
	Services   []rank.Hit `json:"services"`      // The five leading services, scored by φ.
}

// Topics describes every topic, in order of ID.
func (m *Model) Topics() []Topic {
	topics := make([]Topic, len(m.importance))
	for k := range topics {
		topics[k] = Topic{ID: k, Name: m.seco.Name(k), Importance: m.importance[k], Services: m.seco.Representatives(k, 5)}
		if m.Dated() {
			topics[k].Time = date(int64(math.Round(m.expected[k])))
		}
	}
	return topics
}

// Complete ranks services by their expected co-occurrence with the given ones
// (Eq. 6) under the compensated topics. Scores may be negative. Given services
// that were never composed are passed over; if all are, the error is a [fault.ErrUnknown].
func (m *Model) Complete(ctx context.Context, given []string, opt rank.Options) ([]rank.Hit, error) {
	return m.table.Complete(ctx, given, opt)
}
