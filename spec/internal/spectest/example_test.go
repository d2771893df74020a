package spectest_test

import (
	"fmt"

	"github.com/svcmine/svcmine/spec/internal/spectest"
	"github.com/svcmine/svcmine/spec/mcp"
)

func Example() {
	source, warnings := spectest.Source("a.yaml", "tools: [{}, {name: add, inputSchema: {item: {properties: {sku: {}}}}}]")
	service, _ := mcp.Read(source)
	fmt.Println(spectest.Outline(service), *warnings)
	// Output: add(item{sku}) [a.yaml:1: a tool has no name]
}
