package kernel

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

// Gibbs is what a collapsed Gibbs step of LDA reads and updates. Every row is
// [Stride] wide, and zero past the last topic.
type Gibbs struct {
	Topics int
	Docs   []int32   // For each document, a row of its tokens in each topic.
	Words  []int32   // The same for each word.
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
// The assembly version has up to [InFlight] neighbouring tokens out of the counts
// at once. That is the same as drawing them in turn if they share no document
// and no word.
func (g *Gibbs) Sample(tokens []Token, key uint64) {
	stride := Stride(g.Topics)
	if g.Topics < 1 || len(g.Totals) < stride || len(g.Scale) < stride || len(g.Prior) < stride || len(g.Sums) < ScratchSize(g.Topics) {
		panic("kernel: a row of a Gibbs is too short")
	}
	done := 0
	if flights := len(tokens) / InFlight; useAVX2 && flights > 0 {
		if !gibbsAVX2(&tokens[0].Doc, flights, &g.Docs[0], &g.Words[0], &g.Totals[0], &g.Scale[0], &g.Prior[0], &g.Sums[0],
			len(g.Docs)/stride, len(g.Words)/stride, g.Topics, 4*stride, g.Beta, uint32(key), uint32(key>>32)) {
			panic("kernel: a token lies outside the tables")
		}
		done = flights * InFlight
	}
	g.sample(tokens, done, key)
}

func (g *Gibbs) sample(tokens []Token, first int, key uint64) {
	stride := Stride(g.Topics)
	for i := first; i < len(tokens); i++ {
		t := &tokens[i]
		doc, word := g.Docs[int(t.Doc)*stride:][:stride], g.Words[int(t.Word)*stride:][:stride]
		doc[t.Topic]--
		word[t.Topic]--
		g.Totals[t.Topic]--
		t.Topic = int32(g.draw(doc, word, uniform(key, uint32(i))))
		doc[t.Topic]++
		word[t.Topic]++
		g.Totals[t.Topic]++
	}
}

// draw keeps a running sum down each lane, picks a lane by the lanes' totals,
// and then searches that lane alone. The sums are independent of each other, and
// the searches count rather than branch, which suits scalar processors too.
func (g *Gibbs) draw(doc, word []int32, u float32) int {
	word, scale, prior, beta := word[:len(doc)], g.Scale[:len(doc)], g.Prior[:len(doc)], g.Beta
	above := g.Sums[:len(doc)+Lanes] // Its first vector stays zero.
	sums := above[Lanes:][:len(doc)]
	clear(above[:Lanes])
	for k, n := range doc {
		sums[k] = above[k] + (float32(n)*scale[k]+prior[k])*(float32(word[k])+beta)
	}
	var before [Lanes + 1]float32
	for lane, total := range sums[len(sums)-Lanes:][:Lanes] {
		before[lane+1] = before[lane] + total
	}
	u *= before[Lanes]
	lane := 0
	for _, sum := range before[1:Lanes] {
		lane += count(sum <= u)
	}
	u -= before[lane]
	topic := lane
	for k := lane; k < len(sums)-Lanes; k += Lanes {
		topic += Lanes * count(sums[k] <= u)
	}
	return min(topic, g.Topics-1) // Rounding can carry u into the padding.
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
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
