// Wsdlkernel walks through "A Kernel based Structure Matching for Web Services
// Search": from specs to trees, from trees to the n-spectrum kernel, and from
// judgments to learned weights.
//
//	go run ./examples/wsdlkernel [-specs FOLDER [-query ID] [-qrels FILE]]
package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/svcmine/svcmine/baseline/specmatch"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/examples/internal/notebook"
	"github.com/svcmine/svcmine/matcher"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/report/chart"
	"github.com/svcmine/svcmine/sample"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/judgment"
	"github.com/svcmine/svcmine/spec/loader"
	"github.com/svcmine/svcmine/wsdlkernel"
)

func main() { notebook.Main(run) }

func run(ctx context.Context, nb *notebook.Notebook) error {
	folder := nb.Flags.String("specs", "", "your own `folder` of WSDL, OpenAPI or MCP files (default: the sample)")
	id := nb.Flags.String("query", "", "the `id` of the service to replace")
	qrels := nb.Flags.String("qrels", "", "a `file` of TREC judgments among your specs")
	nb.Parse()

	nb.Step("Read the specs", "Every format becomes one tree. Without -specs, these are model-written specs of invented services.")
	cat, err := readSpecs(ctx, nb, *folder)
	if err != nil {
		return err
	}
	fallback := cat.IDs()[0]
	if *folder == "" {
		fallback = "weather/forecast.wsdl"
	}
	at, err := cat.Find(cmp.Or(*id, fallback))
	if err != nil {
		return err
	}
	query := cat.Services()[at].Spec

	nb.Step("See the query as a tree", "The kernel counts which labels lie above which, and allows gaps, so an extra wrapper costs little.")
	printTree(nb, wsdlkernel.NewTree(query, 30), 0)

	nb.Step("Rank by Eq. 3", "Text also rewards a service that only talks about the same things. The spectra ask whether it takes and returns them.")
	kernel, err := wsdlkernel.Fit(ctx, cat, wsdlkernel.Config{})
	if err != nil {
		return err
	}
	if err := printTerms(ctx, nb, kernel, query); err != nil {
		return err
	}

	nb.Step("Compare every pair", "The indexed form is a true kernel, so its Gram matrix can also feed clustering or an SVM.")
	if err := plotGram(ctx, nb, cat); err != nil {
		return err
	}

	nb.Step("Learn the weights, and measure", "Ranking-SVM fits the α of Eq. 3 to graded judgments. The sample is too small to tell methods apart.")
	queries, err := readJudgments(*folder, *qrels)
	if err != nil {
		return err
	}
	if queries == nil {
		nb.Printf("Give -qrels to run this step.\n")
		return nil
	}
	return measure(ctx, nb, cat, kernel, queries)
}

func readSpecs(ctx context.Context, nb *notebook.Notebook, folder string) (*catalog.Catalog, error) {
	read, err := loader.LoadFS(ctx, sample.Specs(), loader.Config{})
	if folder != "" {
		read, err = loader.Load(ctx, []string{folder}, loader.Config{})
	}
	if err != nil {
		return nil, err
	}
	rows := [][]string{{"id", "format", "operations"}}
	for _, s := range read.Services[:min(len(read.Services), 10)] {
		rows = append(rows, []string{s.ID, string(s.Spec.Format), fmt.Sprint(len(s.Spec.Operations))})
	}
	nb.Table(rows)
	nb.Printf("%d services, %d warnings\n", len(read.Services), len(read.Warnings))
	return catalog.New(read.Services, nil)
}

func printTree(nb *notebook.Notebook, tree wsdlkernel.Tree, depth int) {
	nb.Printf("%s%s\n", strings.Repeat("  ", depth), tree.Label)
	for _, child := range tree.Children {
		printTree(nb, child, depth+1)
	}
}

func printTerms(ctx context.Context, nb *notebook.Notebook, kernel *wsdlkernel.Model, query *spec.Service) error {
	hits, err := kernel.Match(ctx, query, rank.Options{Top: 4, Explain: true})
	rows := [][]string{{"service", "score", "made of"}}
	for _, hit := range hits {
		var terms []string
		for _, reason := range hit.Reasons {
			terms = append(terms, fmt.Sprintf("%s %.3f", reason.Signal, reason.Share*hit.Score))
		}
		rows = append(rows, []string{hit.ID, fmt.Sprintf("%.3f", hit.Score), strings.Join(terms, " + ")})
	}
	nb.Table(rows)
	return err
}

func plotGram(ctx context.Context, nb *notebook.Notebook, cat *catalog.Catalog) error {
	const legible = 30
	few, err := catalog.New(cat.Services()[:min(len(cat.Services()), legible)], nil)
	if err != nil {
		return err
	}
	kernel, err := wsdlkernel.Fit(ctx, few, wsdlkernel.Config{})
	if err != nil {
		return err
	}
	gram, err := kernel.Gram(ctx)
	if err != nil {
		return err
	}
	return nb.Plot("gram.svg", chart.Heat{Title: "Similarity of services", Rows: kernel.IDs(), Columns: kernel.IDs(), Values: gram})
}

func readJudgments(folder, path string) ([]judgment.Query, error) {
	switch {
	case path != "":
		return judgment.Load(path)
	case folder != "":
		return nil, nil
	}
	file, err := sample.Specs().Open("qrels.txt")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return judgment.Read(file, "qrels.txt")
}

func measure(ctx context.Context, nb *notebook.Notebook, cat *catalog.Catalog, kernel *wsdlkernel.Model, queries []judgment.Query) error {
	trained, err := kernel.Train(ctx, queries)
	if err != nil {
		return err
	}
	nb.Printf("The paper's weights are %.2f; the learned ones, %.2f.\n\n", kernel.Weights(), trained.Weights())

	baseline := func(method specmatch.Method) func([]judgment.Query) (eval.Matcher, error) {
		return func([]judgment.Query) (eval.Matcher, error) {
			return specmatch.Fit(ctx, cat, specmatch.Config{Method: method})
		}
	}
	rows := [][]string{{"method", "grade", "average precision", "R-precision", "top-5 precision", "error rate"}}
	for _, method := range []struct {
		name  string
		train func([]judgment.Query) (eval.Matcher, error)
	}{
		{"vector space", baseline(specmatch.VectorSpace)},
		{"edit distance", baseline(specmatch.TreeEdit)},
		{"kernel", func(others []judgment.Query) (eval.Matcher, error) { return kernel.Train(ctx, others) }},
		{"svcmine's default", func([]judgment.Query) (eval.Matcher, error) { return matcher.Fit(ctx, cat, matcher.Config{}) }},
	} {
		levels, err := eval.CrossMatch(ctx, method.train, 5, cat, queries, eval.Config{})
		if err != nil {
			return err
		}
		for _, s := range levels {
			figures := fmt.Sprintf("≥%g %.2f %.2f %.2f %.2f", s.Grade, s.MAP.Mean, s.RPrecision.Mean, s.Precision.Mean, s.ErrorRate.Mean)
			rows = append(rows, append([]string{method.name}, strings.Fields(figures)...))
		}
	}
	nb.Table(rows)
	return nil
}
