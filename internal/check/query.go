package check

import "github.com/svcmine/svcmine/fault"

// MaxQuery is the most bytes that a search request may have.
const MaxQuery = 1 << 20

// Query refuses a search request longer than [MaxQuery].
func Query(text string) error {
	if len(text) > MaxQuery {
		return fault.Errorf(fault.ErrLimit, "the request has %d bytes; the limit is %d", len(text), MaxQuery)
	}
	return nil
}
