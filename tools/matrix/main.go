// Matrix generates the AVX2 versions of the float64 matrix kernels in
// internal/kernel. Each mirrors the portable function of the same name.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	tileRows    = 4
	vectorBytes = 32
	panelBytes  = 2 * vectorBytes
)

func main() {
	build.ConstraintExpr("!purego")
	mulAddTiles()
	gather()
	rotate()
	leastTwo()
	build.Generate()
}

// panel is eight float64 values in registers.
type panel [2]reg.VecVirtual

func load(from operand.Mem) panel {
	p := panel{build.YMM(), build.YMM()}
	for half, v := range p {
		build.VMOVUPD(from.Offset(half*vectorBytes), v)
	}
	return p
}

func (p panel) store(to operand.Mem) {
	for half, v := range p {
		build.VMOVUPD(v, to.Offset(half*vectorBytes))
	}
}

// addScaled adds to p the number at scale times x.
func (p panel) addScaled(scale operand.Mem, x panel) {
	factor := build.YMM()
	build.VBROADCASTSD(scale, factor)
	for half, v := range p {
		build.VFMADD231PD(x[half], factor, v)
	}
}

func base(slice string) reg.Register   { return build.Load(build.Param(slice).Base(), build.GP64()) }
func length(slice string) reg.Register { return build.Load(build.Param(slice).Len(), build.GP64()) }
func number(name string) reg.Register  { return build.Load(build.Param(name), build.GP64()) }

// step loads a count of float64 values as a count of bytes.
func step(name string) reg.Register {
	r := number(name)
	build.SHLQ(operand.U8(3), r)
	return r
}

// repeat runs body until count, which is above zero, has been used up by steps of the given size.
func repeat(label string, count reg.Register, by uint8, body func()) {
	build.Label(label)
	body()
	build.SUBQ(operand.U8(by), count)
	build.JG(operand.LabelRef(label))
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}

// rowsAt addresses four rows, stride apart, without a register for each.
func rowsAt(first, stride, triple reg.Register) [tileRows]operand.Mem {
	return [...]operand.Mem{
		{Base: first}, {Base: first, Index: stride, Scale: 1}, {Base: first, Index: stride, Scale: 2}, {Base: first, Index: triple, Scale: 1},
	}
}

func tripled(r reg.Register) reg.Register {
	triple := build.GP64()
	build.LEAQ(operand.Mem{Base: r, Index: r, Scale: 2}, triple)
	return triple
}

func mulAddTiles() {
	build.TEXT("mulAddTilesAVX2", build.NOSPLIT, "func(c, a, b []float64, cRow, aRow, aCol, bRow, depth, panels int)")
	build.Pragma("noescape")
	c, b, panels := base("c"), base("b"), number("panels")
	cRow, aRow, aCol, bRow := step("cRow"), step("aRow"), step("aCol"), step("bRow")
	out, aTriple := rowsAt(c, cRow, tripled(cRow)), tripled(aRow)
	repeat("panel", panels, 1, func() {
		var sums [tileRows]panel
		for i := range sums {
			sums[i] = load(out[i])
		}
		a, row := base("a"), build.GP64()
		build.MOVQ(b, row)
		// Rows of a are often contiguous and far from the cache: fetch those two tiles on.
		ahead := build.GP64()
		build.LEAQ(operand.Mem{Base: a, Index: aRow, Scale: 2 * tileRows}, ahead)
		repeat("term", number("depth"), 1, func() {
			build.PREFETCHT0(operand.Mem{Base: ahead})
			build.ADDQ(operand.U8(8*tileRows), ahead)
			x := load(operand.Mem{Base: row})
			for i, scale := range rowsAt(a, aRow, aTriple) {
				sums[i].addScaled(scale, x)
			}
			build.ADDQ(aCol, a)
			build.ADDQ(bRow, row)
		})
		for i, sum := range sums {
			sum.store(out[i])
		}
		build.ADDQ(operand.U8(panelBytes), c)
		build.ADDQ(operand.U8(panelBytes), b)
	})
	finish()
}

