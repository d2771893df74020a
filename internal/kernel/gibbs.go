package kernel

import (
	"math"
	"unsafe"
)

//go:generate go run -C ../../tools ./topics -pkg kernel -out ../internal/kernel/topics_amd64.s -stubs ../internal/kernel/topics_amd64.go

// InFlight is the number of tokens that [Gibbs.Sample] may work on at once.
const InFlight = 4 * Lanes

// Lanes is the number of 32-bit values in a vector.
const Lanes = 8

// Stride returns the width of a table row for so many topics: whole vectors.
func Stride(topics int) int { return (topics + Lanes - 1) / Lanes * Lanes }

// ScratchSize returns the length of a [Gibbs]'s Sums.
func ScratchSize(topics int) int { return InFlight * (Stride(topics) + 2) }

// Token is one occurrence of a word in a document, with its topic.
type Token struct{ Doc, Word, Topic int32 }

// Count is a cell of a table. The narrow one halves the traffic to memory, which
// is what limits the sampler.
type Count interface{ uint16 | int32 }

// Gibbs is what a collapsed Gibbs step of LDA reads and updates. Every row is
// [Stride] wide, and zero past the last topic.
type Gibbs[T Count] struct {
	Topics int
	Docs   []T       // For each document, a row of its tokens in each topic.
	Words  []T       // The same for each word.
	Totals []int32   // One row: all tokens in each topic.
	Scale  []float32 // One row: 1 / (Totals + words·β), as of the caller's last refresh.
	Prior  []float32 // One row: α · Scale.
	Beta   float32
	Sums   []float32 // Scratch space of [ScratchSize].
}

// Sample draws a new topic for each token in proportion to
// (Docs·Scale + Prior) · (Words + Beta), leaving the token itself out of Docs
// and Words. key selects the random numbers.
//
// Up to [InFlight] neighbouring tokens are out of the counts at once. That is the
// same as drawing them in turn if they share no document and no word.
//
// The assembly version needs no full running sum. It keeps one down each lane,
// picks a lane by the lanes' totals, and searches that lane alone.
func (g *Gibbs[T]) Sample(tokens []Token, key uint64) {
	stride := Stride(g.Topics)
	if g.Topics < 1 || len(g.Totals) < stride || len(g.Scale) < stride || len(g.Prior) < stride || len(g.Sums) < ScratchSize(g.Topics) {
		panic("kernel: a row of a Gibbs is too short")
	}
	done := 0
	if flights := len(tokens) / InFlight; useAVX2 && flights > 0 {
		if !gibbsAVX2[T]()(&tokens[0].Doc, flights, &g.Docs[0], &g.Words[0], &g.Totals[0], &g.Scale[0], &g.Prior[0], &g.Sums[0],
			len(g.Docs)/stride, len(g.Words)/stride, g.Topics, stride, stride*int(unsafe.Sizeof(T(0))), g.Beta, uint32(key), uint32(key>>32)) {
			panic("kernel: a token lies outside the tables")
		}
		done = flights * InFlight
	}
	g.sample(tokens, done, key)
}

// gibbsFunc is an assembly version of [Gibbs.Sample], for whole flights of tokens.
type gibbsFunc[T Count] = func(tokens *int32, flights int, docs, words *T, totals *int32, scale, prior, sums *float32,
	docRows, wordRows, topics, stride, rowBytes int, beta float32, counter, key uint32) bool

func gibbsAVX2[T Count]() gibbsFunc[T] {
	if narrow, ok := any(gibbs16AVX2).(gibbsFunc[T]); ok {
		return narrow
	}
	return any(gibbs32AVX2).(gibbsFunc[T])
}

// sample works on [Lanes] tokens at a time. Their searches go by halves in step,
// and never branch on a weight, so that the processor overlaps them.
func (g *Gibbs[T]) sample(tokens []Token, first int, key uint64) {
	for ; first < len(tokens); first += Lanes {
		batch := tokens[first:min(first+Lanes, len(tokens))]
		g.count(batch, -1)
		var places [Lanes]int
		var targets [Lanes]uint32
		for j, t := range batch {
			places[j] = j * g.Topics
			targets[j] = math.Float32bits(uniform(key, uint32(first+j)) * g.weigh(t, g.Sums[places[j]:][:g.Topics]))
		}
		for sums, span := g.Sums, g.Topics; span > 1; span -= span / 2 {
			half := span >> 1
			for j, target := range targets[:len(batch)] {
				// The bits of floats that are not negative are ordered as the floats are.
				beyond := int32(target-math.Float32bits(sums[places[j]+half-1])) >> 31
				places[j] += half &^ int(beyond)
			}
		}
		for j := range batch {
			batch[j].Topic = int32(places[j] - j*g.Topics)
		}
		g.count(batch, 1)
	}
}

func (g *Gibbs[T]) count(tokens []Token, change int32) {
	stride := Stride(g.Topics)
	for _, t := range tokens {
		g.Totals[:g.Topics][t.Topic] += change
		g.Docs[int(t.Doc)*stride+int(t.Topic)] += T(change)
		g.Words[int(t.Word)*stride+int(t.Topic)] += T(change)
	}
}

// weigh fills sums with the running sum of the topics' weights, and returns the last.
func (g *Gibbs[T]) weigh(t Token, sums []float32) (sum float32) {
	n, stride, beta := len(sums), Stride(len(sums)), g.Beta
	doc, word, scale, prior := g.Docs[int(t.Doc)*stride:][:n], g.Words[int(t.Word)*stride:][:n], g.Scale[:n], g.Prior[:n]
	for k := range sums {
		sum += (float32(doc[k])*scale[k] + prior[k]) * (float32(word[k]) + beta)
		sums[k] = sum
	}
	return sum
}

// uniform returns the i-th number in [0, 1) of the stream that key names. It
// hashes a counter, so a vector of them costs no more than one.
func uniform(key uint64, i uint32) float32 {
	x := uint32(key) + i
	x = (x ^ x>>16) * 0x7feb352d
	x ^= uint32(key >> 32)
	x = (x ^ x>>15) * 0x846ca68b
	return float32((x^x>>16)>>9) / (1 << 23)
}
