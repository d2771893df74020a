package discovery

// A request may describe an application, as past compositions do, or ask for one
// kind of service, as "flight status" does. History knows only the first sort,
// and would answer the second with whatever is famous, since applications about
// flights have maps too. Focus is a bonus for apt services that corrects this.
// The ranker learns without it, or it would learn to undo it.

const (
	mostFocus = 6
	aptText   = 0.5 // The share of the best text score from which a service is wholly apt.
	aptLift   = 0.6 // The same for its votes, beyond twice its usual share.
	doubt     = 0.4 // The neighbours' weight at which their votes are half believed.
)

// focusLimit returns the most that focus adds for this request. It grows with
// how fully one service's own text answers the request, which tells the two
// sorts apart: that density is about 0.4 for a description, and 1.8 for keywords.
func (e *evidence) focusLimit() float64 {
	const from, to = 0.6, 1.2
	if e.task != searching {
		return 0
	}
	density := ratio(e.request.Best, e.request.Mass)
	return mostFocus * min(max((density-from)/(to-from), 0), 1)
}

// focus returns a service's bonus, given its blend's features. It saturates, so
// that history still orders the services that are apt.
func (e *evidence) focus(f []float64, s int32) float64 {
	usual := ratio(e.history.Usage(s).Count, float32(e.history.Len()))
	sure := ratio(e.similar.Weight, e.similar.Weight+doubt) // A lone, far neighbour gives all its votes too.
	lift := sure*float64(e.similar.Votes.At(s)) - 2*usual
	return e.focused * min(max(f[textShare]/aptText, f[meaningShare]/aptText, f[nameMention], lift/aptLift), 1)
}
