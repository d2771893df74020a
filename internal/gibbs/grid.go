package gibbs

import (
	"cmp"
	"slices"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/sparse"
)

// grid cuts the documents and the vocabulary into as many blocks each, and so
// the tokens into tiles. Tiles on one diagonal share no document and no word.
type grid struct {
	side   int
	starts []int   // Tile i is Tokens[starts[i]:starts[i+1]].
	rows   []int32 // Each word's number in the tokens; a block's words are neighbours.
}

// gridSide depends on the corpus alone, so that the workers do not affect the result.
// A document's counts are fetched once for each of its tiles, so short documents
// get a coarser grid.
func gridSide(tokens, docs int) int {
	const leastTile, longDoc = 8192, 128
	mostSide := 8
	if tokens/docs >= longDoc {
		mostSide = 16
	}
	side := 1
	for side < mostSide && tokens/(4*side*side) >= leastTile {
		side *= 2
	}
	return side
}

// newGrid returns the grid, and the tokens by tile and then by document.
func newGrid(counts *sparse.Matrix, total int) (grid, []kernel.Token) {
	g := grid{side: gridSide(total, counts.Rows())}
	wordBlocks := g.dealWords(counts)
	visit := func(do func(tile, d int, w int32, n int)) {
		passed := 0
		for d := range counts.Rows() {
			block := int(int64(passed) * int64(g.side) / int64(total))
			words, values := counts.Row(d)
			for i, w := range words {
				do(block*g.side+wordBlocks[w], d, w, int(values[i]))
				passed += int(values[i])
			}
		}
	}
	g.starts = make([]int, g.side*g.side+1)
	visit(func(tile, _ int, _ int32, n int) { g.starts[tile+1] += n })
	for tile := range g.side * g.side {
		g.starts[tile+1] += g.starts[tile]
	}
	tokens, next := make([]kernel.Token, total), slices.Clone(g.starts)
	visit(func(tile, d int, w int32, n int) {
		for range n {
			tokens[next[tile]] = kernel.Token{Doc: int32(d), Word: g.rows[w]}
			next[tile]++
		}
	})
	return g, tokens
}

// dealWords gives each word, commonest first, to the lightest block so far. It
// returns each word's block and fills g.rows.
func (g *grid) dealWords(counts *sparse.Matrix) []int {
	frequency, order := make([]int, counts.Cols()), make([]int, counts.Cols())
	counts.DoNonZero(func(_, w int, n float64) { frequency[w] += int(n) })
	for w := range order {
		order[w] = w
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(frequency[b]-frequency[a], a-b) })
	blocks, loads := make([]int, len(order)), make([]int, g.side)
	for _, w := range order {
		blocks[w] = slices.Index(loads, slices.Min(loads))
		loads[blocks[w]] += frequency[w]
	}
	slices.SortStableFunc(order, func(a, b int) int { return blocks[a] - blocks[b] })
	g.rows = make([]int32, len(order))
	for row, w := range order {
		g.rows[w] = int32(row)
	}
	return blocks
}

// tile returns the bounds of the i-th tile on a diagonal.
func (g *grid) tile(diagonal, i int) (lo, hi int) {
	tile := i*g.side + (i+diagonal)%g.side
	return g.starts[tile], g.starts[tile+1]
}

// interleave cuts each tile into strands and takes a token from each in turn,
// so that neighbouring tokens come from different documents.
func (g *grid) interleave(tokens []kernel.Token) {
	const strands = kernel.InFlight
	var plain []kernel.Token
	for i := range g.side * g.side {
		tile := tokens[g.starts[i]:g.starts[i+1]]
		plain = append(plain[:0], tile...)
		length := len(tile) / strands
		for n := range length * strands {
			tile[n] = plain[n%strands*length+n/strands]
		}
	}
}

// sortByWord orders the tokens of each tile by word, and then by document.
func (g *grid) sortByWord(tokens []kernel.Token) {
	for i := range g.side * g.side {
		slices.SortFunc(tokens[g.starts[i]:g.starts[i+1]], func(a, b kernel.Token) int {
			return cmp.Or(cmp.Compare(a.Word, b.Word), cmp.Compare(a.Doc, b.Doc), cmp.Compare(a.Topic, b.Topic))
		})
	}
}
