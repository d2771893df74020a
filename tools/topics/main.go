// Command topics generates the AVX2 kernels of the topic samplers. Each mirrors
// a portable function in internal/kernel, whose comments describe the method.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanes  = 8
	vector = 4 * lanes // Bytes.
)

func main() {
	build.ConstraintExpr("!purego")
	gibbs()
	fold()
	table()
	build.Generate()
}

// param loads an integer or pointer argument.
func param(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// argument addresses an argument where it lies, which spares a register.
func argument(name string) operand.Mem {
	basic, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return basic.Addr
}

// at addresses base + index·scale.
func at(base, index reg.Register, scale uint8) operand.Mem {
	return operand.Mem{Base: base, Index: index, Scale: scale}
}

func zero() reg.VecVirtual {
	v := build.YMM()
	build.VPXOR(v, v, v)
	return v
}

// eachVector emits body for the byte offset of each vector in a row of rowBytes.
func eachVector(label string, rowBytes operand.Op, body func(offset reg.Register)) {
	offset := build.GP64()
	build.XORQ(offset, offset)
	build.Label(label)
	body(offset)
	build.ADDQ(operand.Imm(vector), offset)
	build.CMPQ(offset, rowBytes)
	build.JB(operand.LabelRef(label))
}
