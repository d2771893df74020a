package discovery

import (
	"context"

	"github.com/svcmine/svcmine/internal/modelfile"
)

// Matching holds the settings of [Index.Match].
type Matching struct{}

// specIndex is the part of an index that matches specs.
type specIndex struct{}

func newSpecIndex(Matching) specIndex { return specIndex{} }

// matchWith returns the spec index after changes, which x.services already has and before lacks.
func (x *Index) matchWith(_ context.Context, before *Index, _ Changes, _ int) (specIndex, error) {
	return before.specs, nil
}

func (*specIndex) layout(*modelfile.Codec) {}

// restoreSpecs checks the spec index of a loaded index, whose services are in place.
func (*Index) restoreSpecs() error { return nil }
