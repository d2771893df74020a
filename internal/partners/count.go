package partners

import (
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/sparse"
)

// Count is [History.Cooccurrence] for all the services of a usage matrix. name begins its error.
func Count(name string, usage *sparse.Matrix) (*sparse.Matrix, error) {
	for c := range usage.Rows() {
		if services, _ := usage.Row(c); len(services) > MaxServices {
			return nil, fault.Errorf(fault.ErrLimit, "%s: composition number %d has %d services; the limit is %d", name, c+1, len(services), MaxServices)
		}
	}
	return History{Usage: usage}.Cooccurrence(), nil
}
