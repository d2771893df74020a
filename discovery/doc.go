// Package discovery is the front door of svcmine: the best answers that a
// catalogue allows, with nothing to tune.
//
//	cat, err := catalog.Load("services.csv", "mashups.csv")
//	index, err := discovery.Build(ctx, cat, discovery.Config{})
//	hits, err := index.Search(ctx, "show concerts on a map", discovery.Options{Top: 5})
//
// [Index.Search] finds the services that fit a need, [Index.Complete] those that
// go with some already chosen, and [Index.Match] those that could replace one.
// [Cluster] sorts a catalogue into named groups.
//
// Search and completion have two stages. A fixed blend of cheap signals scores
// every service that has any evidence: its words and name, the compositions
// most like the request, what it was used with, and how much it is used. Boosted
// trees, learned from the catalogue's own compositions, then reorder the best few
// dozen. With no compositions only the words speak. Compositions held out from
// the rest decide how far a short history is relied on, and whether to keep the trees.
//
// For a product, [Index.Where] restricts an index to what a user may see,
// [Index.With] updates it while queries run, and [Plugins] bring in the
// caller's own tokenizer and embeddings.
package discovery
