package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	tokenBytes = 12 // Document, word, topic.
	inFlight   = 4 * lanes
	sumsRow    = lanes * vector // One vector of running sums for each token of a batch.
	quartet    = 4              // The most tokens whose addresses the registers hold.
)

// cell is a type of count in the tables.
type cell struct {
	name     string
	bytes    uint8
	inc, dec func(operand.Op)
}

// batch is the state of the Gibbs kernel, which draws eight tokens at a time.
type batch struct {
	cell    cell
	tokens  reg.Register   // The next token to work on.
	end     operand.Mem    // The end of the flight.
	ahead   operand.Mem    // The bytes to the next flight, or 0 in the last.
	counter reg.VecVirtual // Each token's counter in the random stream.
	sums    reg.Register   // The batch's running sums, before which lie its lanes and rests.
}

// gibbs makes four passes over each flight of tokens: it takes them out of the
// counts, chooses their lanes, searches those, and puts the tokens back. Within a
// pass the batches are independent, so the processor overlaps them.
func gibbs(name string, c cell) {
	build.TEXT(name, build.NOSPLIT, "func(tokens *int32, flights int, docs, words *"+c.name+", totals *int32, scale, prior, sums *float32, "+
		"docRows, wordRows, topics, stride, rowBytes int, beta float32, counter, key uint32) bool")
	build.Pragma("noescape")
	b := batch{c, param("tokens"), build.AllocLocal(8), build.AllocLocal(8), build.YMM(), build.GP64()}
	b.startCounter()

	build.Label("flight")
	build.ADDQ(operand.I32(inFlight*tokenBytes), b.tokens)
	build.MOVQ(b.tokens, b.end)
	b.lookAhead()
	b.pass("remove", quartet, func() { b.count(build.DECL, c.dec, true) })
	b.firstSums()
	b.pass("choose", lanes, func() {
		b.chooseLanes(append(b.weigh(0), b.weigh(quartet)...))
		b.nextSums()
	})
	b.firstSums()
	b.pass("search", lanes, func() {
		b.record(b.searchLanes())
		b.nextSums()
	})
	b.pass("add", quartet, func() { b.count(build.INCL, c.inc, false) })
	build.DECQ(argument("flights"))
	build.JNZ(operand.LabelRef("flight"))
	leave(1)
	build.Label("outside")
	leave(0)
}

// pass runs body on the flight that has just been passed, so many tokens at a time.
func (b batch) pass(label string, step int, body func()) {
	build.SUBQ(operand.I32(inFlight*tokenBytes), b.tokens)
	build.Label(label)
	body()
	build.ADDQ(operand.Imm(uint64(step*tokenBytes)), b.tokens)
	build.CMPQ(b.tokens, b.end)
	build.JB(operand.LabelRef(label))
}

func (b batch) firstSums() {
	build.MOVQ(argument("sums"), b.sums)
	build.ADDQ(operand.Imm(2*vector), b.sums)
}

func (b batch) nextSums() { build.LEAQ(at(b.sums, sumsBytes(), 1).Offset(2*vector), b.sums) }

// sumsBytes returns the size of a batch's running sums.
func sumsBytes() reg.Register {
	size := param("stride")
	build.SHLQ(operand.Imm(5), size)
	return size
}

func (b batch) lookAhead() {
	ahead, none := build.GP64(), build.GP64()
	build.MOVQ(operand.I32(inFlight*tokenBytes), ahead)
	build.XORQ(none, none)
	build.CMPQ(argument("flights"), operand.Imm(1))
	build.CMOVQEQ(none, ahead)
	build.MOVQ(ahead, b.ahead)
}

// lane addresses the lane chosen for token j.
func (b batch) lane(j int) operand.Mem { return operand.Mem{Base: b.sums, Disp: 4*j - 2*vector} }

// rest addresses what is left of token j's draw within that lane.
func (b batch) rest(j int) operand.Mem { return b.lane(j).Offset(vector) }

