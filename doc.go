// Package svcmine is the map of a library that finds, recommends, groups and
// matches web services. It has no code of its own.
//
// Most programs need two of its packages: catalog reads the files, and discovery
// answers questions about them.
//
// The packages form four layers. Each imports only from its own layer and from
// those listed before it.
//
// # Data
//
//   - catalog: services and compositions, from CSV, TSV, JSON and JSON Lines.
//   - spec: one tree for WSDL, OpenAPI and MCP, which spec/loader reads from files.
//   - text: words, vocabularies and TF-IDF; text/wordnet: word similarity.
//   - sparse: a compressed-row gonum matrix.
//   - fault: the kinds of error that every package returns.
//   - sample: a small, model-written catalogue to try things on.
//
// # Models
//
// These know matrices and tokens, not services.
//
//   - lda and hdp: topic samplers, which both give a model of package topic.
//   - word2vec: word vectors.
//   - fm: factorization machines.
//   - mds: classical scaling, PCA and truncated SVD.
//   - cluster: k-means, k-medoids, CLARA and consensus.
//   - rank: hits, filters and top-k, with rank/bm25, rank/ranksvm and rank/boost.
//   - metrics: measures of rankings, ratings and clusterings.
//
// # Methods
//
//   - secolda and evolution: co-occurrence topics, and how they arose.
//   - ehdpfm: word-expanded HDP with a factorization machine.
//   - wms and picf: two papers' ways to cluster; group: the named groups that result.
//   - wsdlkernel: the n-spectrum kernel; matcher: the default for matching specs.
//   - The packages under baseline: what the papers compare with.
//
// # Product
//
//   - discovery: search, completion, matching and clustering, with nothing to tune.
//   - eval: splits and protocols, for these methods and for your own.
//   - report: a catalogue as one HTML page, drawn by report/chart.
//
// # One convention
//
// Fit(ctx, data, Config) returns a finished model, which never changes and is
// safe for concurrent use. The zero Config works. The same seed, version and CPU
// family give the same bits, whatever Workers is. Every model has Save and
// WriteTo, and its package has Load and Read. The library never prints or opens a
// network connection. Bad input is an error; only an accessor given an index out
// of range panics, as a slice does.
package svcmine
