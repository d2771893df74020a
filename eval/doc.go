// Package eval measures methods on the caller's own data.
//
// For search and completion, cut a catalogue's compositions into a [Split], fit
// any method on its training part, and pass the method to [Search] or
// [Complete]. [Result.Summary] gives means with bootstrap intervals, and
// [Result.Gain] says whether one method beats another. A method needs only the
// one function of [Searcher] or [Completer], so callers can measure their own.
//
// [Match] and [Clusters] measure matching and clustering. [Ratings], [Partners]
// and [OverSeeds] are the protocols of two of the papers.
package eval
