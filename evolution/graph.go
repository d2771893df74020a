package evolution

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
	"gonum.org/v1/gonum/mat"
)

// Edge is a dependency that survived pruning, from a parent topic to its child.
type Edge struct {
	From   int     `json:"from"`
	To     int     `json:"to"`
	Weight float64 `json:"weight"` // TD(To, From), Eq. 14.
	// Recurrence is the share of the reruns that have an edge between the topics
	// most like these. A low one marks sampling noise. It is nil without reruns.
	Recurrence *float64 `json:"recurrence,omitempty"`
}

// Dependencies returns TD before pruning (Eq. 14). Entry (j, i) is the dependency
// from parent i to child j, and each row sums to 1.
func (m *Model) Dependencies() *mat.Dense { return mat.DenseCopyOf(m.dependency) }

// Edges returns the pruned dependencies, by parent and then by child. Without
// dates only the threshold prunes them.
func (m *Model) Edges() []Edge { return m.prune(m.rule) }

func (m *Model) prune(r Rule) []Edge {
	var edges []Edge
	for from := range m.importance {
		for to := range m.importance {
			e := Edge{From: from, To: to, Weight: m.dependency.At(to, from)}
			if from == to || e.Weight < r.Threshold || m.Dated() && m.expected[from]-m.expected[to] > r.Tolerance {
				continue
			}
			if m.recurrence != nil {
				e.Recurrence = new(m.recurrence.At(from, to))
			}
			edges = append(edges, e)
		}
	}
	return edges
}

// Graph returns the evolution graph for gonum's algorithms. A node's ID is its topic's.
func (m *Model) Graph() *simple.WeightedDirectedGraph {
	g := simple.NewWeightedDirectedGraph(0, 0)
	for k := range m.importance {
		g.AddNode(simple.Node(k))
	}
	for _, e := range m.Edges() {
		g.SetWeightedEdge(g.NewWeightedEdge(simple.Node(e.From), simple.Node(e.To), e.Weight))
	}
	return g
}

// Groups returns the sets of two or more topics that edges connect, largest first.
func (m *Model) Groups() [][]int {
	var groups [][]int
	for _, nodes := range topo.ConnectedComponents(graph.Undirect{G: m.Graph()}) {
		if len(nodes) > 1 {
			groups = append(groups, sortedIDs(nodes))
		}
	}
	slices.SortFunc(groups, func(a, b []int) int { return cmp.Or(len(b)-len(a), a[0]-b[0]) })
	return groups
}

func sortedIDs(nodes []graph.Node) []int {
	ids := make([]int, len(nodes))
	for i, node := range nodes {
		ids[i] = int(node.ID())
	}
	slices.Sort(ids)
	return ids
}

// Kind is one of the four ways in which topics evolve (the paper's Definition 6).
type Kind string

// The kinds of [Pattern].
const (
	Merge   Kind = "merge"    // Several topics are parents of one.
	Branch  Kind = "branch"   // One topic is a parent of several.
	CoOccur Kind = "co-occur" // Two topics are each other's parents.
	Arise   Kind = "arise"    // A topic has no parent; From is empty.
)

// Pattern is a place in the graph where topics evolve in one of the four ways.
type Pattern struct {
	Kind Kind  `json:"kind"`
	From []int `json:"from,omitempty"`
	To   []int `json:"to"`
}

// Patterns returns the merges, branches, co-occurrences and arisings, in that order.
func (m *Model) Patterns() []Pattern {
	g := m.Graph()
	var merges, branches, pairs, arisings []Pattern
	for k := range m.importance {
		parents, children := sortedIDs(graph.NodesOf(g.To(int64(k)))), sortedIDs(graph.NodesOf(g.From(int64(k))))
		switch {
		case len(parents) == 0:
			arisings = append(arisings, Pattern{Arise, nil, []int{k}})
		case len(parents) > 1:
			merges = append(merges, Pattern{Merge, parents, []int{k}})
		}
		if len(children) > 1 {
			branches = append(branches, Pattern{Branch, []int{k}, children})
		}
		for _, child := range children {
			if child > k && g.HasEdgeFromTo(int64(child), int64(k)) {
				pairs = append(pairs, Pattern{CoOccur, []int{k}, []int{child}})
			}
		}
	}
	return slices.Concat(merges, branches, pairs, arisings)
}
