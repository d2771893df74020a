package main

import (
	"cmp"
	"encoding/binary"
	"io"
	"math"
	"os"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/cluster"
	"github.com/svcmine/svcmine/internal/methods"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/mds"
	"github.com/svcmine/svcmine/metrics"
	"github.com/svcmine/svcmine/sparse"
	"github.com/svcmine/svcmine/text"
	"github.com/svcmine/svcmine/text/wordnet"
)

// The sizes of the work; peers/cluster.py has the same.
const (
	scaledPoints, scaledDims           = 6533, 50
	singularDims                       = 200
	blobPoints, blobDims, blobs, tries = 20_000, 100, 50, 5
)

// clusterRows times scaling and clustering.
func clusterRows() []row {
	script := func(name, task string, args ...string) peer {
		return peer{name, func(t *trial) error {
			return t.python(python, "cluster.py", append([]string{task, t.file("input")}, args...)...)
		}}
	}
	return []row{
		{name: "mds/scaling", quality: "sum of eigenvalues", prepare: writeDistances, ours: timeScaling, peers: []peer{script("SciPy eigsh", "scaling")}},
		{name: "mds/svd", quality: "energy kept", prepare: writeWeights, ours: timeSVD, peers: []peer{script("scikit-learn", "svd"), script("SciPy svds", "svds")}},
		{name: "cluster/kmeans", quality: "cost a point", prepare: writeBlobs, ours: timeKMeans, peers: []peer{
			script("scikit-learn", "kmeans", "float64"), script("scikit-learn, float32", "kmeans", "float32"),
		}},
		{name: "cluster/silhouette", quality: "silhouette", prepare: writeBlobs, ours: timeSilhouette, peers: []peer{script("scikit-learn", "silhouette")}},
		similarityRow("path", wordnet.Path), similarityRow("wup", wordnet.WuPalmer),
		pipelineRow("default", 20), pipelineRow("wms", 20), pipelineRow("picf", 8),
	}
}

// writeInput saves numbers as NumPy's fromfile reads them.
func writeInput(t *trial, values []float64) error {
	data, err := binary.Append(nil, binary.LittleEndian, values)
	return cmp.Or(err, os.WriteFile(t.file("input"), data, 0o600))
}

func readInput(t *trial, cols int) (*mat.Dense, error) {
	file, err := os.Open(t.file("input"))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	// A row at a time, so that the peak memory holds no second copy.
	m, row := mat.NewDense(int(info.Size())/8/cols, cols, nil), make([]byte, 8*cols)
	for i := 0; i < m.RawMatrix().Rows && err == nil; i++ {
		_, err = io.ReadFull(file, row)
		for j := range cols {
			m.Set(i, j, math.Float64frombits(binary.LittleEndian.Uint64(row[8*j:])))
		}
	}
	return m, err
}

// serviceWeights returns the TF-IDF matrix of the twenty largest categories.
func serviceWeights(t *trial) (*sparse.Matrix, error) {
	cat, err := catalog.Load(t.data("programmableweb", "top20.jsonl"), "")
	if err != nil {
		return nil, err
	}
	var docs []string
	for _, s := range cat.Services() {
		docs = append(docs, s.Text())
	}
	terms, counts, err := text.FitCounts(t.ctx, docs, text.Config{MinDocs: 2})
	if err != nil {
		return nil, err
	}
	return terms.TFIDF(counts)
}

// writeDistances saves the Euclidean distances among services' TF-IDF vectors.
func writeDistances(t *trial) error {
	weights, err := serviceWeights(t)
	if err != nil {
		return err
	}
	postings, distances := weights.Transpose(), make([]float64, 0, scaledPoints*scaledPoints)
	for i := range scaledPoints {
		cosines := make([]float64, weights.Rows())
		weights.DoRowNonZero(i, func(_, term int, a float64) {
			postings.DoRowNonZero(term, func(_, j int, b float64) { cosines[j] += a * b })
		})
		cosines[i] = 1
		for _, cosine := range cosines[:scaledPoints] {
			distances = append(distances, math.Sqrt(max(2-2*cosine, 0)))
		}
	}
	return writeInput(t, distances)
}

