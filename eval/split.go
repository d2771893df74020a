package eval

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/random"
)

// Split is a catalogue to fit on, and compositions held out from it.
type Split struct {
	Train *catalog.Catalog
	Test  []catalog.Composition
}

var errNoCatalog = fault.Errorf(fault.ErrEmpty, "eval: the catalogue is nil")

// WithTest holds out compositions that the caller kept apart. Their services
// are resolved as the catalogue's own are. One that the catalogue lacks stays
// relevant, so it counts as missed. No composition may be in both parts.
func WithTest(train *catalog.Catalog, test []catalog.Composition) (Split, error) {
	if train == nil {
		return Split{}, errNoCatalog
	}
	resolved, err := train.WithCompositions(test)
	if err != nil {
		return Split{}, err
	}
	trained := make(map[string]catalog.Composition, len(train.Compositions()))
	for _, c := range train.Compositions() {
		trained[c.ID] = c
	}
	twins := 0
	for _, c := range resolved.Compositions() {
		twin, ok := trained[c.ID]
		if !ok || twin.Text() != c.Text() || !slices.Equal(twin.Services, c.Services) {
			continue
		}
		// Files without ids number their rows alike, and popular services recur,
		// so some rows that have nothing but a number and services agree by chance.
		_, err := strconv.Atoi(c.ID)
		if twins++; err != nil || c.Text() != "" || twins == min(len(test), len(trained)) {
			return Split{}, fault.Errorf(fault.ErrValue, "eval: test composition %.80q is also in the training data", c.ID)
		}
	}
	return Split{Train: train, Test: resolved.Compositions()}, nil
}

// AtRandom holds out a share of the compositions, chosen by seed.
func AtRandom(cat *catalog.Catalog, share float64, seed uint64) (Split, error) {
	if cat == nil {
		return Split{}, errNoCatalog
	}
	order := random.New(seed).Perm(len(cat.Compositions()))
	n, err := heldOut(len(order), share)
	if err != nil {
		return Split{}, err
	}
	return hold(cat, order[:n])
}

// ByTime holds out the newest share of the dated compositions, which measures
// how a method will do on tomorrow's requests. One day (in UTC) is never in
// both parts. Undated compositions stay in the training part.
func ByTime(cat *catalog.Catalog, share float64) (Split, error) {
	if cat == nil {
		return Split{}, errNoCatalog
	}
	all := cat.Compositions()
	var dated []int
	for i, c := range all {
		if !c.Published.IsZero() {
			dated = append(dated, i)
		}
	}
	if len(dated) == 0 {
		return Split{}, fault.Errorf(fault.ErrUnsupported, "eval: a split by time needs dates, and no composition has one")
	}
	n, err := heldOut(len(dated), share)
	if err != nil {
		return Split{}, err
	}
	slices.SortFunc(dated, func(i, j int) int { return cmp.Or(all[j].Published.Compare(all[i].Published), i-j) })
	day := func(i int) time.Time { return all[i].Published.Truncate(24 * time.Hour) }
	cut, earliest := day(dated[n-1]), day(dated[len(dated)-1])
	held := slices.DeleteFunc(dated, func(i int) bool { return day(i).Before(cut) || day(i).Equal(earliest) })
	if len(held) == 0 {
		return Split{}, fault.Errorf(fault.ErrUnsupported, "eval: a split by time needs two dates, and all compositions have the same")
	}
	return hold(cat, held)
}

func heldOut(total int, share float64) (int, error) {
	if !(share > 0 && share < 1) {
		return 0, fault.Errorf(fault.ErrConfig, "eval: the share to hold out is %v; it must lie between 0 and 1", share)
	}
	if total < 2 {
		return 0, fault.Errorf(fault.ErrEmpty, "eval: a split needs at least 2 compositions; there are %d", total)
	}
	return min(max(int(math.Round(share*float64(total))), 1), total-1), nil
}

// hold keeps both parts in the catalogue's order.
func hold(cat *catalog.Catalog, positions []int) (Split, error) {
	held := make([]bool, len(cat.Compositions()))
	for _, i := range positions {
		held[i] = true
	}
	var train, test []catalog.Composition
	for i, c := range cat.Compositions() {
		if held[i] {
			test = append(test, c)
		} else {
			train = append(train, c)
		}
	}
	rest, err := cat.WithCompositions(train)
	return Split{Train: rest, Test: test}, err
}
