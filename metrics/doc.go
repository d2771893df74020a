// Package metrics measures rankings, predicted ratings and clusterings.
//
// For a ranking, [Judge] compares one query's answer with what is relevant, the
// methods of [Ranking] score it, and [Mean] averages over queries: MAP is the
// mean of [Ranking.AveragePrecision], and MRR of [Ranking.ReciprocalRank].
// [Bootstrap] and [PairedBootstrap] say how sure a mean, or the difference
// between two methods, is.
//
// One rule holds for every ranking measure: a query with no relevant item is
// left out of the mean, and counted.
package metrics
