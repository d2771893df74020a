package spec_test

import (
	"fmt"

	"github.com/svcmine/svcmine/spec"
)

func Example() {
	folder := &spec.Type{Name: "Folder", Kind: spec.Object}
	children := &spec.Type{Kind: spec.Array, Includes: []*spec.Type{folder}}
	folder.Fields = []spec.Field{{Name: "title"}, {Name: "child", Type: children}}

	for _, node := range folder.Expand(spec.MaxDepth) {
		fmt.Println(node.Name, len(node.Children))
	}
	service := spec.Service{Operations: []spec.Operation{{Name: "list", Output: children}}}
	fmt.Println(children.Kind, service.Names(children))
	// Output:
	// title 0
	// child 0
	// array [title child]
}
