package wsdlkernel_test

import (
	"context"
	"fmt"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sample"
	"github.com/svcmine/svcmine/spec/loader"
	"github.com/svcmine/svcmine/wsdlkernel"
)

func Example() {
	ctx := context.Background()
	read, _ := loader.LoadFS(ctx, sample.Specs(), loader.Config{})
	cat, _ := catalog.New(read.Services, nil)
	model, err := wsdlkernel.Fit(ctx, cat, wsdlkernel.Config{})
	if err != nil {
		panic(err)
	}
	old, _ := model.Service("sms/gateway.wsdl")
	hits, _ := model.Match(ctx, old.Spec, rank.Options{Top: 2})
	fmt.Println(rank.IDs(hits))
	// Output: [sms/textwire.yaml sms/tools.json]
}

func ExampleKernel() {
	type tree = wsdlkernel.Tree
	flat := tree{Label: "orders", Children: []tree{{Label: "unit_price"}}}
	wrapped := tree{Label: "Order", Children: []tree{{Label: "line", Children: []tree{{Label: "price"}}}}}
	flat, wrapped = wsdlkernel.Align(flat, wrapped, 0.7)
	k, _ := wsdlkernel.Kernel(flat, wrapped, 2, 0.5)
	fmt.Printf("%.3f\n", k) // 0.5³ / √(0.5⁴ + 0.5⁴ + 0.5⁶)
	// Output: 0.333
}