func gather() {
	build.TEXT("gatherAVX2", build.NOSPLIT, "func(dst []float64, rows []int32, weights, b []float64, bRow, bRows int) (ok bool)")
	build.Pragma("noescape")
	dst, b, bRow, bRows, ok := base("dst"), base("b"), step("bRow"), number("bRows"), address(build.Return("ok"))
	build.MOVB(operand.U8(0), ok)
	repeat("panel", length("dst"), 8, func() {
		sum, rows, weights := load(operand.Mem{Base: dst}), base("rows"), base("weights")
		repeat("term", length("rows"), 1, func() {
			offset := build.GP64()
			build.MOVLQSX(operand.Mem{Base: rows}, offset)
			build.CMPQ(offset, bRows)
			build.JAE(operand.LabelRef("end"))
			build.IMULQ(bRow, offset)
			sum.addScaled(operand.Mem{Base: weights}, load(operand.Mem{Base: b, Index: offset, Scale: 1}))
			build.ADDQ(operand.U8(4), rows)
			build.ADDQ(operand.U8(8), weights)
		})
		sum.store(operand.Mem{Base: dst})
		build.ADDQ(operand.U8(panelBytes), dst)
		build.ADDQ(operand.U8(panelBytes), b)
	})
	build.MOVB(operand.U8(1), ok)
	build.Label("end")
	finish()
}

func broadcast(name string) reg.VecVirtual {
	v := build.YMM()
	build.VBROADCASTSD(address(build.Param(name)), v)
	return v
}

// address returns where an argument lies. avo's own loads and stores of floats are
// SSE instructions, which stall among AVX ones.
func address(c gotypes.Component) operand.Mem {
	basic, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return basic.Addr
}

func rotate() {
	build.TEXT("rotateAVX2", build.NOSPLIT, "func(x, y []float64, cos, sin float64)")
	build.Pragma("noescape")
	x, y, cos, sin := base("x"), base("y"), broadcast("cos"), broadcast("sin")
	repeat("panel", length("x"), 8, func() {
		u, v := load(operand.Mem{Base: x}), load(operand.Mem{Base: y})
		for half := range u {
			sinU, sinV := build.YMM(), build.YMM()
			build.VMULPD(sin, u[half], sinU)
			build.VMULPD(sin, v[half], sinV)
			build.VFMADD213PD(sinV, cos, u[half])
			build.VFMSUB213PD(sinU, cos, v[half])
		}
		u.store(operand.Mem{Base: x})
		v.store(operand.Mem{Base: y})
		build.ADDQ(operand.U8(panelBytes), x)
		build.ADDQ(operand.U8(panelBytes), y)
	})
	finish()
}

func leastTwo() {
	build.TEXT("leastTwoAVX2", build.NOSPLIT, "func(values []float64, start float64) (least, next float64)")
	build.Pragma("noescape")
	values, least, next := base("values"), broadcast("start"), broadcast("start")
	offer := func(v reg.VecVirtual) {
		loser := build.YMM()
		build.VMAXPD(v, least, loser)
		build.VMINPD(v, least, least)
		build.VMINPD(loser, next, next)
	}
	repeat("panel", length("values"), 8, func() {
		for _, v := range load(operand.Mem{Base: values}) {
			offer(v)
		}
		build.ADDQ(operand.U8(panelBytes), values)
	})
	for _, swap := range []operand.U8{0b01_00_11_10, 0b10_11_00_01} { // Halves, then neighbours.
		otherLeast, otherNext := build.YMM(), build.YMM()
		build.VPERMPD(swap, least, otherLeast)
		build.VPERMPD(swap, next, otherNext)
		build.VMINPD(otherNext, next, next)
		offer(otherLeast)
	}
	build.VMOVSD(least.AsX(), address(build.Return("least")))
	build.VMOVSD(next.AsX(), address(build.Return("next")))
	finish()
}
