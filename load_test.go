package svcmine_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/metrics"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/baseline/clustering"
	"github.com/svcmine/svcmine/baseline/collaborative"
	"github.com/svcmine/svcmine/baseline/completion"
	"github.com/svcmine/svcmine/baseline/keyword"
	"github.com/svcmine/svcmine/baseline/popularity"
	"github.com/svcmine/svcmine/baseline/shorttext"
	"github.com/svcmine/svcmine/baseline/specmatch"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/cluster"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/ehdpfm"
	"github.com/svcmine/svcmine/evolution"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/fm"
	"github.com/svcmine/svcmine/group"
	"github.com/svcmine/svcmine/hdp"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/lda"
	"github.com/svcmine/svcmine/matcher"
	"github.com/svcmine/svcmine/mds"
	"github.com/svcmine/svcmine/picf"
	"github.com/svcmine/svcmine/rank/bm25"
	"github.com/svcmine/svcmine/rank/boost"
	"github.com/svcmine/svcmine/rank/ranksvm"
	"github.com/svcmine/svcmine/secolda"
	"github.com/svcmine/svcmine/sparse"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/ontology"
	"github.com/svcmine/svcmine/text"
	"github.com/svcmine/svcmine/topic"
	"github.com/svcmine/svcmine/wms"
	"github.com/svcmine/svcmine/word2vec"
	"github.com/svcmine/svcmine/wsdlkernel"
)

type reader func(io.Reader) (io.WriterTo, error)

func readerOf[M io.WriterTo](read func(io.Reader) (M, error)) reader {
	return func(r io.Reader) (io.WriterTo, error) { return read(r) }
}

// readers has every kind of model that can be a file of its own.
var readers = map[string]reader{
	"baseline-clustering": readerOf(clustering.Read),
	"bm25":                readerOf(bm25.Read),
	"boost":               readerOf(boost.Read),
	"catalog":             readerOf(catalog.Read),
	"cluster":             readerOf(cluster.Read),
	"clustering":          readerOf(discovery.ReadClustering),
	"collaborative":       readerOf(collaborative.Read),
	"completion":          readerOf(completion.Read),
	"discovery":           readerOf(discovery.Read),
	"ehdpfm":              readerOf(ehdpfm.Read),
	"evolution":           readerOf(evolution.Read),
	"fm":                  readerOf(fm.Read),
	"group":               readerOf(group.Read),
	"hdp":                 readerOf(hdp.Read),
	"keyword":             readerOf(keyword.Read),
	"lda":                 readerOf(lda.Read),
	"matcher":             readerOf(matcher.Read),
	"mds":                 readerOf(mds.Read),
	"ontology":            readerOf(ontology.Read),
	"picf":                readerOf(picf.Read),
	"popularity":          readerOf(popularity.Read),
	"projection":          readerOf(mds.ReadProjection),
	"ranksvm":             readerOf(ranksvm.Read),
	"secolda":             readerOf(secolda.Read),
	"shorttext":           readerOf(shorttext.Read),
	"sparse":              readerOf(sparse.Read),
	"specmatch":           readerOf(specmatch.Read),
	"text":                readerOf(text.Read),
	"topic":               readerOf(topic.Read),
	"wms":                 readerOf(wms.Read),
	"word2vec":            readerOf(word2vec.Read),
	"wsdlkernel":          readerOf(wsdlkernel.Read),
}

// goldenBodies returns the public packages' golden files without their headers, by path.
func goldenBodies(tb testing.TB) map[string][]byte {
	tb.Helper()
	bodies := map[string][]byte{}
	require.NoError(tb, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(filepath.Dir(path), "testdata") || filepath.Ext(path) != ".model" || strings.HasPrefix(path, "internal") {
			return err
		}
		file, err := os.ReadFile(path)
		bodies[path] = file[min(len(file), modelfile.HeaderSize):]
		return err
	}))
	return bodies
}

// leadingString returns the string that is coded at the start of body, if any.
func leadingString(body []byte) string {
	length, n := binary.Varint(body)
	if n <= 0 || length < 0 || length > int64(len(body)-n) {
		return ""
	}
	return string(body[n:][:length])
}

