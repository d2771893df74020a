package text_test

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/text"
)

var wordCases = map[string]string{
	"getHTTPResponse2":                             "get http response gethttpresponse gethttpresponse2",
	"XMLParser":                                    "xml parser xmlparser",
	"crm_v1_listOrderItems":                        "crm v1 list order items listorderitems",
	"send-sms.bulk":                                "send sms bulk",
	"APIs, URLsFor":                                "apis urls for urlsfor",
	"OAuth2 S3 eBay 500px":                         "auth oauth oauth2 s3 bay ebay 500 px 500px",
	"Прогноз погоды":                               "прогноз погоды",
	"SMS发送接口":                                      "sms 发 发送 送 送接 接 接口 口",
	"날씨 조회 비":                                      "날씨 조회 비",
	"データ":                                          "デー ータ",
	"Re\u0301sume\u0301 ＡＰＩ":                       "résumé api",
	"मौसम सेवा":                                    "मौसम सेवा",
	"Straße \xff ok":                               "strasse ok",
	"<P>Caf&eacute;<br/>&amp; <a href='x'>tea</a>": "café tea",
	"List<Order> a<b and c>d R&D; ?a&copy=1":       "list order a b and c d r d a copy 1",
	"\x1b[1;31mred\x1b[0m 3d":                      "red 3d",
	" -- ":                                         "",
}

func TestWords(t *testing.T) {
	for s, want := range wordCases {
		assert.Equal(t, want, strings.Join(text.Words(s), " "), s)
	}
}

func FuzzWords(f *testing.F) {
	for s := range wordCases {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		for _, word := range append(text.Words(s), text.Analyzer{}.Terms(s)...) {
			require.True(t, word != "" && utf8.ValidString(word), "%q", word)
		}
	})
}

func TestAnalyzer(t *testing.T) {
	const s = "The Résumés of running APIs"
	for want, analyzer := range map[string]text.Analyzer{
		"resum run api":            {},
		"the resum of run api":     {KeepStopWords: true},
		"résumés running apis":     {NoStem: true},
		"resum api":                {StopWords: []string{"runs"}},
		"The Résumés running APIs": {Tokenizer: strings.Fields, NoStem: true},
	} {
		assert.Equal(t, want, strings.Join(analyzer.Terms(s), " "))
	}
	assert.Equal(t, "погодный", text.Stem("погодный"))
	assert.True(t, text.IsStopWord("the"))
}

func TestTFIDFWorkedExample(t *testing.T) {
	m, err := text.Fit(t.Context(), []string{"rain forecast", "rain card"}, text.Config{})
	require.NoError(t, err)
	counts, err := m.Counts([]string{"rain rain card", "zzqx wwvk", ""})
	require.NoError(t, err)
	got, err := m.TFIDF(counts)
	require.NoError(t, err)
	card := 1 + math.Log(1.5)
	length := math.Hypot(card, 2)
	want := mat.NewDense(3, 3, []float64{card / length, 0, 2 / length, 0, 0, 0, 0, 0, 0})
	require.True(t, mat.EqualApprox(want, got, 1e-12))

	_, err = m.TFIDF(mat.NewDense(1, 2, nil))
	require.ErrorIs(t, err, fault.ErrShape)
}

func TestCountsAcrossBlocksMatchBruteForce(t *testing.T) {
	rng, docs := random.New(1), make([]string, 5000)
	holders := map[string]int{}
	for d := range docs {
		seen := map[string]bool{}
		for range rng.IntN(6) {
			word := fmt.Sprint(rng.IntN(1 + rng.IntN(900)))
			docs[d], seen[word] = docs[d]+" "+word, true
		}
		for word := range seen {
			holders[word]++
		}
	}
	m, counts, err := text.FitCounts(t.Context(), docs, text.Config{MinDocs: 3, MaxShare: 0.01})
	require.NoError(t, err)
	for word, n := range holders {
		j, kept := m.Index(word)
		require.Equal(t, n >= 3 && n <= 50, kept, word)
		require.True(t, !kept || m.Documents(j) == n, word)
	}
	again, err := m.Counts(docs)
	require.NoError(t, err)
	require.Equal(t, again, counts)
}

func TestLoadedModelAsksForItsTokenizer(t *testing.T) {
	commas := func(s string) []string { return strings.Split(s, ",") }
	m, want, err := text.FitCounts(t.Context(), []string{"new york,rome"}, text.Config{Analyzer: text.Analyzer{Tokenizer: commas}})
	require.NoError(t, err)
	var file bytes.Buffer
	_, err = m.WriteTo(&file)
	require.NoError(t, err)
	m, err = text.Read(&file)
	require.NoError(t, err)

	_, err = m.Counts([]string{"rome"})
	require.ErrorIs(t, err, fault.ErrConfig)
	got, err := m.WithTokenizer(commas).Counts([]string{"rome,new york"})
	require.NoError(t, err)
	require.Equal(t, want, got)
}

var suite = contract.Suite[[]string, *text.Model, []string]{
	Name: "text",
	Data: func() []string { return []string{"the rain forecasts", "", "card payments for the api"} },
	Fit: func(ctx context.Context, docs []string, workers int) (*text.Model, error) {
		analyzer := text.Analyzer{KeepStopWords: true, StopWords: []string{"api"}}
		return text.Fit(ctx, docs, text.Config{Analyzer: analyzer, Workers: workers})
	},
	Read: text.Read,
	Load: text.Load,
	Answer: func(_ context.Context, m *text.Model) ([]string, error) {
		const query = "the payment forecast APIs"
		counts, err := m.Counts([]string{query})
		if err != nil {
			return nil, err
		}
		answer := m.Analyzer().Terms(query)
		counts.DoNonZero(func(_, j int, v float64) { answer = append(answer, fmt.Sprintf("%s %.4f", m.Word(j), v*m.IDF(j))) })
		return answer, nil
	},
	Bad: []contract.Bad[[]string]{{Name: "no documents", Kind: fault.ErrEmpty}, {Name: "no words", Data: []string{"?", "api"}, Kind: fault.ErrEmpty}},
}

func TestContract(t *testing.T) { suite.Run(t) }
