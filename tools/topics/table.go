package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const guestBytes = 24 // The row's index, the word's prior, the total's prior.

func table() {
	build.TEXT("tableAVX2", build.NOSPLIT, "func(weights *float64, guests *int64, n int, words, totals *int32, rowBytes int, divisor float64) float64")
	build.Pragma("noescape")
	weights, words, totals, sum := param("weights"), param("words"), param("totals"), zero()

	eachVector("topics", argument("rowBytes"), func(offset reg.Register) {
		// A vector of counts makes two of float64.
		var top, bottom, total [2]reg.VecVirtual
		for i := range 2 {
			top[i], bottom[i], total[i] = build.YMM(), build.YMM(), build.YMM()
			build.VMOVUPD(at(weights, offset, 2).Offset(i*vector), top[i])
			build.VBROADCASTSD(argument("divisor"), bottom[i])
			build.VCVTDQ2PD(at(totals, offset, 1).Offset(i*vector/2), total[i])
		}
		guest, n, column := param("guests"), param("n"), build.GP64()
		build.LEAQ(at(words, offset, 1), column)
		build.Label("guest")
		start, wordPrior, totalPrior, x := build.GP64(), build.YMM(), build.YMM(), build.YMM()
		build.MOVQ(operand.Mem{Base: guest}, start)
		build.VBROADCASTSD(operand.Mem{Base: guest, Disp: 8}, wordPrior)
		build.VBROADCASTSD(operand.Mem{Base: guest, Disp: 16}, totalPrior)
		for i := range 2 {
			build.VCVTDQ2PD(at(column, start, 4).Offset(i*vector/2), x)
			build.VADDPD(wordPrior, x, x)
			build.VMULPD(x, top[i], top[i])
			build.VADDPD(totalPrior, total[i], x)
			build.VMULPD(x, bottom[i], bottom[i])
		}
		build.ADDQ(operand.Imm(guestBytes), guest)
		build.DECQ(n)
		build.JNZ(operand.LabelRef("guest"))
		for i := range 2 {
			build.VDIVPD(bottom[i], top[i], top[i])
			build.VMOVUPD(top[i], at(weights, offset, 2).Offset(i*vector))
			build.VADDPD(top[i], sum, sum)
		}
	})
	high := build.XMM()
	build.VEXTRACTF128(operand.Imm(1), sum, high)
	build.VADDPD(sum.AsX(), high, high)
	build.VHADDPD(high, high, high)
	build.VZEROUPPER()
	build.Store(high, build.ReturnIndex(0))
	build.RET()
}
