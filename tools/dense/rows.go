package main

import (
	. "github.com/mmcloughlin/avo/build" //nolint:revive,staticcheck // avo is a language of its own.
	"github.com/mmcloughlin/avo/reg"
)

// dots takes four rows at a time, which share the loads of v and one reduction.
// A lone row is reduced in the same order, so its place never changes its bits.
func dots() {
	g := begin("dotsAVX2", "v, out []float32)")
	v, out, i := pointer("v"), pointer("out"), counter()
	for _, n := range []int{4, 1} {
		label := "rows" + string(rune('0'+n))
		loop(label, i, n, g.count, func() {
			sums, rows := zeros(n), make([]reg.Register, n)
			for r := range rows {
				rows[r] = g.address(g.index(i, r), g.data)
			}
			offset := counter()
			loop(label+"_along", offset, vectorBytes, g.stride, func() {
				x := load(vector(v, offset, 0))
				for r, row := range rows {
					VFMADD231PS(vector(row, offset, 0), x, sums[r])
				}
			})
			low, high := YMM(), YMM()
			VHADDPS(sums[1%n], sums[0], low)
			VHADDPS(sums[3%n], sums[2%n], high)
			VHADDPS(high, low, low)
			if n == 4 {
				VMOVUPS(fold(low), element(out, i))
			} else {
				VMOVSS(fold(low), element(out, i))
			}
		})
	}
	end()
}

func combine() {
	g := begin("combineAVX2", "weights, out []float32)")
	weights, out := pointer("weights"), pointer("out")
	g.eachSpan([]int{8, 4, 1}, func(label string, offset reg.Register, n int) {
		sums := zeros(n)
		g.eachRow(label, func(i reg.Register) {
			row, weight := g.address(g.index(i, 0), g.data), broadcast(element(weights, i))
			for k, sum := range sums {
				VFMADD231PS(vector(row, offset, k), weight, sum)
			}
		})
		for k, sum := range sums {
			VMOVUPS(sum, vector(out, offset, k))
		}
	})
	end()
}

func scatter() {
	g := begin("scatterAVX2", "weights, v []float32)")
	weights, v := pointer("weights"), pointer("v")
	g.eachSpan([]int{8, 4, 1}, func(label string, offset reg.Register, n int) {
		held := make([]reg.VecVirtual, n)
		for k := range held {
			held[k] = load(vector(v, offset, k))
		}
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
