package main

import (
	"strconv"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func dots() {
	begin("dotsAVX2", "v, out []float32)").dots(pointer("v"), pointer("out"), 4, 1)
	end()
}

// dots takes several rows at a time, which share the loads of v and the
// reduction. Every row is summed in one order, so its place never changes its bits.
func (g gather) dots(v, out reg.Register, sizes ...int) {
	i := counter()
	for _, n := range sizes {
		label := "rows" + strconv.Itoa(n)
		loop(label, i, n, g.count, func() {
			sums, rows := zeros(n), make([]reg.Register, n)
			for r := range rows {
				rows[r] = g.address(g.index(i, r), g.data)
			}
			offset := counter()
			Label(label + "_along")
			x := load(vector(v, offset, 0))
			for r, row := range rows {
				VFMADD231PS(vector(row, offset, 0), x, sums[r])
			}
			ADDQ(Imm(vectorBytes), offset)
			CMPQ(offset, g.stride)
			JL(LabelRef(label + "_along"))
			for r := 0; r < n; r += 4 {
				storeTotals(sums[r:min(r+4, n)], element(out, i).Offset(4*r))
			}
		})
	}
}

// storeTotals stores the sum of each of one, two or four vectors.
func storeTotals(sums []reg.VecVirtual, to Mem) {
	n, low := len(sums), YMM()
	VHADDPS(sums[1%n], sums[0], low)
	high := low
	if n == 4 {
		high = YMM()
		VHADDPS(sums[3], sums[2], high)
	}
	VHADDPS(high, low, low)
	switch totals := fold(low); n {
	case 1:
		VMOVSS(totals, to)
	case 2:
		VMOVQ(totals, to)
	default:
		VMOVUPS(totals, to)
	}
}

func combine() {
	g := begin("combineAVX2", "weights, out []float32)")
	weights := pointer("weights")
	g.combine("span", pointer("out"), func(i reg.Register) reg.VecVirtual { return broadcast(element(weights, i)) })
	end()
}

func (g gather) combine(name string, out reg.Register, weightOf func(i reg.Register) reg.VecVirtual) {
	g.eachSpan(name, []int{13, 4, 1}, func(label string, offset reg.Register, n int) {
		sums := zeros(n)
		g.eachRow(label, func(i reg.Register) {
			row, weight := g.span(i, offset), weightOf(i)
			for k, sum := range sums {
				VFMADD231PS(row.Offset(k*vectorBytes), weight, sum)
			}
		})
		for k, sum := range sums {
			VMOVUPS(sum, vector(out, offset, k))
		}
	})
}

func scatter() {
	g := begin("scatterAVX2", "weights, v []float32)")
	weights, v := pointer("weights"), pointer("v")
	g.eachSpan("span", []int{8, 4, 1}, func(label string, offset reg.Register, n int) {
		held := loadSpan(v, offset, n)
		g.eachRow(label, func(i reg.Register) {
			row, weight := g.address(g.index(i, 0), g.data), broadcast(element(weights, i))
			for k, x := range held {
				sum := load(vector(row, offset, k))
				VFMADD231PS(x, weight, sum)
				VMOVUPS(sum, vector(row, offset, k))
			}
		})
	})
	end()
}
