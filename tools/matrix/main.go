// Matrix generates the AVX2 and AVX-512 versions of the float64 matrix kernels in
// internal/kernel. Each mirrors the portable function of the same name.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const panelBytes = 64

// unit is a set of vector instructions, and the shape of the tile that it keeps in registers.
type unit struct {
	name             string
	vector           func() reg.VecVirtual
	panels, tileRows int
}

var (
	avx2       = unit{"AVX2", build.YMM, 1, 4}
	avx512     = unit{"AVX512", build.ZMM, 1, 8}
	wideAVX512 = unit{"WideAVX512", build.ZMM, 2, 8}
)

func main() {
	build.ConstraintExpr("!purego")
	for _, u := range []unit{avx2, avx512, wideAVX512} {
		u.mulAddTiles()
	}
	gather()
	rotate()
	leastTwo()
	addRoots()
	build.Generate()
}

// panel is a row of a tile, in registers.
type panel []reg.VecVirtual

func (u unit) load(from operand.Mem) panel {
	var p panel
	for offset := 0; offset < u.panels*panelBytes; {
		v := u.vector()
		build.VMOVUPD(from.Offset(offset), v)
		p, offset = append(p, v), offset+int(v.Size())
	}
	return p
}

func (p panel) store(to operand.Mem) {
	for i, v := range p {
		build.VMOVUPD(v, to.Offset(i*int(v.Size())))
	}
}

// addScaled adds to p the number at scale times x.
func (u unit) addScaled(p panel, scale operand.Mem, x panel) {
	factor := u.vector()
	build.VBROADCASTSD(scale, factor)
	for i, v := range p {
		build.VFMADD231PD(x[i], factor, v)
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

// eachRow passes do the address of each row of a tile, without a register for each.
func (u unit) eachRow(first, stride reg.Register, do func(i int, row operand.Mem)) {
	for i := 0; i < u.tileRows; i += 2 {
		if i > 0 {
			next := build.GP64()
			build.LEAQ(operand.Mem{Base: first, Index: stride, Scale: 2}, next)
			first = next
		}
		do(i, operand.Mem{Base: first})
		do(i+1, operand.Mem{Base: first, Index: stride, Scale: 1})
	}
}

func (u unit) mulAddTiles() {
	build.TEXT("mulAddTiles"+u.name, build.NOSPLIT, "func(c, a, b []float64, cRow, aRow, aCol, bRow, depth, panels int)")
	build.Pragma("noescape")
	c, b, panels := base("c"), base("b"), number("panels")
	cRow, aRow, aCol, bRow := step("cRow"), step("aRow"), step("aCol"), step("bRow")
	repeat("panel", panels, uint8(u.panels), func() {
		sums := make([]panel, u.tileRows)
		u.eachRow(c, cRow, func(i int, out operand.Mem) { sums[i] = u.load(out) })
		a, row := base("a"), build.GP64()
		build.MOVQ(b, row)
		// Rows of a are often contiguous and far from the cache: fetch those two tiles on.
		ahead := build.GP64()
		build.IMUL3Q(operand.U8(2*u.tileRows), aRow, ahead)
		build.ADDQ(a, ahead)
		repeat("term", number("depth"), 1, func() {
			build.PREFETCHT0(operand.Mem{Base: ahead})
			build.ADDQ(operand.U8(8*u.tileRows), ahead)
			x := u.load(operand.Mem{Base: row})
			u.eachRow(a, aRow, func(i int, scale operand.Mem) { u.addScaled(sums[i], scale, x) })
			build.ADDQ(aCol, a)
			build.ADDQ(bRow, row)
		})
		u.eachRow(c, cRow, func(i int, out operand.Mem) { sums[i].store(out) })
		build.ADDQ(operand.U32(u.panels*panelBytes), c)
		build.ADDQ(operand.U32(u.panels*panelBytes), b)
	})
	finish()
}

func gather() {
	build.TEXT("gatherAVX2", build.NOSPLIT, "func(dst []float64, rows []int32, weights, b []float64, bRow, bRows int) (ok bool)")
	build.Pragma("noescape")
	dst, b, bRow, bRows, ok := base("dst"), base("b"), step("bRow"), number("bRows"), address(build.Return("ok"))
	build.MOVB(operand.U8(0), ok)
	repeat("panel", length("dst"), 8, func() {
		sum, rows, weights := avx2.load(operand.Mem{Base: dst}), base("rows"), base("weights")
		repeat("term", length("rows"), 1, func() {
			offset := build.GP64()
			build.MOVLQSX(operand.Mem{Base: rows}, offset)
			build.CMPQ(offset, bRows)
			build.JAE(operand.LabelRef("end"))
			build.IMULQ(bRow, offset)
			avx2.addScaled(sum, operand.Mem{Base: weights}, avx2.load(operand.Mem{Base: b, Index: offset, Scale: 1}))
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
		u, v := avx2.load(operand.Mem{Base: x}), avx2.load(operand.Mem{Base: y})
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
		for _, v := range avx2.load(operand.Mem{Base: values}) {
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

func addRoots() {
	build.TEXT("addRootsAVX2", build.NOSPLIT, "func(totals, values []float64, shift, noise float64, lanes *[8]float64)")
	build.Pragma("noescape")
	totals, values, shift, noise, lanes := base("totals"), base("values"), broadcast("shift"), broadcast("noise"), operand.Mem{Base: number("lanes")}
	sums := avx2.load(lanes)
	repeat("panel", length("values"), 8, func() {
		total := avx2.load(operand.Mem{Base: totals})
		for half, v := range avx2.load(operand.Mem{Base: values}) {
			const greater = 0x1e
			above := build.YMM()
			build.VADDPD(shift, v, v)
			build.VCMPPD(operand.U8(greater), noise, v, above)
			build.VANDPD(above, v, v)
			build.VSQRTPD(v, v)
			build.VADDPD(v, total[half], total[half])
			build.VADDPD(v, sums[half], sums[half])
		}
		total.store(operand.Mem{Base: totals})
		build.ADDQ(operand.U8(panelBytes), totals)
		build.ADDQ(operand.U8(panelBytes), values)
	})
	sums.store(lanes)
	finish()
}
