package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	tokenBytes = 12 // Document, word, topic.
	batchBytes = lanes * tokenBytes
	sumsRow    = lanes * vector // One vector of running sums for each token of a batch.
	rowsBytes  = lanes * 16     // The addresses of a batch's document and word rows.
)

// batch is the state of the Gibbs kernel, which draws eight tokens at a time.
type batch struct {
	tokens  reg.Register // The current batch.
	rows    reg.Register // Where its rows' addresses are.
	next    operand.Mem  // Where the next batch's are.
	counter operand.Mem  // Each token's counter in the random stream.
	lane    operand.Mem  // Each token's chosen lane.
	rest    operand.Mem  // What is left of each token's draw within that lane.
}

func gibbs() {
	build.TEXT("gibbsAVX2", build.NOSPLIT, "func(tokens *int32, batches int, docs, words, totals *int32, scale, prior, sums *float32, "+
		"docRows, wordRows, topics, rowBytes int, beta float32, counter, key uint32) bool")
	build.Pragma("noescape")
	b := batch{param("tokens"), build.GP64(), build.AllocLocal(8), build.AllocLocal(vector), build.AllocLocal(vector), build.AllocLocal(vector)}
	addresses := build.AllocLocal(2 * rowsBytes)
	build.LEAQ(addresses.Offset(rowsBytes), b.rows)
	build.MOVQ(b.rows, b.next)
	build.LEAQ(addresses, b.rows)
	b.startCounter()

	// Each batch leaves the counts one turn early. Otherwise the vector loads
	// would have to wait for those scalar stores.
	b.remove(0, b.rows)
	build.Label("batch")
	build.DECQ(argument("batches"))
	build.JZ(operand.LabelRef("weigh"))
	next := build.GP64()
	build.MOVQ(b.next, next)
	b.remove(batchBytes, next)
	build.Label("weigh")
	b.chooseLanes(append(b.weigh(0), b.weigh(lanes/2)...))
	b.add(b.searchLanes())

	next = build.GP64()
	build.MOVQ(b.next, next)
	build.MOVQ(b.rows, b.next)
	build.MOVQ(next, b.rows)
	build.ADDQ(operand.Imm(batchBytes), b.tokens)
	build.CMPQ(argument("batches"), operand.Imm(0))
	build.JNE(operand.LabelRef("batch"))
	leave(1)
	build.Label("outside")
	leave(0)
}

