package history

import (
	"bytes"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/modelfile"
)

// Layout stores the history in a model file, and checks one just read. The
// caller stores a catalogue of [History.Records], whose services are in the
// order of their numbers.
func (h *History) Layout(c *modelfile.Codec, records *catalog.Catalog) {
	filled := make([]uint8, len(h.records))
	for slot, r := range h.records {
		if r != nil {
			filled[slot] = 1
		}
	}
	modelfile.Numbers(c, &filled)
	c.Int(&h.indexed)
	h.words.Layout(c, len(filled))
	h.links.Layout(c, len(filled))
	h.single.Layout(c)
	h.whole.Layout(c)
	modelfile.Slice(c, &h.sets, func(set *[]int32) { modelfile.Numbers(c, set) })
	modelfile.Numbers(c, &h.learned)
	if c.Loading() {
		c.Fail(h.restore(filled, records))
	}
}

func (h *History) restore(filled []uint8, records *catalog.Catalog) error {
	compositions, services := records.Compositions(), len(records.Services())
	outside := func(service int32) bool { return service < 0 || int(service) >= services }
	if h.single.Classes() > services || h.whole.Classes() != len(h.sets) || slices.ContainsFunc(slices.Concat(h.sets...), outside) ||
		bytes.Count(filled, []byte{1}) != len(compositions) {
		return modelfile.Damaged("the history does not fit its catalogue")
	}
	h.records = make([]*Record, len(filled))
	all := make([]Record, 0, len(compositions))
	for slot, mark := range filled {
		if i := len(all); mark == 1 {
			uses, _ := records.Usage().Row(i)
			all = append(all, Record{&compositions[i], uses})
			h.records[slot] = &all[i]
		}
	}
	h.summarize()
	return nil
}
