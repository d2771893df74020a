package text

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/sparse"
)

// Config holds the settings of [Fit]. The zero value keeps every term.
type Config struct {
	// Analyzer turns each document into terms.
	Analyzer Analyzer
	// MinDocs drops terms found in fewer documents. Default 1.
	MinDocs int
	// MaxShare drops terms found in a larger share of the documents. Default 1.
	MaxShare float64
	// Workers is the number of goroutines. Default: every core.
	Workers int
}

// Fit learns the vocabulary of docs.
func Fit(ctx context.Context, docs []string, cfg Config) (*Model, error) {
	m, _, err := FitCounts(ctx, docs, cfg)
	return m, err
}

// FitCounts is [Fit] followed by [Model.Counts] on the same documents, in one pass.
func FitCounts(ctx context.Context, docs []string, cfg Config) (*Model, *sparse.Matrix, error) {
	if err := errors.Join(check.Setting("text: MinDocs", cfg.MinDocs), check.Setting("text: MaxShare", cfg.MaxShare)); err != nil {
		return nil, nil, err
	}
	const blockSize = 2048
	m := &Model{analyzer: store(cfg.Analyzer), documents: len(docs)}
	blocks := make([]block, (len(docs)+blockSize-1)/blockSize)
	err := parallel.Ranges(ctx, cfg.Workers, len(docs), blockSize, func(_, lo, hi int) error {
		blocks[lo/blockSize] = readBlock(docs[lo:hi], cfg.Analyzer)
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	m.choose(blocks, cfg.MinDocs, cmp.Or(cfg.MaxShare, 1)*float64(len(docs)))
	if m.Len() == 0 {
		return nil, nil, fault.Errorf(fault.ErrEmpty, "text: no usable word in %d documents", len(docs))
	}
	var b sparse.Builder
	for _, block := range blocks {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		block.count(m, &b)
	}
	counts, err := b.Matrix(m.Len())
	return m, counts, err
}

// block is some documents, with words and terms numbered for the block alone.
type block struct {
	tokens [][]int32 // Each document's words.
	words  []blockWord
	terms  map[string]*blockTerm
}

type blockWord struct {
	word, term string
	count      int
	stats      *blockTerm
}

type blockTerm struct{ docs, lastDoc int }

func readBlock(docs []string, analyzer Analyzer) block {
	b := block{tokens: make([][]int32, len(docs)), terms: map[string]*blockTerm{}}
	numbers, split := map[string]int32{}, analyzer.splitter()
	var tokens []int32
	for d, doc := range docs {
		split(doc, func(word, term string) {
			n, seen := numbers[word]
			if !seen {
				if b.terms[term] == nil {
					b.terms[term] = &blockTerm{lastDoc: -1}
				}
				n, numbers[word] = int32(len(b.words)), int32(len(b.words))
				b.words = append(b.words, blockWord{word: word, term: term, stats: b.terms[term]})
			}
			w := &b.words[n]
			if w.count++; w.stats.lastDoc != d {
				w.stats.docs, w.stats.lastDoc = w.stats.docs+1, d
			}
			tokens = append(tokens, n)
		})
		b.tokens[d], tokens = slices.Clone(tokens), tokens[:0]
	}
	return b
}

// choose keeps the terms whose document counts lie within the bounds.
func (m *Model) choose(blocks []block, minDocs int, maxDocs float64) {
	docs, uses := map[string]int{}, map[string]int{}
	commonest := map[string]string{}
	for _, b := range blocks {
		for term, stats := range b.terms {
			docs[term] += stats.docs
		}
		for _, w := range b.words {
			uses[w.word] += w.count
			best, ok := commonest[w.term]
			if !ok || cmp.Or(uses[best]-uses[w.word], len(w.word)-len(best), cmp.Compare(w.word, best)) < 0 {
				commonest[w.term] = w.word
			}
		}
	}
	for _, term := range slices.Sorted(maps.Keys(docs)) {
		if n := docs[term]; n >= minDocs && float64(n) <= maxDocs {
			m.terms, m.words = append(m.terms, term), append(m.words, commonest[term])
			m.frequency = append(m.frequency, int32(n))
		}
	}
	m.indexTerms()
}

func (b block) count(m *Model, rows *sparse.Builder) {
	columns := make([]int32, len(b.words))
	for n, w := range b.words {
		j, kept := m.columns[w.term]
		if columns[n] = int32(j); !kept {
			columns[n] = -1
		}
	}
	for _, tokens := range b.tokens {
		for i, n := range tokens {
			tokens[i] = columns[n]
		}
		slices.Sort(tokens) // Quicker on bare integers than inside the builder.
		for _, j := range tokens {
			if j >= 0 {
				rows.Add(int(j), 1)
			}
		}
		rows.EndRow()
	}
}
