package methods

import "github.com/svcmine/svcmine/discovery"

// MatchSettings holds the flags of the matching methods.
type MatchSettings struct{}

func matchMethods() []Method { return nil }

func (MatchSettings) matching() (discovery.Matching, error) { return discovery.Matching{}, nil }
