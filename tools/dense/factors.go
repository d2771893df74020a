package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// score takes the linear term along on its walk over the first vector of each row.
func score() {
	g := begin("scoreAVX2", "x, weights, sum []float32) (total float32, inside bool)")
	x, weights, out, pairs := pointer("x"), pointer("weights"), pointer("sum"), zeros(4)
	limit, linear := Load(Param("weights").Len(), GP64()), pairs[1].AsX()
	span := func(label string, offset reg.Register, n int) {
		sums := zeros(n)
		g.eachRow(label, func(i reg.Register) {
			index, value := g.index(i, 0), broadcast(element(x, i))
			if label == "first" {
				refuse(index, limit)
				VFMADD231SS(element(weights, index), value.AsX(), linear)
			}
			row := g.address(index, g.data)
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
	}
	offset := counter()
	span("first", offset, 1)
	ADDQ(Imm(vectorBytes), offset)
	g.eachSpanFrom(offset, "span", []int{4, 2, 1}, span)
	for _, part := range pairs[1:] {
		VADDPS(part, pairs[0], pairs[0])
	}
	result := total(pairs[0])
	VZEROUPPER()
	Store(result, Return("total"))
	verdict()
}

// refuse leaves the kernel unless index is from 0 to limit − 1. That costs less than a pass of its own over the indices.
func refuse(index, limit reg.Register) {
	CMPQ(index, limit)
	JCC(LabelRef("refused"))
}

// verdict ends a kernel that can refuse.
func verdict() {
	inside, err := Return("inside").Resolve()
	if err != nil {
		panic(err)
	}
	MOVB(U8(1), inside.Addr)
	end()
	Label("refused")
	MOVB(U8(0), inside.Addr)
	end()
}

// descend divides by the exact root: the approximate one differs between makers of processors.
func descend() {
	g := begin("descendAVX2", "x, weights, sum, squares []float32, features *float32, slope, rate float32) (inside bool)")
	x, weights, sum, squares := pointer("x"), pointer("weights"), pointer("sum"), pointer("squares")
	limit, features := Load(Param("weights").Len(), GP64()), Load(Param("features"), GP64())
	slope, rate := broadcast(scalar("slope")), broadcast(scalar("rate"))
	g.eachRow("rows", func(i reg.Register) {
		index, value, pull, at := g.index(i, 0), broadcast(element(x, i)), YMM(), GP64()
		refuse(index, limit)
		VMULPS(slope, value, pull)
		LEAQ(Mem{Base: index, Index: index, Scale: 2}, at)
		state := element(features, at) // A kernel.Feature.

		w, square, gradient := XMM(), XMM(), XMM()
		VMOVSS(element(weights, index), w)
		VMOVSS(state.Offset(4), gradient)
		VFMADD213SS(pull.AsX(), w, gradient)
		VMOVSS(state, square)
		VFMADD231SS(gradient, gradient, square)
		VMOVSS(square, state)
		VSQRTSS(square, square, square)
		VDIVSS(square, gradient, gradient)
		VFNMADD231SS(rate.AsX(), gradient, w)
		VMOVSS(w, element(weights, index))

		row, history, own := g.address(index, g.data), g.address(index, squares), broadcast(state.Offset(8))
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
	verdict()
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
	g := begin("momentsAVX2", "x, errors []float32, v *[8]float32, out *[72]float32) (inside bool)")
	x, errors, v := pointer("x"), pointer("errors"), load(Mem{Base: Load(Param("v"), GP64())})
	sums, limit := zeros(9), Load(Param("errors").Len(), GP64())
	g.eachRow("rows", func(i reg.Register) {
		g.prefetch(i)
		index := g.index(i, 0)
		refuse(index, limit)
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
	verdict()
}

func shift() {
	g := begin("shiftAVX2", "x, errors []float32, v, step *[8]float32) (inside bool)")
	x, errors, limit := pointer("x"), pointer("errors"), Load(Param("errors").Len(), GP64())
	v, step := load(Mem{Base: Load(Param("v"), GP64())}), load(Mem{Base: Load(Param("step"), GP64())})
	g.eachRow("rows", func(i reg.Register) {
		index, value := g.index(i, 0), broadcast(element(x, i))
		refuse(index, limit)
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
	verdict()
}
