package wordnet

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/dataset"
)

func TestLemma(t *testing.T) {
	for word, want := range map[string]string{
		"Maps": "map noun", "geese": "goose noun", "sent": "send verb", "retrieves": "retrieve verb", "quickly": "quickly adverb",
		"larger": "large adjective", "oauth": "oauth noun", "sms": "sms noun", "news": "news noun", "credit cards": "credit card noun", "": " noun",
	} {
		lemma, part := Lemma(word)
		assert.Equal(t, want, lemma+" "+part.String())
	}
	assert.Equal(t, []string{"ax", "axis"}, Lemmas("axes", Noun))
	assert.Empty(t, Lemmas("axes", Part(9)))
}

// Dog and cat are four links apart, and meet at carnivore, which is 12 deep.
func TestWorkedSimilarities(t *testing.T) {
	dog, cat := Lookup("dogs", Noun), Lookup("cat", Noun)
	assert.Equal(t, 0.2, dog.Path(cat))
	assert.InDelta(t, 0.857142857, dog.WuPalmer(cat), 1e-9)
	for _, measure := range []func(a, b string) float64{Path, WuPalmer} {
		assert.Equal(t, 1.0, measure("car", "automobile"))
		assert.Equal(t, 1.0, measure("JSON", "json"))
		assert.Zero(t, measure("json", "oauth"))
		assert.Zero(t, measure("dog", "oauth"))
	}
}

func TestSenseWithTwoParents(t *testing.T) {
	// A chain from root 0 down to 5; x, 6, hangs from both 2 and 5, and has a child.
	small := newTable("\n0\n1\n2\n3\n4\n2 5\n6\n=\n" + "s0 n0\ns1 n1\ns2 n2\ns3 n3\ns4 n4\ns5 n5\ns6 n6\ns7 n7\n" + "t0 n0\nt1 n1\nt2 n2\nt3 n3\nt4 n4\nt5 n5\nt6 n6\nt7 n7\n")
	for _, measure := range []func(Word, Word) float64{Word.Path, Word.WuPalmer} {
		for i := range 8 {
			for j := range 8 {
				a, b := small.lookup("s"+strconv.Itoa(i), nil), small.lookup("t"+strconv.Itoa(j), nil)
				value := measure(a, b)
				require.Equal(t, value, measure(b, a))
				require.Equal(t, i == j, value == 1)
				require.True(t, value > 0 && value <= 1)
			}
		}
	}
}

func TestEqualsNLTK(t *testing.T) {
	for _, c := range []struct {
		file    string
		measure func(Word, Word) float64
		parts   []Part
	}{
		{"nltk-path-all.tsv", Word.Path, nil},
		{"nltk-path-noun.tsv", Word.Path, []Part{Noun}},
		{"nltk-wup-all.tsv", Word.WuPalmer, nil},
		{"nltk-wup-noun.tsv", Word.WuPalmer, []Part{Noun}},
	} {
		data, err := os.ReadFile(dataset.Path(t, "lexical", c.file))
		require.NoError(t, err)
		for line := range strings.Lines(string(data)) {
			fields := strings.Fields(line)
			want, err := strconv.ParseFloat(fields[2], 64)
			require.NoError(t, err)
			assert.InDelta(t, want, c.measure(Lookup(fields[0], c.parts...), Lookup(fields[1], c.parts...)), 1e-12, line)
		}
	}
}
