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
	// Queries call it only for services that would otherwise rank, and it must be
	// safe for concurrent use.
	Keep func(catalog.Service) bool
}

// Where returns a view of the index that holds only the services which pass the
// filter. It takes constant time, so make one for each user or request. Calls
// add up: two filters with one tag each require both tags.
//
// The filter acts while candidates are gathered, so a user who may see 20 of
// 5,000 services still gets the best of those 20.
func (x *Index) Where(filter Filter) *Index {
	view := *x
	filter.Tags, filter.Categories = slices.Clone(filter.Tags), slices.Clone(filter.Categories)
	view.filters = append(slices.Clip(x.filters), filter)
	return &view
}

// visible reports whether a service is present and passes the view's filters.
func (x *Index) visible(number int32) bool {
	if !x.services.Present(number) {
		return false
	}
	for _, filter := range x.filters {
		if !filter.passes(x.services.Service(number)) {
			return false
		}
	}
	return true
}

func (f Filter) passes(s *catalog.Service) bool {
	return (len(f.Tags) == 0 || slices.ContainsFunc(s.Tags, func(tag string) bool { return listed(f.Tags, tag) })) &&
		(len(f.Categories) == 0 || listed(f.Categories, s.Category)) &&
		(f.Keep == nil || f.Keep(*s))
}

func listed(list []string, s string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(item, s) })
}
