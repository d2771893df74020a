package methods

import (
	"context"

	"github.com/svcmine/svcmine/baseline/completion"
	"github.com/svcmine/svcmine/baseline/popularity"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/evolution"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/secolda"
)

// TopicSettings holds the flags of the topic methods.
type TopicSettings struct {
	Topics int     `group:"Topic methods" help:"The number of topics (default: the paper's)."`
	Sweeps int     `group:"Topic methods" help:"Gibbs sweeps (default: the paper's)."`
	Alpha  float64 `group:"Topic methods" help:"The prior of each topic in a document (default: the paper's)."`
	Beta   float64 `group:"Topic methods" help:"The prior of each word in a topic (default: the paper's)."`
}

var topicFlags = []string{"topics", "sweeps", "alpha", "beta"}

// RuleSettings holds the flags of the dependency compensations.
type RuleSettings struct {
	Lambda    *float64 `group:"Compensation" help:"λ, the weight of parent topics, as in --lambda=-2 (default: the paper's)."`
	Mu        *float64 `group:"Compensation" help:"μ, the weight of child topics (default: the paper's)."`
	Eta       *float64 `group:"Compensation" help:"η, tdc's rate of decay in a day (default: 0.003)."`
	Threshold *float64 `group:"Compensation" help:"ξ, the least dependency that counts (default: 0.07)."`
	Tolerance *float64 `group:"Compensation" help:"ε, the most days by which a parent may be newer than its child (default: 365)."`
	Tune      bool     `group:"Compensation" help:"Choose those of λ, μ, η and ξ that are not given by cross-validation."`
}

// over returns r with the given flags in place of its own values.
func (s RuleSettings) over(r evolution.Rule) evolution.Rule {
	for value, flag := range map[*float64]*float64{&r.Lambda: s.Lambda, &r.Mu: s.Mu, &r.Eta: s.Eta, &r.Threshold: s.Threshold, &r.Tolerance: s.Tolerance} {
		if flag != nil {
			*value = *flag
		}
	}
	return r
}

func fitCompensation(ctx context.Context, cat *catalog.Catalog, s Settings, method evolution.Method) (*evolution.Model, error) {
	cfg := evolution.Config{Topics: s.Topics, Sweeps: s.Sweeps, Alpha: s.Alpha, Beta: s.Beta, Seed: s.Seed, Workers: s.Workers, Progress: s.Progress}
	rule := s.over(method.Rule())
	if s.Tune {
		grid := method.Grid()
		for i := range grid {
			grid[i] = s.over(grid[i])
		}
		cfg.Progress = progress.Func(s.Progress).Span(0, 90)
		var err error
		if rule, err = evolution.Tune(ctx, cat, cfg, grid); err != nil {
			return nil, err
		}
		cfg.Progress = progress.Func(s.Progress).Span(90, 100)
	}
	cfg.Rule = &rule
	return evolution.Fit(ctx, cat, cfg)
}

func completionMethods() Methods {
	all := Methods{row("secolda", "secolda", secolda.Load, func(ctx context.Context, cat *catalog.Catalog, s Settings) (*secolda.Model, error) {
		return secolda.Fit(ctx, cat, secolda.Config{Topics: s.Topics, Sweeps: s.Sweeps, Alpha: s.Alpha, Beta: s.Beta, Seed: s.Seed, Workers: s.Workers, Progress: s.Progress})
	}).taking(topicFlags...)}
	for _, method := range evolution.Methods() {
		all = append(all, row(string(method), "evolution", evolution.Load, func(ctx context.Context, cat *catalog.Catalog, s Settings) (*evolution.Model, error) {
			return fitCompensation(ctx, cat, s, method)
		}).taking(topicFlags...).taking("lambda", "mu", "eta", "threshold", "tolerance", "tune"))
	}
	for _, method := range completion.Methods() {
		all = append(all, row(string(method), "completion", completion.Load, func(ctx context.Context, cat *catalog.Catalog, s Settings) (*completion.Model, error) {
			return completion.Fit(ctx, cat, completion.Config{
				Method: method, Topics: s.Topics, Sweeps: s.Sweeps, Alpha: s.Alpha, Beta: s.Beta, Seed: s.Seed, Workers: s.Workers, Progress: s.Progress,
			})
		}).taking(topicFlags...))
	}
	return append(all, row("popularity", "popularity", popularity.Load, func(ctx context.Context, cat *catalog.Catalog, _ Settings) (*popularity.Model, error) {
		return popularity.Fit(ctx, cat, popularity.Config{})
	}))
}