// FuzzLoad alters the golden files behind a valid checksum. Whatever still loads
// must stand every question without a panic, and without much memory. The kernels'
// wrappers panic on a bad index, so none can reach assembly unseen.
func FuzzLoad(f *testing.F) {
	for _, body := range goldenBodies(f) {
		f.Add(body)
	}
	for _, body := range smallBodies(f) {
		f.Add(body)
	}
	f.Fuzz(loadAndAsk)
}

// smallBodies returns an index that is quicker to fuzz than the golden one, and
// the kinds that golden files hold only inside others.
func smallBodies(tb testing.TB) map[string][]byte {
	tb.Helper()
	city := &spec.Type{Fields: []spec.Field{{Name: "city", Concepts: []string{"town"}}}}
	cat, err := catalog.New([]catalog.Service{
		{ID: "sky", Name: "Sky", Description: "rain forecast", Spec: &spec.Service{Operations: []spec.Operation{{Name: "forecast", Input: city}}}},
		{ID: "map", Description: "city maps", Tags: []string{"places"}, Extra: map[string]string{"owner": "us"}},
		{ID: "sms", Description: "messages"},
	}, []catalog.Composition{
		{ID: "a", Description: "rain map", Services: []string{"sky", "map"}},
		{ID: "b", Description: "rain messages", Services: []string{"sky", "sms"}},
		{ID: "c", Description: "rain map", Services: []string{"sky", "map", "gone"}},
	})
	require.NoError(tb, err)
	concepts := ontology.New(map[string][]string{"town": {"place"}})
	index, err := discovery.Build(tb.Context(), cat, discovery.Config{Matching: discovery.Matching{Ontology: concepts}})
	require.NoError(tb, err)
	bodies := map[string][]byte{}
	for _, model := range []io.WriterTo{index, cat, cat.Usage(), concepts} {
		var file bytes.Buffer
		_, err := model.WriteTo(&file)
		require.NoError(tb, err)
		body := file.Bytes()[modelfile.HeaderSize:]
		bodies[leadingString(body)] = body
	}
	return bodies
}

func loadAndAsk(t *testing.T, body []byte) {
	read, ok := readers[leadingString(body)]
	if !ok {
		return
	}
	before := allocated()
	if model, err := read(bytes.NewReader(modelfile.Seal(body))); err == nil {
		newAsker(t.Context(), body).ask(model, true)
	} else if !errors.Is(err, fault.ErrFormat) && !errors.Is(err, fault.ErrVersion) {
		t.Errorf("neither ErrFormat nor ErrVersion: %v", err)
	}
	require.Less(t, allocated()-before, uint64(256<<20), "bytes allocated")
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func TestEveryKindHasAGoldenFile(t *testing.T) {
	var all []byte
	for path, body := range goldenBodies(t) {
		assert.Contains(t, readers, leadingString(body), "%s is not fuzzed", path)
		all = append(all, body...)
	}
	for kind := range readers {
		// A model inside another's file is held to its layout just as well.
		start := append(binary.AppendVarint(nil, int64(len(kind))), kind...)
		assert.True(t, bytes.Contains(all, binary.AppendVarint(start, 1)), "no golden file holds a %s", kind)
	}
}

func TestEveryKindRefusesANewerVersion(t *testing.T) {
	for kind, read := range readers {
		body := append(binary.AppendVarint(nil, int64(len(kind))), kind...)
		_, err := read(bytes.NewReader(modelfile.Seal(binary.AppendVarint(body, 1000))))
		require.ErrorIs(t, err, fault.ErrVersion, kind)
		require.ErrorContains(t, err, kind+" version 1000")
	}
}

// A fuzzer whose questions were all refused would find nothing.
func TestGoldenFilesAnswerTheFuzzer(t *testing.T) {
	for path, body := range goldenBodies(t) {
		model, err := readers[leadingString(body)](bytes.NewReader(modelfile.Seal(body)))
		require.NoError(t, err, path)
		answered := newAsker(t.Context(), body).ask(model, false)
		for _, method := range []string{"WriteTo", "Search", "Complete", "Match", "Rate", "Predict", "Infer", "Assign", "Embed", "Place", "Project", "Nearest", "Counts"} {
			if ok, asked := answered[method]; asked {
				assert.True(t, ok, "%s always fails on %s", method, path)
			}
		}
	}
}
