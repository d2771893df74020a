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
	gibbs("gibbs16AVX2", cell{"uint16", 2, build.INCW, build.DECW})
	gibbs("gibbs32AVX2", cell{"int32", 4, build.INCL, build.DECL})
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

var constants = map[string]operand.Mem{}

// constant returns a vector in memory whose i-th lane is value(i).
func constant(name string, value func(i int) uint32) operand.Mem {
	if _, made := constants[name]; !made {
		constants[name] = build.GLOBL(name, build.RODATA|build.NOPTR)
		for i := range lanes {
			build.DATA(4*i, operand.U32(value(i)))
		}
	}
	return constants[name]
}

func repeated(name string, value uint32) operand.Mem {
	return constant(name, func(int) uint32 { return value })
}