func leave(ok uint8) {
	result := build.GP8()
	build.MOVB(operand.U8(ok), result)
	build.Store(result, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}

func (b batch) token(j, field int) operand.Mem {
	return operand.Mem{Base: b.tokens, Disp: j*tokenBytes + 4*field}
}

// row addresses the address of token j's row in the documents (0) or words (1).
func row(rows reg.Register, j, table int) operand.Mem {
	return operand.Mem{Base: rows, Disp: 16*j + 8*table}
}

func (b batch) remove(ahead int, rows reg.Register) {
	build.Comment("Check a batch's indices, and take its tokens out of the counts.")
	totals := param("totals")
	index := func(j, field int, limit string) reg.Register {
		i := build.GP64()
		build.MOVL(b.token(j, field).Offset(ahead), i.As32())
		build.CMPQ(i, argument(limit))
		build.JAE(operand.LabelRef("outside"))
		return i
	}
	for j := range lanes {
		topic := index(j, 2, "topics")
		build.DECL(at(totals, topic, 4))
		for table, name := range []string{"doc", "word"} {
			address := index(j, table, name+"Rows")
			build.IMULQ(argument("rowBytes"), address)
			build.ADDQ(argument(name+"s"), address)
			build.MOVQ(address, row(rows, j, table))
			build.DECL(at(address, topic, 4))
		}
	}
}

// weigh returns the lane totals of four tokens, which is all that the registers hold.
func (b batch) weigh(first int) []reg.VecVirtual {
	build.Comment("Keep running sums of the topics' weights down each lane.")
	var totals []reg.VecVirtual
	var docs, words []reg.Register
	for j := first; j < first+lanes/2; j++ {
		doc, word := build.GP64(), build.GP64()
		build.MOVQ(row(b.rows, j, 0), doc)
		build.MOVQ(row(b.rows, j, 1), word)
		totals, docs, words = append(totals, zero()), append(docs, doc), append(words, word)
	}
	scales, priors, sums, beta := param("scale"), param("prior"), param("sums"), build.YMM()
	build.VBROADCASTSS(argument("beta"), beta)
	eachVector(fmt.Sprint("sum", first), argument("rowBytes"), func(offset reg.Register) {
		scale, prior := build.YMM(), build.YMM()
		build.VMOVUPS(at(scales, offset, 1), scale)
		build.VMOVUPS(at(priors, offset, 1), prior)
		for j, total := range totals {
			doc, word := build.YMM(), build.YMM()
			build.VCVTDQ2PS(at(docs[j], offset, 1), doc)
			build.VCVTDQ2PS(at(words[j], offset, 1), word)
			build.VFMADD213PS(prior, scale, doc)
			build.VADDPS(beta, word, word)
			build.VFMADD231PS(doc, word, total)
			build.VMOVUPS(total, at(sums, offset, lanes).Offset((first+j)*vector))
		}
	})
	return totals
}

func (b batch) chooseLanes(totals []reg.VecVirtual) {
	build.Comment("With a token in each lane, choose all eight tokens' lanes at once.")
	upTo := transpose(totals)
	for i := 1; i < lanes; i++ {
		build.VADDPS(upTo[i-1], upTo[i], upTo[i])
	}
	u, lane, before := b.uniform(), zero(), zero()
	build.VMULPS(upTo[lanes-1], u, u)
	for _, sum := range upTo[:lanes-1] {
		const lessOrEqual = 2
		passed := build.YMM()
		build.VCMPPS(operand.Imm(lessOrEqual), u, sum, passed)
		build.VPSUBD(passed, lane, lane)
		build.VANDPS(passed, sum, sum)
		build.VMAXPS(sum, before, before)
	}
	build.VSUBPS(before, u, u)
	build.VMOVUPS(u, b.rest)
	build.VMOVDQU(lane, b.lane)
}

// transpose transposes an 8 by 8 matrix, by 1, 2 and then 4 elements.
func transpose(rows []reg.VecVirtual) []reg.VecVirtual {
	stage := func(gap int, low, high func(y, x, out operand.Op)) {
		for i := range lanes {
			if i&gap == 0 {
				x, y := rows[i], rows[i+gap]
				rows[i], rows[i+gap] = build.YMM(), build.YMM()
				low(y, x, rows[i])
				high(y, x, rows[i+gap])
			}
		}
	}
	stage(1, func(y, x, out operand.Op) { build.VUNPCKLPS(y, x, out) }, func(y, x, out operand.Op) { build.VUNPCKHPS(y, x, out) })
	stage(2, func(y, x, out operand.Op) { build.VUNPCKLPD(y, x, out) }, func(y, x, out operand.Op) { build.VUNPCKHPD(y, x, out) })
	stage(4, func(y, x, out operand.Op) { build.VPERM2F128(operand.Imm(0x20), y, x, out) },
		func(y, x, out operand.Op) { build.VPERM2F128(operand.Imm(0x31), y, x, out) })
	return []reg.VecVirtual{rows[0], rows[2], rows[1], rows[3], rows[4], rows[6], rows[5], rows[7]}
}

// constant returns a vector in memory whose i-th lane is value(i).
func constant(name string, value func(i int) uint32) operand.Mem {
	data := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i := range lanes {
		build.DATA(4*i, operand.U32(value(i)))
	}
	return data
}

func repeated(name string, value uint32) operand.Mem {
	return constant(name, func(int) uint32 { return value })
}

func (b batch) startCounter() {
	x := build.YMM()
	build.VBROADCASTSS(argument("counter"), x)
	build.VPADDD(constant("laneNumbers", func(i int) uint32 { return uint32(i) }), x, x)
	build.VMOVDQU(x, b.counter)
}

// uniform hashes the counters into numbers in [0, 1), and advances them.
func (b batch) uniform() reg.VecVirtual {
	x, t := build.YMM(), build.YMM()
	fold := func(bits uint64) {
		build.VPSRLD(operand.Imm(bits), x, t)
		build.VPXOR(t, x, x)
	}
	build.VMOVDQU(b.counter, x)
	build.VPADDD(repeated("batchSize", lanes), x, t)
	build.VMOVDQU(t, b.counter)
	fold(16)
	build.VPMULLD(repeated("firstFactor", 0x7feb352d), x, x)
	build.VBROADCASTSS(argument("key"), t)
	build.VPXOR(t, x, x)
	fold(15)
	build.VPMULLD(repeated("secondFactor", 0x846ca68b), x, x)
	fold(16)
	build.VPSRLD(operand.Imm(9), x, x)
	build.VCVTDQ2PS(x, x)
	build.VMULPS(repeated("twoToMinus23", (127-23)<<23), x, x)
	return x
}

// searchLanes returns the address of the running sum at which each draw stops,
// less the token's own offset. Floats that are not negative compare as integers.
func (b batch) searchLanes() []reg.GPVirtual {
	build.Comment("Search each token's lane by halves, without branching on the sums.")
	found, sums := make([]reg.GPVirtual, lanes), param("sums")
	for j := range found {
		found[j] = build.GP64()
		build.MOVL(b.lane.Offset(4*j), found[j].As32())
		build.LEAQ(at(sums, found[j], 4), found[j])
	}
	span, half := param("rowBytes"), build.GP64()
	build.SHLQ(operand.Imm(3), span)
	build.Label("halve")
	build.MOVQ(span, half)
	build.SHRQ(operand.Imm(1), half)
	build.ANDQ(operand.I32(-sumsRow), half)
	build.JZ(operand.LabelRef("found"))
	build.SUBQ(half, span)
	for j, address := range found {
		upper, sum := build.GP64(), build.GP32()
		build.LEAQ(at(address, half, 1), upper)
		build.MOVL(operand.Mem{Base: upper, Disp: j*vector - sumsRow}, sum)
		build.CMPL(sum, b.rest.Offset(4*j))
		build.CMOVQLE(upper, address)
	}
	build.JMP(operand.LabelRef("halve"))
	build.Label("found")
	return found
}

func (b batch) add(found []reg.GPVirtual) {
	build.Comment("Put the tokens back under their new topics.")
	totals, last := param("totals"), param("topics")
	build.DECQ(last)
	for j, topic := range found {
		build.SUBQ(argument("sums"), topic)
		build.SHRQ(operand.Imm(5), topic) // Eight topics for each row of sums passed.
		build.ADDL(b.lane.Offset(4*j), topic.As32())
		build.CMPQ(topic, last)
		build.CMOVQHI(last, topic)
		build.MOVL(topic.As32(), b.token(j, 2))
		build.INCL(at(totals, topic, 4))
		for table := range 2 {
			address := build.GP64()
			build.MOVQ(row(b.rows, j, table), address)
			build.INCL(at(address, topic, 4))
		}
	}
}