func leave(ok uint8) {
	result := build.GP8()
	build.MOVB(operand.U8(ok), result)
	build.Store(result, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}

// The fields of a token.
const (
	docField = iota
	wordField
	topicField
)

func (b batch) token(j, field int) operand.Mem {
	return operand.Mem{Base: b.tokens, Disp: j*tokenBytes + 4*field}
}

// index loads a field of token j, and may check it against the size of its table.
func (b batch) index(j, field int, check bool) reg.Register {
	i := build.GP64()
	build.MOVL(b.token(j, field), i.As32())
	if check {
		build.CMPQ(i, argument([]string{"docRows", "wordRows", "topics"}[field]))
		build.JAE(operand.LabelRef("outside"))
	}
	return i
}

// row returns the address of token j's document or word row.
func (b batch) row(j, field int, check bool) reg.Register {
	address := b.index(j, field, check)
	build.IMULQ(argument("rowBytes"), address)
	build.ADDQ(argument([]string{"docs", "words"}[field]), address)
	return address
}

// count changes the three counts of four tokens.
func (b batch) count(changeTotal, changeCell func(operand.Op), check bool) {
	totals := param("totals")
	for j := range quartet {
		topic := b.index(j, topicField, check)
		changeTotal(at(totals, topic, 4))
		for _, field := range []int{docField, wordField} {
			changeCell(at(b.row(j, field, check), topic, b.cell.bytes))
		}
	}
}

func (b batch) chooseLanes(totals []reg.VecVirtual) {
	build.Comment("With a token in each lane, choose all eight tokens' lanes at once.")
	upTo := transpose(totals)
	for gap := 1; gap < lanes; gap *= 2 { // Prefix sums, three additions deep.
		for i := range lanes {
			if i&gap != 0 {
				build.VADDPS(upTo[i/gap*gap-1], upTo[i], upTo[i])
			}
		}
	}
	u, lane, before := b.uniform(), zero(), zero()
	build.VMULPS(upTo[lanes-1], u, u)
	for _, sum := range upTo[:lanes-1] {
		const lessOrEqual = 2
		passed := build.YMM()
		build.VCMPPS(operand.Imm(lessOrEqual), u, sum, passed)
		build.VPSUBD(passed, lane, lane)
		build.VANDPS(passed, sum, sum)
		build.VPMAXSD(sum, before, before)
	}
	build.VSUBPS(before, u, u)
	build.VMOVUPS(u, b.rest(0))
	build.VMOVDQU(lane, b.lane(0))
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

func (b batch) startCounter() {
	build.VBROADCASTSS(argument("counter"), b.counter)
	build.VPADDD(constant("laneNumbers", func(i int) uint32 { return uint32(i) }), b.counter, b.counter)
}

// uniform hashes the counters into numbers in [0, 1), and advances them.
func (b batch) uniform() reg.VecVirtual {
	x, t := build.YMM(), build.YMM()
	fold := func(bits uint64) {
		build.VPSRLD(operand.Imm(bits), x, t)
		build.VPXOR(t, x, x)
	}
	build.VMOVDQU(b.counter, x)
	build.VPADDD(repeated("batchSize", lanes), b.counter, b.counter)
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
	found := make([]reg.GPVirtual, lanes)
	for j := range found {
		found[j] = build.GP64()
		build.MOVL(b.lane(j), found[j].As32())
		build.LEAQ(at(b.sums, found[j], 4), found[j])
	}
	span, half := sumsBytes(), build.GP64()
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
		build.CMPL(sum, b.rest(j))
		build.CMOVQLE(upper, address)
	}
	build.JMP(operand.LabelRef("halve"))
	build.Label("found")
	return found
}

func (b batch) record(found []reg.GPVirtual) {
	last := param("topics")
	build.DECQ(last)
	for j, topic := range found {
		build.SUBQ(b.sums, topic)
		build.SHRQ(operand.Imm(5), topic) // Eight topics for each row of sums passed.
		build.ADDL(b.lane(j), topic.As32())
		build.CMPQ(topic, last)
		build.CMOVQHI(last, topic)
		build.MOVL(topic.As32(), b.token(j, topicField))
	}
}
