package wsdlkernel

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/specindex"
)

// Kernel returns the gap-weighted n-spectrum kernel of two trees (Eq. 1 and 2),
// in which nodes with equal labels are the same; see [Align].
//
// An n-path subsequence is n nodes of one path, in order. It weighs decay to the
// power of the number of levels that it spans, and the kernel is the cosine of the
// two trees' summed weights. It is 0 if a tree has no path of n nodes. The time
// is proportional to n and to the product of the trees' sizes.
func Kernel(a, b Tree, n int, decay float64) (float64, error) {
	if n < 1 || !(decay > 0 && decay <= 1) {
		return 0, fault.Errorf(fault.ErrConfig, "wsdlkernel: n is %d and the decay %v; n must be at least 1, and the decay above 0 and at most 1", n, decay)
	}
	x, y := flatten(a), flatten(b)
	same := make([]int, len(y.labels))
	for j, label := range y.labels {
		same[j] = slices.Index(x.labels, label)
	}
	return cosine(x.product(y, same, n, decay), x.norm(n, decay), y.norm(n, decay)), nil
}

func cosine(product, a, b float64) float64 {
	if product == 0 {
		return 0
	}
	return min(product/a/b, 1)
}

// Align relabels two trees so that the nodes which the paper considers identical
// have equal labels. Labels with the same split, stemmed words are made equal.
// Then those of b are paired one to one with those of a, the most similar first,
// while the cosine of their words is at least threshold.
func Align(a, b Tree, threshold float64) (Tree, Tree) {
	a, b = a.canonical(), b.canonical()
	x, y := flatten(a), flatten(b)
	renamed := map[string]string{}
	for j, i := range x.align(y, threshold) {
		if i >= 0 {
			renamed[y.labels[j]] = x.labels[i]
		}
	}
	return a, b.relabel(func(label string) string { return cmp.Or(renamed[label], label) })
}

// canonical returns t with the tokens of each label in its place.
func (t Tree) canonical() Tree {
	lexicon := specindex.Lexicon{}
	return t.relabel(func(label string) string { return strings.Join(tokens(lexicon, label), " ") })
}

// flat is a tree's nodes, each before those below it.
type flat struct {
	labels []string // Each once.
	nodes  []node
	height int
}

type node struct{ label, parent, depth int }

func flatten(t Tree) *flat {
	f, numbers := &flat{}, map[string]int{}
	var visit func(t Tree, parent, depth int)
	visit = func(t Tree, parent, depth int) {
		if _, known := numbers[t.Label]; !known {
			numbers[t.Label], f.labels = len(f.labels), append(f.labels, t.Label)
		}
		self := len(f.nodes)
		f.nodes, f.height = append(f.nodes, node{numbers[t.Label], parent, depth}), max(f.height, depth+1)
		for _, child := range t.Children {
			visit(child, self, depth+1)
		}
	}
	visit(t, -1, 0)
	return f
}

// align returns for each canonical label of g the one of f that it is paired with, or -1.
func (f *flat) align(g *flat, threshold float64) []int {
	type pair struct {
		i, j   int
		cosine float64
	}
	holders := map[string][]int{}
	for i, label := range f.labels {
		for token := range strings.SplitSeq(label, " ") {
			holders[token] = append(holders[token], i)
		}
	}
	var pairs []pair
	shared := map[int]int{}
	for j, label := range g.labels {
		clear(shared)
		for token := range strings.SplitSeq(label, " ") {
			for _, i := range holders[token] {
				shared[i]++
			}
		}
		for i, count := range shared {
			sizes := (1 + strings.Count(f.labels[i], " ")) * (1 + strings.Count(label, " "))
			if cosine := float64(count) / math.Sqrt(float64(sizes)); cosine >= min(threshold, 1) {
				pairs = append(pairs, pair{i, j, cosine})
			}
		}
	}
	// Ties go by label, so that the pairs are the same with f and g swapped.
	slices.SortFunc(pairs, func(p, q pair) int {
		a, b, c, d := f.labels[p.i], g.labels[p.j], f.labels[q.i], g.labels[q.j]
		return cmp.Or(cmp.Compare(q.cosine, p.cosine), cmp.Compare(min(a, b), min(c, d)), cmp.Compare(max(a, b), max(c, d)))
	})
	same, taken := slices.Repeat([]int{-1}, len(g.labels)), make([]bool, len(f.labels))
	for _, p := range pairs {
		if same[p.j] < 0 && !taken[p.i] {
			same[p.j], taken[p.i] = p.i, true
		}
	}
	return same
}

func (f *flat) norm(n int, decay float64) float64 {
	same := make([]int, len(f.labels))
	for i := range same {
		same[i] = i
	}
	return math.Sqrt(f.product(f, same, n, decay))
}

// product returns the inner product of the n-spectra of f and g, without listing
// them, where label j of g is label same[j] of f.
//
// For u in f and v in g, let ends_k(u, v) be the weight of the common
// k-subsequences that end at u and v, and above_k(u, v) its sum over both nodes
// and their ancestors, decayed by distance. Where u and v have one label,
// ends_k(u, v) = decay² · above_(k−1)(parent of u, parent of v).
func (f *flat) product(g *flat, same []int, n int, decay float64) (sum float64) {
	if n > min(f.height, g.height) {
		return 0
	}
	// A row has a place for each node of g, after one for no node. Rows are kept
	// only for the current path of f, after one for no node.
	width := len(g.nodes) + 1
	rows, across := make([]float64, (f.height+1)*n*width), make([]float64, width)
	above := func(depth, k int) []float64 { return rows[((depth+1)*n+k)*width:][:width] }
	for _, u := range f.nodes {
		for k := range n {
			own, parent, shorter := above(u.depth, k), above(u.depth-1, k), above(u.depth-1, max(k-1, 0))
			for j, v := range g.nodes {
				ends := 0.0
				if same[v.label] == u.label {
					if ends = decay * decay; k > 0 {
						ends *= shorter[v.parent+1]
					}
					if k == n-1 {
						sum += ends
					}
				}
				across[j+1] = ends + decay*across[v.parent+1]
				own[j+1] = across[j+1] + decay*parent[j+1]
			}
		}
	}
	return sum
}
