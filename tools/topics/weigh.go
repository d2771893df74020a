package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// rows returns the addresses of four tokens' rows.
func (b batch) rows(first int) (docs, words []reg.Register) {
	for j := first; j < first+quartet; j++ {
		docs, words = append(docs, b.row(j, docField, false)), append(words, b.row(j, wordField, false))
	}
	return docs, words
}

func (b batch) prefetch(first int) {
	const line = 64
	build.Comment("Ask for the rows of the same four tokens of the next flight.")
	build.ADDQ(b.ahead, b.tokens)
	docs, words := b.rows(first)
	build.SUBQ(b.ahead, b.tokens)
	label, offset := fmt.Sprint("prefetch", first), param("rowBytes")
	build.DECQ(offset)
	build.Label(label)
	for _, row := range append(docs, words...) {
		build.PREFETCHT0(at(row, offset, 1))
	}
	build.SUBQ(operand.Imm(line), offset)
	build.CMPQ(offset, operand.I32(-line/2)) // A row may start within a line.
	build.JGE(operand.LabelRef(label))
}

// weigh returns the lane totals of four tokens.
func (b batch) weigh(first int) []reg.VecVirtual {
	b.prefetch(first)
	build.Comment("Keep running sums of the topics' weights down each lane.")
	docs, words := b.rows(first)
	totals := []reg.VecVirtual{zero(), zero(), zero(), zero()}
	scales, priors, beta, sums, topic := param("scale"), param("prior"), build.YMM(), build.GP64(), build.GP64()
	build.VBROADCASTSS(argument("beta"), beta)
	build.MOVQ(b.sums, sums)
	build.XORQ(topic, topic)

	label, scale, prior := fmt.Sprint("sum", first), build.YMM(), build.YMM()
	build.Label(label)
	build.VMOVUPS(at(scales, topic, 4), scale)
	build.VMOVUPS(at(priors, topic, 4), prior)
	for j, total := range totals {
		doc, word := b.floats(docs[j], topic), b.floats(words[j], topic)
		build.VFMADD213PS(prior, scale, doc)
		build.VADDPS(beta, word, word)
		build.VFMADD231PS(doc, word, total)
		build.VMOVUPS(total, operand.Mem{Base: sums, Disp: (first + j) * vector})
	}
	build.ADDQ(operand.I32(sumsRow), sums)
	build.ADDQ(operand.Imm(lanes), topic)
	build.CMPQ(topic, argument("stride"))
	build.JB(operand.LabelRef(label))
	return totals
}

// floats loads a vector of a row's counts.
func (b batch) floats(row, topic reg.Register) reg.VecVirtual {
	x := build.YMM()
	var counts operand.Op = at(row, topic, b.cell.bytes)
	if b.cell.bytes == 2 {
		build.VPMOVZXWD(counts, x)
		counts = x
	}
	build.VCVTDQ2PS(counts, x)
	return x
}
