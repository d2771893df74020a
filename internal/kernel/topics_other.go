//go:build !amd64 || purego

package kernel

func gibbsAVX2(_ *int32, _ int, _, _, _ *int32, _, _, _ *float32, _, _, _, _ int, _ float32, _, _ uint32) bool {
	panic("unreachable")
}

func foldAVX2(_ *float32, _ int, _, _, _, _ *float32, _ int) { panic("unreachable") }

func tableAVX2(_ *float64, _ *int64, _ int, _, _ *int32, _ int, _ float64) float64 {
	panic("unreachable")
}
