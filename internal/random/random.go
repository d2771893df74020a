// Package random derives independent random streams from one seed, so that
// each block of work can own a stream whichever goroutine runs it.
package random

import "math/rand/v2"

// Seed derives the seed of the stream that keys name, such as (sweep, block).
// Model files hold hashes that it made, so its values must never change.
func Seed(seed uint64, keys ...uint64) uint64 {
	seed = mix(seed)
	for _, key := range keys {
		seed = mix(seed ^ key) // Mixing the key too would let it trade places with the seed.
	}
	return seed
}

// Source returns the generator of the stream that keys name. Hot loops call it
// directly, which spares them the interface inside [rand.Rand].
func Source(seed uint64, keys ...uint64) *rand.PCG {
	seed = Seed(seed, keys...)
	return rand.NewPCG(seed, mix(seed))
}

// New returns the stream that keys name.
func New(seed uint64, keys ...uint64) *rand.Rand {
	return rand.New(Source(seed, keys...))
}

// mix is one step of SplitMix64, which sends neighbouring numbers far apart.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
