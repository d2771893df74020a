package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// learn runs a whole batch of lessons in one call. Pointers that a stage needs
// are loaded again from the arguments, for want of registers.
func learn() {
	in := begin("learnAVX2", "sizes []int32, output, hidden, slopes []float32, logistic *[1024]float32, rate float32)")
	out := gather{pointer("output"), in.stride, GP64(), GP64()}
	lesson, inputs, count := AllocLocal(8), AllocLocal(8), AllocLocal(8)
	MOVQ(U32(0), lesson)
	JMP(LabelRef("lessons_test"))
	Label("lessons")
	at, sizes := GP64(), pointer("sizes")
	MOVQ(lesson, at)
	MOVLQSX(element(sizes, at), in.count)
	MOVLQSX(element(sizes, at).Offset(4), out.count)
	LEAQ(element(in.rows, in.count), out.rows)

	in.data = pointer("data")
	meanOfInputs(in)
	MOVQ(in.rows, inputs)
	MOVQ(in.count, count)
	out.dots(pointer("hidden"), pointer("slopes"), 6, 4, 1)
	MOVQ(inputs, in.rows)
	MOVQ(count, in.count)
	slopesFromScores(out)
	in.data = pointer("data")
	exchange(in, out)

	LEAQ(element(out.rows, out.count), in.rows)
	ADDQ(Imm(2), lesson)
	Label("lessons_test")
	CMPQ(lesson, Load(Param("sizes").Len(), GP64()))
	JL(LabelRef("lessons"))
	end()
}

func constant(value float32) reg.VecVirtual {
	bits, v := GP32(), XMM()
	MOVL(U32(math.Float32bits(value)), bits)
	VMOVD(bits, v)
	return v
}

func meanOfInputs(in gather) {
	hidden, count, share := pointer("hidden"), zeros(1)[0].AsX(), constant(1)
	VCVTSI2SSQ(in.count, count, count)
	VDIVSS(count, share, share)
	weight := broadcast(share)
	in.combine("mean", hidden, func(reg.Register) reg.VecVirtual { return weight })
}

func slopesFromScores(out gather) {
	slopes, table, rate := pointer("slopes"), Load(Param("logistic"), GP64()), scalar("rate")
	scale, middle, last, zero, goal := constant(64), constant(512), constant(1023), zeros(1)[0].AsX(), XMM()
	VMOVAPS(rate, goal) // The label times the rate.
	out.eachRow("slopes", func(i reg.Register) {
		place, step := XMM(), GP64()
		VMOVSS(element(slopes, i), place)
		VFMADD213SS(middle, scale, place)
		VMAXSS(zero, place, place) // NaN becomes zero, so the index stays in the table.
		VMINSS(last, place, place)
		VCVTTSS2SIQ(place, step)
		VFNMADD231SS(element(table, step), rate, goal)
		VMOVSS(goal, element(slopes, i))
		VXORPS(goal, goal, goal)
	})
}

// exchange keeps a span of the gradient in registers, from the outputs to the inputs.
func exchange(in, out gather) {
	hidden, slopes := pointer("hidden"), pointer("slopes")
	in.eachSpan("exchange", []int{7, 6, 2, 1}, func(label string, offset reg.Register, n int) {
		gradient, held := zeros(n), loadSpan(hidden, offset, n)
		out.eachRow(label+"_outputs", func(i reg.Register) {
			row, slope := out.span(i, offset), broadcast(element(slopes, i))
			for k := range n {
				v := load(row.Offset(k * vectorBytes))
				VFMADD231PS(v, slope, gradient[k])
				VFMADD231PS(held[k], slope, v)
				VMOVUPS(v, row.Offset(k*vectorBytes))
			}
		})
		in.eachRow(label+"_inputs", func(i reg.Register) {
			row := in.span(i, offset)
			for k := range n {
				v := YMM()
				VADDPS(row.Offset(k*vectorBytes), gradient[k], v)
				VMOVUPS(v, row.Offset(k*vectorBytes))
			}
		})
	})
}
