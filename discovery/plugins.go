package discovery

import (
	"context"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/text"
)

// Plugins are the parts of an index that are the caller's own code. A file
// cannot hold them, so a loaded index needs them again through [Index.WithPlugins].
type Plugins struct {
	// Tokenizer, unless nil, replaces [text.Words].
	Tokenizer text.Tokenizer
	// Embedder, unless nil, adds similarity of meaning to the evidence.
	Embedder Embedder
}

// Embedder turns texts into vectors with any model. It must return one vector a
// text, all of one length, and be safe for concurrent use. Vectors are compared
// by cosine; one of zeros says that the text means nothing to the model.
type Embedder interface {
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}

// WithPlugins returns a loaded index with the plugins that it was built with. One
// that it was built without is ignored.
func (x *Index) WithPlugins(plugins Plugins) *Index {
	with := *x
	if x.customTokenizer {
		with.plugins.Tokenizer = plugins.Tokenizer
	}
	if x.meanings.wanted {
		with.plugins.Embedder = plugins.Embedder
	}
	return &with
}

// ready refuses to answer without a plugin, which would quietly rank worse.
func (x *Index) ready() error {
	var missing string
	switch {
	case x.customTokenizer && x.plugins.Tokenizer == nil:
		missing = "a Tokenizer"
	case x.meanings.wanted && x.plugins.Embedder == nil:
		missing = "an Embedder"
	default:
		return nil
	}
	return fault.Errorf(fault.ErrUnsupported, "discovery: the index was built with %s; pass it to Index.WithPlugins after loading", missing)
}
