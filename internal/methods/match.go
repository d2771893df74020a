package methods

// MatchSettings holds the flags of the matching methods.
type MatchSettings struct{}

func matchMethods() []Method { return nil }
