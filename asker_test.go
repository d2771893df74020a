package svcmine_test

import (
	"context"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/rank/bm25"
	"github.com/svcmine/svcmine/spec"
)

// asker calls every method of a model for which it has arguments. It works by
// reflection so that a new method is fuzzed from the day that it is written.
type asker struct {
	words     []string
	arguments []any
}

// newAsker takes its words and ids from the model's own file, so that they are known.
func newAsker(ctx context.Context, body []byte) *asker {
	words := []string{"weather"}
	for i, b := range body {
		if b < 2*24 {
			word := leadingString(body[i:min(i+24, len(body))])
			if word != "" && !strings.ContainsFunc(word, func(r rune) bool { return r < ' ' || r > unicode.MaxASCII }) {
				words = append(words, word)
			}
		}
	}
	slices.Sort(words)
	words = slices.Compact(words)
	var some []string
	for i := 0; i < len(words); i += 1 + len(words)/24 {
		some = append(some, words[i])
	}
	prose := strings.Join(some, " ")
	fields := &spec.Type{Kind: spec.Object}
	for _, word := range some {
		fields.Fields = append(fields.Fields, spec.Field{Name: word, Concepts: []string{word}})
	}
	query := &spec.Service{Name: prose, Operations: []spec.Operation{{Name: prose, Input: fields, Output: fields}}}
	services := []catalog.Service{{ID: "new", Name: some[0], Description: prose, Tags: some[:1], Spec: query}, {ID: "blank"}}
	composition := catalog.Composition{ID: "new", Description: prose, Services: some}
	return &asker{words: append([]string{prose}, words...), arguments: []any{
		ctx, io.Discard, uint64(1), words, [][]string{some}, bm25.Query(words...), []bm25.Document{{some}}, query, services, composition,
		rank.Options{Top: 50, Explain: true},
		discovery.Query{Text: prose, Chosen: some},
		discovery.Changes{Services: services, Compositions: []catalog.Composition{composition}},
	}}
}

// ask reports, for each method that it called, whether some call succeeded. If
// deep, it also asks the models that they return, such as parts and snapshots.
func (a *asker) ask(model any, deep bool) map[string]bool {
	if index, ok := model.(*discovery.Index); ok {
		model = index.WithPlugins(discovery.Plugins{Tokenizer: strings.Fields, Embedder: lengths{}})
	}
	receiver := reflect.ValueOf(model)
	answered, last := map[string]bool{}, lastIndex(receiver)
	for method, call := range receiver.Methods() {
		// A sparse matrix may rightly have billions of columns, which Transpose makes rows.
		if strings.HasPrefix(method.Name, "Save") || method.Name == "Transpose" {
			continue
		}
		// A matrix must be as wide as the model, and a string may have to be an id.
		for try := 0; try < len(matrices) && !answered[method.Name]; try++ {
			in, varies := a.argumentsOf(call.Type(), last, try)
			if len(in) < call.Type().NumIn() {
				break
			}
			if answered[method.Name] = a.follow(call.Call(in), deep); !varies {
				break
			}
		}
	}
	return answered
}

// follow reports whether a call succeeded, and asks the models among its results if deep.
func (a *asker) follow(results []reflect.Value, deep bool) bool {
	for _, result := range slices.Backward(results) {
		if _, failed := reflect.TypeAssert[error](result); failed {
			return false
		}
		if model, isModel := reflect.TypeAssert[io.WriterTo](result); deep && isModel && !result.IsZero() {
			a.ask(model, false)
		}
	}
	return true
}

// lastIndex returns the highest index that is below all of the model's sizes.
func lastIndex(receiver reflect.Value) int {
	var sizes []int
	for _, call := range receiver.Methods() {
		if call.Type() == reflect.TypeFor[func() int]() {
			sizes = append(sizes, int(call.Call(nil)[0].Int()))
		}
	}
	if len(sizes) == 0 {
		return 0
	}
	return slices.Min(sizes) - 1
}

// argumentsOf stops at a parameter for which it has nothing, and reports whether another try would differ.
func (a *asker) argumentsOf(method reflect.Type, index, try int) (in []reflect.Value, varies bool) {
	for parameter := range method.Ins() {
		fits := func(v any) bool { return reflect.TypeOf(v).AssignableTo(parameter) }
		switch at := slices.IndexFunc(a.arguments, fits); {
		case at >= 0 && !method.IsVariadic():
			in = append(in, reflect.ValueOf(a.arguments[at]))
		case fits(matrices[try]):
			in, varies = append(in, reflect.ValueOf(matrices[try])), true
		case fits("") && try < len(a.words):
			in, varies = append(in, reflect.ValueOf(a.words[try])), true
		case fits(index) && index >= 0:
			in = append(in, reflect.ValueOf(index))
		case parameter.Kind() == reflect.Struct && !fits(discovery.Plugins{}) || parameter == reflect.TypeFor[func(int) bool]():
			in = append(in, reflect.Zero(parameter))
		default:
			return in, false
		}
	}
	return in, varies
}

// matrices has one of each width. They pass for counts, and the square ones for distances.
var matrices = func() (all [64]*mat.Dense) {
	for n := range all {
		all[n] = mat.NewDense(min(n+1, 12), n+1, nil)
		all[n].Apply(func(i, j int, _ float64) float64 { return math.Abs(float64(i - j)) }, all[n])
	}
	return all
}()

// lengths is an embedder as wide as that of the golden index.
type lengths struct{}

func (lengths) Embed(_ context.Context, texts []string) (vectors [][]float32, _ error) {
	for _, text := range texts {
		vectors = append(vectors, []float32{1, float32(len(text))})
	}
	return vectors, nil
}
