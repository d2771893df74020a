// Command dense generates the AVX2 kernels behind kernel.Dense.
package main

import (
	"strconv"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// vectorBytes is the size of one register: eight float32 lanes.
const vectorBytes = 32

func main() {
	ConstraintExpr("!purego")
	dots()
	combine()
	scatter()
	score()
	descend()
	moments()
	shift()
	learn()
	Generate()
}

// gather holds the arguments that every kernel starts with: a table, and a list of its rows.
type gather struct {
	data, stride, rows, count reg.Register
}

func begin(name, rest string) gather {
	TEXT(name, NOSPLIT, "func(data []float32, width int, rows []int32, "+rest)
	Pragma("noescape")
	g := gather{pointer("data"), Load(Param("width"), GP64()), pointer("rows"), Load(Param("rows").Len(), GP64())}
	SHLQ(Imm(2), g.stride)
	return g
}

func end() {
	VZEROUPPER()
	RET()
}

// index loads rows[i+ahead].
func (g gather) index(i reg.Register, ahead int) reg.Register {
	r := GP64()
	MOVLQSX(element(g.rows, i).Offset(4*ahead), r)
	return r
}

// address turns a row's index into its address in the table at base.
func (g gather) address(index, base reg.Register) reg.Register {
	r := GP64()
	MOVQ(index, r)
	IMULQ(g.stride, r)
	ADDQ(base, r)
	return r
}

// span returns the place, offset bytes into it, of row rows[i].
func (g gather) span(i, offset reg.Register) Mem {
	r := g.index(i, 0)
	IMULQ(g.stride, r)
	ADDQ(offset, r)
	ADDQ(g.data, r)
	return Mem{Base: r}
}

// prefetch asks for the start of a row some way after rows[i].
func (g gather) prefetch(i reg.Register) {
	const ahead = 24
	later := GP64()
	LEAQ(Mem{Base: i, Disp: ahead}, later)
	CMPQ(later, g.count)
	CMOVQGE(i, later)
	PREFETCHT0(Mem{Base: g.address(g.index(later, 0), g.data)})
}

// eachRow emits body for each place in the list of rows.
func (g gather) eachRow(label string, body func(i reg.Register)) {
	i := counter()
	loop(label, i, 1, g.count, func() { body(i) })
}

// eachSpan walks along a row, n vectors at a time for each n in turn.
func (g gather) eachSpan(name string, sizes []int, body func(label string, offset reg.Register, n int)) {
	g.eachSpanFrom(counter(), name, sizes, body)
}

func (g gather) eachSpanFrom(offset reg.Register, name string, sizes []int, body func(label string, offset reg.Register, n int)) {
	for _, n := range sizes {
		label := name + strconv.Itoa(n)
		loop(label, offset, n*vectorBytes, g.stride, func() { body(label+"_rows", offset, n) })
	}
}

// loop emits body while i + step does not pass limit.
func loop(label string, i reg.Register, step int, limit reg.Register, body func()) {
	next := GP64()
	JMP(LabelRef(label + "_test"))
	Label(label)
	body()
	ADDQ(U32(step), i)
	Label(label + "_test")
	LEAQ(Mem{Base: i, Disp: step}, next)
	CMPQ(next, limit)
	JLE(LabelRef(label))
}

func pointer(slice string) reg.Register { return Load(Param(slice).Base(), GP64()) }

// scalar loads a float32 argument. Load would use an SSE instruction, which some processors punish among AVX ones.
func scalar(name string) reg.VecVirtual {
	argument, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	v := XMM()
	VMOVSS(argument.Addr, v)
	return v
}

func element(base, i reg.Register) Mem { return Mem{Base: base, Index: i, Scale: 4} }

func vector(base, offset reg.Register, n int) Mem {
	return Mem{Base: base, Index: offset, Scale: 1, Disp: n * vectorBytes}
}

func counter() reg.Register {
	r := GP64()
	XORQ(r, r)
	return r
}

func zeros(n int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, n)
	for i := range vectors {
		vectors[i] = YMM()
		VXORPS(vectors[i], vectors[i], vectors[i])
	}
	return vectors
}

func load(from Op) reg.VecVirtual {
	v := YMM()
	VMOVUPS(from, v)
	return v
}

func loadSpan(base, offset reg.Register, n int) []reg.VecVirtual {
	span := make([]reg.VecVirtual, n)
	for k := range span {
		span[k] = load(vector(base, offset, k))
	}
	return span
}

func broadcast(from Op) reg.VecVirtual {
	v := YMM()
	VBROADCASTSS(from, v)
	return v
}

// fold adds a vector's upper half to its lower.
func fold(v reg.VecVirtual) reg.VecVirtual {
	half := XMM()
	VEXTRACTF128(Imm(1), v, half)
	VADDPS(v.AsX(), half, half)
	return half
}

// total leaves the sum of a vector's lanes in the first lane of the result.
func total(v reg.VecVirtual) reg.VecVirtual {
	sum, other := fold(v), XMM()
	VMOVHLPS(sum, sum, other)
	VADDPS(other, sum, sum)
	VMOVSHDUP(sum, other)
	VADDSS(other, sum, sum)
	return sum
}
