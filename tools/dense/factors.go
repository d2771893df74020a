package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive,staticcheck // avo is a language of its own.
	. "github.com/mmcloughlin/avo/operand" //nolint:revive,staticcheck // The same.
	"github.com/mmcloughlin/avo/reg"
)

func interact() {
	g := begin("interactAVX2", "x, sum []float32) float32")
	x, out, pairs := pointer("x"), pointer("sum"), zeros(4)
	g.eachSpan("span", []int{4, 2, 1}, func(label string, offset reg.Register, n int) {
		sums := zeros(n)
		g.eachRow(label, func(i reg.Register) {
			row, value := g.address(g.index(i, 0), g.data), broadcast(element(x, i))
			for k, sum := range sums {
				term := YMM()
				VMULPS(vector(row, offset, k), value, term)
				VFMADD231PS(term, sum, pairs[k])
				VADDPS(term, sum, sum)
			}
		})
		for k, sum := range sums {
			VMOVUPS(sum, vector(out, offset, k))
		}
	})
	for _, part := range pairs[1:] {
		VADDPS(part, pairs[0], pairs[0])
	}
	result := total(pairs[0])
	VZEROUPPER()
	Store(result, ReturnIndex(0))
	RET()
}

// descend divides by the exact root: the approximate one differs between makers of processors.
func descend() {
	g := begin("descendAVX2", "x, sum, squares, decay []float32, slope, rate float32)")
	x, sum, squares, decays := pointer("x"), pointer("sum"), pointer("squares"), pointer("decay")
	slope, rate := broadcast(scalar("slope")), broadcast(scalar("rate"))
	g.eachRow("rows", func(i reg.Register) {
		index, value, pull := g.index(i, 0), broadcast(element(x, i)), YMM()
		row, history, own := g.address(index, g.data), g.address(index, squares), broadcast(element(decays, index))
		VMULPS(slope, value, pull)
		VFNMADD231PS(pull, value, own) // The gradient is pull·sum + own·v.
		g.eachSpan("span", []int{1}, func(_ string, offset reg.Register, _ int) {
			v, square, gradient := load(vector(row, offset, 0)), load(vector(history, offset, 0)), YMM()
			VMULPS(vector(sum, offset, 0), pull, gradient)
			VFMADD231PS(own, v, gradient)
			VFMADD231PS(gradient, gradient, square)
			VMOVUPS(square, vector(history, offset, 0))
			VSQRTPS(square, square)
			VDIVPS(square, gradient, gradient)
			VFNMADD231PS(rate, gradient, v)
			VMOVUPS(v, vector(row, offset, 0))
		})
	})
	end()
}

// derivative returns h = x(q − xv) for the sums q of one row.
func derivative(q, value, v reg.VecVirtual) reg.VecVirtual {
	h := load(q)
	VFNMADD231PS(value, v, h)
	VMULPS(value, h, h)
	return h
}

// moments pairs lane a with lane a xor s, because those shuffles are the cheap ones.
func moments() {
	g := begin("momentsAVX2", "x, errors []float32, v *[8]float32, out *[72]float32)")
	x, errors, v := pointer("x"), pointer("errors"), load(Mem{Base: Load(Param("v"), GP64())})
	sums := zeros(9)
	g.eachRow("rows", func(i reg.Register) {
		index := g.index(i, 0)
		h := derivative(load(Mem{Base: g.address(index, g.data)}), broadcast(element(x, i)), v)
		VFMADD231PS(broadcast(element(errors, index)), h, sums[8])
		swapped := YMM()
		VPERM2F128(Imm(1), h, h, swapped)
		for half, source := range []reg.VecVirtual{h, swapped} {
			VFMADD231PS(source, h, sums[4*half])
			for s, order := range []uint64{0xb1, 0x4e, 0x1b} {
				partner := YMM()
				VSHUFPS(Imm(order), source, source, partner)
				VFMADD231PS(partner, h, sums[4*half+s+1])
			}
		}
	})
	out := Mem{Base: Load(Param("out"), GP64())}
	for s, sum := range sums {
		VADDPS(out.Offset(s*vectorBytes), sum, sum)
		VMOVUPS(sum, out.Offset(s*vectorBytes))
	}
	end()
}

func shift() {
	g := begin("shiftAVX2", "x, errors []float32, v, step *[8]float32)")
	x, errors := pointer("x"), pointer("errors")
	v, step := load(Mem{Base: Load(Param("v"), GP64())}), load(Mem{Base: Load(Param("step"), GP64())})
	g.eachRow("rows", func(i reg.Register) {
		index, value := g.index(i, 0), broadcast(element(x, i))
		row := Mem{Base: g.address(index, g.data)}
		q := load(row)
		h := derivative(q, value, v)
		VFMADD231PS(value, step, q)
		VMOVUPS(q, row)
		VMULPS(step, h, h)
		change := total(h)
		VADDSS(element(errors, index), change, change)
		VMOVSS(change, element(errors, index))
	})
	end()
}
