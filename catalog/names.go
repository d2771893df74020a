package catalog

import (
	"cmp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/svcmine/svcmine/fault"
)

// aliases maps other ways of naming a service to its position, or to ambiguous.
type aliases struct{ names, foldedIDs, foldedNames map[string]int }

const ambiguous = -1

func newAliases(services []Service) aliases {
	a := aliases{map[string]int{}, map[string]int{}, map[string]int{}}
	add := func(m map[string]int, key string, i int) {
		if _, taken := m[key]; taken {
			m[key] = ambiguous
		} else if key != "" {
			m[key] = i
		}
	}
	for i := range services {
		add(a.names, services[i].Name, i)
		add(a.foldedIDs, fold(services[i].ID), i)
		add(a.foldedNames, fold(services[i].Name), i)
	}
	return a
}

// fold drops what varies when a name is typed or saved: case, accents, spacing or
// the hyphens that stand for it, a final "API" or full stop, and the spelling of a number.
func fold(name string) string {
	if digits, exact := wholeNumber(name); exact {
		return cmp.Or(strings.TrimLeft(digits, "0"), "0")
	}
	plain := strings.Map(func(r rune) rune {
		switch {
		case r == '-' && name[0] != '-' || r == '_': // -1 is not 1.
			return ' '
		case r >= 0x300 && r < 0x370: // The combining accents.
			return -1
		}
		return r
	}, norm.NFKD.String(name))
	return strings.TrimSuffix(foldCase(strings.TrimSuffix(plain, ".")), " api")
}

func foldCase(name string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(name))), " ")
}

// sameName returns one key for the ways of typing a name, where no list of
// services says what is meant. One with a digit may be a code, whose case matters.
func sameName(name string) string {
	if strings.ContainsAny(name, "0123456789") {
		return name
	}
	return foldCase(name)
}

// lookup returns the position of the service that reference means, or ambiguous.
func (d *directory) lookup(reference string) (i int, ok bool) {
	if i, ok = d.index[reference]; ok {
		return i, true
	}
	a := d.aliases()
	if i, ok = a.names[reference]; ok {
		return i, true
	}
	folded := fold(reference)
	if i, ok = a.foldedIDs[folded]; ok {
		return i, true
	}
	i, ok = a.foldedNames[folded]
	return i, ok
}

func (d *directory) find(reference string) (int, error) {
	i, ok := d.lookup(reference)
	switch {
	case !ok:
		return 0, fault.Errorf(fault.ErrUnknown, "no service has the id or name %.80q", reference)
	case i == ambiguous:
		return 0, fault.Errorf(fault.ErrUnknown, "several services are named %.80q; give the id of one", reference)
	}
	return i, nil
}

// namedBy returns the services that compositions name, in order of first use.
func namedBy(compositions []Composition) []Service {
	var services []Service
	spelled, seen := map[string]bool{}, map[string]bool{"": true}
	for i := range compositions {
		for _, name := range compositions[i].Services {
			if spelled[name] {
				continue
			}
			spelled[name] = true
			if key := sameName(name); !seen[key] {
				seen[key] = true
				services = append(services, Service{ID: name, Name: name})
			}
		}
	}
	return services
}
