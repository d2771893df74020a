package discovery

import (
	"slices"
	"strings"

	"github.com/svcmine/svcmine/catalog"
)

// Filter selects services by their records. A service must meet every field
// that is set. Tags and categories match in any letter case.
type Filter struct {
	// Tags, unless empty, requires at least one of these tags.
	Tags []string
	// Categories, unless empty, requires one of these categories.
	Categories []string
	// Keep, unless nil, must accept the service, as a check of permissions would.
	// One that it refuses is unknown to the view, and cannot even be asked about.
	// Queries call it only for services that would otherwise rank, and it must be
	// safe for concurrent use.
	Keep func(catalog.Service) bool
}

// Where returns a view of the index that holds only the services which pass the
// filter. It takes constant time, so make one for each user or request. Calls
// add up: two filters with one tag each require both tags. A view cannot be
// updated or saved.
//
// The filter acts while candidates are gathered, so a user who may see 20 of
// 5,000 services still gets the best of those 20.
func (x *Index) Where(filter Filter) *Index {
	view := *x
	filter.Tags, filter.Categories = slices.Clone(filter.Tags), slices.Clone(filter.Categories)
	view.filters = append(slices.Clip(x.filters), filter)
	return &view
}

// visible reports whether a service may be a hit.
func (x *Index) visible(number int32) bool {
	for _, filter := range x.filters {
		if !filter.selects(x.services.Service(number)) {
			return false
		}
	}
	return x.permitted(number)
}

// permitted reports whether a service may be asked about. Tags and categories
// do not matter: one may look for payments that go with maps.
func (x *Index) permitted(number int32) bool {
	return x.services.Present(number) &&
		!slices.ContainsFunc(x.filters, func(f Filter) bool { return f.Keep != nil && !f.Keep(*x.services.Service(number)) })
}

func (f Filter) selects(s *catalog.Service) bool {
	return (len(f.Tags) == 0 || slices.ContainsFunc(s.Tags, func(tag string) bool { return listed(f.Tags, tag) })) &&
		(len(f.Categories) == 0 || listed(f.Categories, s.Category))
}

func listed(list []string, s string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(item, s) })
}
