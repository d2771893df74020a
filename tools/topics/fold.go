package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func fold() {
	build.TEXT("foldAVX2", build.NOSPLIT, "func(counts *float32, n int, words, shares, doc, prior *float32, rowBytes int)")
	build.Pragma("noescape")
	counts, n, rowBytes := param("counts"), param("n"), param("rowBytes")
	words, shares, doc, prior := param("words"), param("shares"), param("doc"), param("prior")
	none, count, x, y := zero(), build.YMM(), build.YMM(), build.YMM()

	build.Label("word")
	build.VBROADCASTSS(operand.Mem{Base: counts}, count)
	sum := zero()
	eachVector("weigh", rowBytes, func(offset reg.Register) {
		share := at(shares, offset, 1)
		build.VMOVUPS(at(doc, offset, 1), x)
		build.VSUBPS(share, x, y)
		build.VFNMADD231PS(share, count, x)
		build.VMOVUPS(x, at(doc, offset, 1))
		build.VMAXPS(none, y, y)
		build.VADDPS(at(prior, offset, 1), y, y)
		build.VMULPS(at(words, offset, 1), y, y)
		build.VMOVUPS(y, share)
		build.VADDPS(y, sum, sum)
	})
	build.VPERM2F128(operand.Imm(1), sum, sum, x)
	build.VADDPS(x, sum, sum)
	for _, order := range []uint64{0b01001110, 0b10110001} {
		build.VPERMILPS(operand.Imm(order), sum, x)
		build.VADDPS(x, sum, sum)
	}
	scale := build.YMM()
	build.VMOVUPS(repeated("ones", 127<<23), scale)
	build.VDIVPS(sum, scale, scale)
	eachVector("normalize", rowBytes, func(offset reg.Register) {
		build.VMULPS(at(shares, offset, 1), scale, x)
		build.VMOVUPS(x, at(shares, offset, 1))
		build.VFMADD213PS(at(doc, offset, 1), count, x)
		build.VMOVUPS(x, at(doc, offset, 1))
	})
	build.ADDQ(operand.Imm(4), counts)
	build.ADDQ(rowBytes, words)
	build.ADDQ(rowBytes, shares)
	build.DECQ(n)
	build.JNZ(operand.LabelRef("word"))
	build.VZEROUPPER()
	build.RET()
}