func timeScaling(t *trial) error {
	distances, err := readInput(t, scaledPoints)
	if err != nil {
		return err
	}
	return t.time(func() error {
		model, err := mds.Fit(t.ctx, distances, mds.Config{Dimensions: scaledDims, Workers: t.threads})
		if err == nil {
			t.Quality = floats.Sum(model.Eigenvalues())
		}
		return err
	})
}

// writeWeights saves a row, a column and a value for each entry.
func writeWeights(t *trial) error {
	weights, err := serviceWeights(t)
	if err != nil {
		return err
	}
	var entries []float64
	weights.DoNonZero(func(i, j int, v float64) { entries = append(entries, float64(i), float64(j), v) })
	return writeInput(t, entries)
}

func timeSVD(t *trial) error {
	weights, err := serviceWeights(t)
	if err != nil {
		return err
	}
	return t.time(func() error {
		svd, err := mds.SVD(t.ctx, weights, mds.ProjectionConfig{Dimensions: singularDims, Tolerance: 0.07, Workers: t.threads})
		if err != nil {
			return err
		}
		projected, err := svd.Project(t.ctx, weights)
		if err == nil {
			t.Quality = floats.Dot(projected.RawMatrix().Data, projected.RawMatrix().Data)
		}
		return err
	})
}

// writeBlobs saves Gaussian clusters that overlap. Point i is of cluster i mod blobs.
func writeBlobs(t *trial) error {
	rng, centres, values := random.New(1), make([]float64, blobs*blobDims), make([]float64, blobPoints*blobDims)
	for i := range centres {
		centres[i] = rng.NormFloat64() / 2
	}
	for i := range values {
		values[i] = centres[i%len(centres)] + rng.NormFloat64()
	}
	return writeInput(t, values)
}

func timeKMeans(t *trial) error {
	data, err := readInput(t, blobDims)
	if err != nil {
		return err
	}
	return t.time(func() error {
		model, err := cluster.Fit(t.ctx, data, blobs, cluster.Config{Restarts: tries, Workers: t.threads})
		if err == nil {
			t.Quality = model.Cost() / blobPoints
		}
		return err
	})
}

func timeSilhouette(t *trial) error {
	data, err := readInput(t, blobDims)
	if err != nil {
		return err
	}
	labels := make([]int, blobPoints)
	for i := range labels {
		labels[i] = i % blobs
	}
	return t.time(func() (err error) {
		t.Quality, _, err = metrics.Silhouette(t.ctx, data, labels, metrics.SilhouetteConfig{Workers: t.threads})
		return err
	})
}

// similarityRow times 2,000 pairs of words, none seen before, once WordNet is loaded.
func similarityRow(name string, measure func(a, b string) float64) row {
	pairs := func(t *trial) string { return t.data("lexical", "nltk-path-all.tsv") }
	return row{
		name: "wordnet/" + name, quality: "sum of similarities", serial: true,
		peers: []peer{{"NLTK", func(t *trial) error { return t.python(python, "cluster.py", "wordnet", pairs(t), name, t.dir) }}},
		ours: func(t *trial) error {
			data, err := os.ReadFile(pairs(t))
			if err != nil {
				return err
			}
			fields := strings.Fields(string(data))
			measure("warm", "up")
			return t.time(func() error {
				for i := 0; i < len(fields); i += 3 {
					t.Quality += measure(fields[i], fields[i+1])
				}
				return nil
			})
		},
	}
}

// pipelineRow times a whole method on the k largest categories, or on copies of them.
func pipelineRow(name string, k int) row {
	return row{name: "cluster/" + name, ours: func(t *trial) error {
		method, err := methods.Clusterers().Find(name)
		if err != nil {
			return err
		}
		cat, err := catalog.Load(t.data("programmableweb", "top"+strconv.Itoa(k)+".jsonl"), "")
		if err != nil {
			return err
		}
		var services []catalog.Service
		for n := range t.scale {
			for _, s := range cat.Services() {
				s.ID += "/" + strconv.Itoa(n)
				services = append(services, s)
			}
		}
		if cat, err = catalog.New(services, nil); err != nil {
			return err
		}
		return t.time(func() error {
			_, err := method.Fit(t.ctx, cat, methods.ClusterSettings{K: k, RunSettings: methods.RunSettings{Workers: t.threads}})
			return err
		})
	}}
}
