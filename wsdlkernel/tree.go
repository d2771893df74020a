package wsdlkernel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/internal/specindex"
	"github.com/svcmine/svcmine/spec"
)

// Tree is a document tree: a labelled node, and the trees below it.
type Tree struct {
	Label    string
	Children []Tree
}

// NewTree returns the document tree of a service: the service, its operations,
// each one's "input" and "output", and their fields. It has at most six levels,
// and loses the lowest until it has at most mostNodes nodes, or only its root
// and that many less one operations.
func NewTree(s *spec.Service, mostNodes int) Tree {
	const levels, aboveFields = 6, 3
	for depth := levels - aboveFields; depth >= 0; depth-- {
		tree, size := Tree{Label: s.Name}, 1
		for i := 0; i < len(s.Operations) && size <= mostNodes; i++ {
			operation := operationTree(&s.Operations[i], depth)
			tree.Children, size = append(tree.Children, operation), size+operation.Size()
		}
		if size <= mostNodes {
			return tree
		}
	}
	tree := Tree{Label: s.Name}
	for i := range min(len(s.Operations), mostNodes-1) {
		tree.Children = append(tree.Children, operationTree(&s.Operations[i], 0))
	}
	return tree
}

func operationTree(op *spec.Operation, depth int) Tree {
	tree := Tree{Label: cmp.Or(op.Alias, op.Name)}
	add := func(label string, message *spec.Type) {
		if fields := fieldTrees(message.Expand(depth)); len(fields) > 0 {
			tree.Children = append(tree.Children, Tree{label, fields})
		}
	}
	add("input", op.Input)
	add("output", op.Output)
	return tree
}

func fieldTrees(nodes []spec.Node) []Tree {
	var trees []Tree
	for _, node := range nodes {
		trees = append(trees, Tree{node.Name, fieldTrees(node.Children)})
	}
	return trees
}

// Size returns the number of nodes.
func (t Tree) Size() int {
	size := 1
	for _, child := range t.Children {
		size += child.Size()
	}
	return size
}

// relabel returns a copy of t with each label replaced.
func (t Tree) relabel(replace func(string) string) Tree {
	copied := Tree{Label: replace(t.Label)}
	if len(t.Children) > 0 {
		copied.Children = make([]Tree, len(t.Children))
	}
	for i, child := range t.Children {
		copied.Children[i] = child.relabel(replace)
	}
	return copied
}

// tokens returns the distinct split, stemmed words of a label, in order. A label
// with none is its own token.
func tokens(lexicon specindex.Lexicon, label string) []string {
	var terms []string
	previous := ""
	for _, term := range lexicon.Terms(label) {
		// After the parts of an identifier comes the whole, which would count them twice.
		if !term.Verb && (previous == "" || !strings.HasSuffix(term.Word, previous)) {
			terms = append(terms, term.Stem)
		}
		previous = term.Word
	}
	if len(terms) == 0 {
		return []string{strings.ToLower(label)}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}
