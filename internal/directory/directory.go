// Package directory indexes services by id, by name and by the words of their text.
//
// Each id keeps one number for good, through replacement and removal, so that
// tables of numbers stay valid. A [Directory] never changes; [Directory.With]
// returns a snapshot that shares its memory.
package directory

import (
	"context"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/postings"
	"github.com/svcmine/svcmine/internal/spelling"
	"github.com/svcmine/svcmine/rank/bm25"
	"github.com/svcmine/svcmine/text"
)

// Directory is an index of services. The zero value is ready for [Directory.With].
type Directory struct {
	services []*catalog.Service // By number. An absent one has only its id.
	ids      postings.Index     // From the hash of an id, exact or loose, to its number.

	// The text indexes know a service by its document, which is new each time it is replaced.
	docs    []int32 // By number; absent if the service is.
	owners  []int32 // By document; absent once it is replaced or removed.
	indexed int     // The number of documents when the indexes were last built whole.
	text    *bm25.Model
	names   postings.Index
	words   spelling.Words
}

const absent = -1

// Numbers returns how many numbers have been given out.
func (d *Directory) Numbers() int { return len(d.services) }

// Service returns the record with a number.
func (d *Directory) Service(number int32) *catalog.Service { return d.services[number] }

// Present reports whether the service with a number is in the catalogue.
func (d *Directory) Present(number int32) bool { return d.docs[number] != absent }

// Number returns the number of an id, whether or not its service is present.
func (d *Directory) Number(id string) (int32, bool) {
	for number := range d.ids.Docs(postings.Hash(id)) {
		if d.services[number].ID == id {
			return number, true
		}
	}
	return 0, false
}

// Mistyped returns the present services, among those accepted, whose id is s but
// for letter case and width.
func (d *Directory) Mistyped(s string, among func(number int32) bool) []int32 {
	return slices.DeleteFunc(slices.Collect(d.ids.Docs(looseID(s))), func(n int32) bool { return !d.Present(n) || !among(n) })
}

func looseID(id string) postings.Key { return postings.Hash(fold(strings.TrimSpace(id))) }

// Changes lists what [Directory.With] does, in this order.
type Changes struct {
	Remove  []string
	Put     []catalog.Service // Added, or put in place of the one with the same id. Ids must not repeat.
	Reserve []string          // Ids that need a number although their service is absent.
}

// With returns a snapshot with the changes made. It keeps the records of c.Put.
func (d *Directory) With(ctx context.Context, c Changes, analyzer text.Analyzer, workers int) (*Directory, error) {
	if d.text != nil && len(c.Remove)+len(c.Put)+len(c.Reserve) == 0 {
		return d, nil
	}
	next := *d
	next.services, next.docs, next.owners = slices.Clone(d.services), slices.Clone(d.docs), slices.Clone(d.owners)
	fresh := make(map[string]int32, len(c.Put))
	number := func(id string) int32 {
		n, ok := d.Number(id)
		if !ok {
			if n, ok = fresh[id]; !ok {
				n, fresh[id] = int32(len(next.services)), int32(len(next.services))
				next.services, next.docs = append(next.services, &catalog.Service{ID: id}), append(next.docs, absent)
			}
		}
		return n
	}
	for _, id := range c.Remove {
		next.withdraw(number(id))
	}
	for i := range c.Put {
		n := number(c.Put[i].ID)
		next.withdraw(n)
		next.services[n], next.docs[n], next.owners = &c.Put[i], int32(len(next.owners)), append(next.owners, n)
	}
	for _, id := range c.Reserve {
		number(id)
	}
	ids, err := postings.Build(ctx, workers, d.Numbers(), next.Numbers(), func(n int, add func(postings.Key, float32)) {
		add(postings.Hash(next.services[n].ID), 1)
		add(looseID(next.services[n].ID), 1)
	})
	if err != nil {
		return nil, err
	}
	next.ids = d.ids.With(ids)
	return &next, next.index(ctx, next.compact(len(d.owners)), analyzer, workers)
}

func (d *Directory) withdraw(number int32) {
	if doc := d.docs[number]; doc != absent {
		d.services[number] = &catalog.Service{ID: d.services[number].ID}
		d.docs[number], d.owners[doc] = absent, absent
	}
}

// compact returns the first document to index. Weights depend on the statistics
// of their time, and dead documents linger, so once enough has changed to pay
// for it, it numbers the living documents afresh and returns 0.
func (d *Directory) compact(first int) int {
	living := slices.DeleteFunc(slices.Clone(d.owners), func(n int32) bool { return n == absent })
	if changed := 2*len(d.owners) - len(living) - d.indexed; 2*changed <= d.indexed && d.text != nil {
		return first
	}
	for doc, n := range living {
		d.docs[n] = int32(doc)
	}
	d.owners, d.indexed, d.text, d.names, d.words = living, len(living), nil, postings.Index{}, nil
	return 0
}
