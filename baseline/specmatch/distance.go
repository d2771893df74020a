package specmatch

import (
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/specindex"
	"github.com/svcmine/svcmine/wsdlkernel"
)

// Distance returns the fewest insertions, deletions and changes of label that
// turn one ordered tree into another (Zhang and Shasha 1989). Its memory is
// proportional to the product of their sizes.
func Distance(a, b wsdlkernel.Tree) (int, error) {
	if err := check.Memory("specmatch: the distance", a.Size(), b.Size(), 8); err != nil {
		return 0, err
	}
	return newPostorder(a).distance(newPostorder(b)), nil
}

// postorder is a tree's nodes, each after those below it.
type postorder struct {
	labels   []uint64
	leftmost []int // The first leaf below each node.
	keyroots []int // The root, and each node that is not a first child.
}

func newPostorder(t wsdlkernel.Tree) *postorder {
	p := &postorder{}
	p.add(t, true)
	return p
}

func (p *postorder) add(t wsdlkernel.Tree, keyroot bool) {
	first := len(p.labels)
	for i, child := range t.Children {
		p.add(child, i > 0)
	}
	if keyroot {
		p.keyroots = append(p.keyroots, len(p.labels))
	}
	p.labels, p.leftmost = append(p.labels, specindex.Key(t.Label)), append(p.leftmost, first)
}

func (p *postorder) distance(q *postorder) int {
	trees := make([]int32, len(p.labels)*len(q.labels))
	forests := make([]int32, (len(p.labels)+1)*(len(q.labels)+1))
	for _, i := range p.keyroots {
		for _, j := range q.keyroots {
			p.subtrees(q, i, j, trees, forests)
		}
	}
	return int(trees[len(trees)-1])
}

// subtrees finds the distances between the forests that start the subtrees at i
// and j, and records in trees those between whole subtrees.
func (p *postorder) subtrees(q *postorder, i, j int, trees, forests []int32) {
	fromP, fromQ := p.leftmost[i], q.leftmost[j]
	width := j - fromQ + 2
	for y := range width {
		forests[y] = int32(y)
	}
	for u := fromP; u <= i; u++ {
		x := u - fromP + 1
		row, previous, beforeU := forests[x*width:][:width], forests[(x-1)*width:], forests[(p.leftmost[u]-fromP)*width:]
		known := trees[u*len(q.labels):]
		row[0] = int32(x)
		for v := fromQ; v <= j; v++ {
			y := v - fromQ + 1
			cost := min(previous[y], row[y-1]) + 1
			if p.leftmost[u] != fromP || q.leftmost[v] != fromQ {
				row[y] = min(cost, beforeU[q.leftmost[v]-fromQ]+known[v])
				continue
			}
			change := previous[y-1]
			if p.labels[u] != q.labels[v] {
				change++
			}
			row[y] = min(cost, change)
			known[v] = row[y]
		}
	}
}
