package evolution

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/partners"
)

// Method is a way to compensate a topic for its dependencies: to take away from
// it what it has from its parents, and add what it hands to its children.
type Method string

// The five compensations.
const (
	BDC    Method = "bdc"  // Basic, Eq. 1.
	TDC    Method = "tdc"  // Decaying with the time between the topics, Eq. 2. It needs dates.
	IDC    Method = "idc"  // By the other topic's importance, Eq. 3.
	RIDC   Method = "ridc" // By the ratio of the two importances, Eq. 4.
	TwoGDC Method = "2gdc" // Over two generations, Eq. 5.
)

// Methods returns the five compensations.
func Methods() []Method { return []Method{BDC, TDC, IDC, RIDC, TwoGDC} }

// Rule says which dependencies count, and how they compensate the topics. Every
// value is taken as it stands, zero too, so start from [Method.Rule].
type Rule struct {
	Method    Method  `json:"method"`
	Lambda    float64 `json:"lambda"`    // λ, the weight of parents.
	Mu        float64 `json:"mu"`        // μ, the weight of children.
	Eta       float64 `json:"eta"`       // η, TDC's rate of decay in a day.
	Threshold float64 `json:"threshold"` // ξ, the least dependency that makes an edge.
	Tolerance float64 `json:"tolerance"` // ε, the most days by which a parent may be newer than its child.
}

// Rule returns the method with the paper's coefficients (Tables 2 and 8).
func (method Method) Rule() Rule {
	r := Rule{Method: method, Lambda: -1.5, Mu: 1, Threshold: 0.07, Tolerance: 365}
	switch method {
	case BDC:
		r.Lambda = -2
	case TDC:
		r.Lambda, r.Mu, r.Eta = -4, 2, 0.003
	case IDC:
		r.Lambda, r.Mu = -2, 0.5
	}
	return r
}

func (r Rule) check() error {
	const most = 1e6
	if !slices.Contains(Methods(), r.Method) {
		return fault.Errorf(fault.ErrConfig, "evolution: there is no method %.20q; the methods are %v", r.Method, Methods())
	}
	if !(math.Abs(r.Lambda) <= most && math.Abs(r.Mu) <= most) {
		return fault.Errorf(fault.ErrConfig, "evolution: Lambda is %v and Mu is %v; both must lie within ±%v", r.Lambda, r.Mu, most)
	}
	return cmp.Or(check.Setting("evolution: Eta", r.Eta), check.Setting("evolution: Threshold", r.Threshold), check.Setting("evolution: Tolerance", r.Tolerance))
}

// accepts refuses a rule that is wrong, or that needs dates which m lacks.
func (m *Model) accepts(r Rule) error {
	if r.Method == TDC && !m.Dated() {
		return ErrUndated
	}
	return r.check()
}

func (m *Model) applyRule() (err error) {
	if err := m.accepts(m.rule); err != nil {
		return err
	}
	m.table, err = partners.NewTable("topics", m.seco.IDs(), m.theta, m.Compensated())
	return err
}

// Compensated returns the compensated topics, by the services of SeCo().IDs().
// As in the paper, a row may hold negative values and need not sum to 1.
func (m *Model) Compensated() *mat.Dense {
	var phi mat.Dense
	phi.Mul(m.mixing(m.rule), m.phi)
	return &phi
}

// mixing returns the matrix that turns Φ into the compensated topics. Eq. 1 to 5
// show one parent and one child; here all of them are summed.
func (m *Model) mixing(r Rule) *mat.Dense {
	n := len(m.importance)
	parents, children := mat.NewDense(n, n, nil), mat.NewDense(n, n, nil)
	for _, e := range m.prune(r) {
		parents.Set(e.To, e.From, e.Weight*m.factor(r, e.To, e.From))
		children.Set(e.From, e.To, e.Weight*m.factor(r, e.From, e.To))
	}
	mixing := mat.NewDense(n, n, nil)
	add := func(coefficient float64, kin *mat.Dense) {
		floats.AddScaled(mixing.RawMatrix().Data, coefficient, kin.RawMatrix().Data)
	}
	add(r.Lambda, parents)
	add(r.Mu, children)
	if r.Method == TwoGDC {
		var grandparents mat.Dense
		grandparents.Mul(parents, parents)
		add(r.Lambda*math.Abs(r.Lambda), &grandparents)
		add(r.Mu*math.Abs(r.Mu), mat.DenseCopyOf(grandparents.T()))
	}
	for k := range n {
		mixing.Set(k, k, 1) // This also keeps a topic from being its own grandparent.
	}
	return mixing
}

// factor is the method's weight on another topic, in the compensation of topic k.
func (m *Model) factor(r Rule, k, other int) float64 {
	switch {
	case r.Method == TDC:
		return math.Exp(-r.Eta * math.Abs(m.expected[k]-m.expected[other]))
	case r.Method == IDC:
		return float64(len(m.importance)) * m.importance[other]
	case r.Method == RIDC && m.importance[k] == 0:
		return 0
	case r.Method == RIDC:
		return m.importance[other] / m.importance[k]
	}
	return 1
}
