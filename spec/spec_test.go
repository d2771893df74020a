package spec_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/spec"
)

func object(fields ...spec.Field) *spec.Type { return &spec.Type{Kind: spec.Object, Fields: fields} }

var names = new(spec.Service).Names

// doubling returns a type with 2^levels paths through as many types as levels.
func doubling(levels int) *spec.Type {
	t := object(spec.Field{Name: "leaf"})
	for i := range levels {
		t = object(spec.Field{Name: fmt.Sprint("a", i), Type: t}, spec.Field{Name: fmt.Sprint("b", i), Type: t})
	}
	return t
}

func TestReuseIsNotRecursion(t *testing.T) {
	base := object(spec.Field{Name: "id"})
	address := &spec.Type{Includes: []*spec.Type{base, base}, Fields: []spec.Field{{Name: "city"}, {Name: "id"}}}
	order := &spec.Type{Includes: []*spec.Type{base}, Fields: []spec.Field{{Name: "billing", Type: address}, {Name: "shipping", Type: address}}}
	require.Equal(t, []string{"id", "billing", "id", "city", "shipping", "id", "city"}, names(order))
	require.Empty(t, order.Expand(1)[1].Children)

	base.Fields = append(base.Fields, spec.Field{Name: "order", Type: order})
	require.Equal(t, []string{"id", "order", "billing", "id", "order", "city", "shipping", "id", "order", "city"}, names(order))
	require.Equal(t, []string{}, names(nil))
}

func TestExpansionIsBoundedAndKeepsEveryName(t *testing.T) {
	all := names(doubling(50))
	require.Less(t, len(all), 1000)
	require.Subset(t, all, []string{"a0", "b0", "a49", "leaf"})

	require.Len(t, names(object(make([]spec.Field, 3*spec.MaxFields)...)), 1, "leaves of one name are one")
	wide := object()
	for i := range 2 * spec.MaxFields {
		wide.Fields = append(wide.Fields, spec.Field{Name: fmt.Sprint(i)})
	}
	require.Len(t, names(wide), spec.MaxFields)
	for operations, want := range map[int]int{1: spec.MaxFields, 1000: 2500, 100_000: 500} {
		s := spec.Service{Operations: make([]spec.Operation, operations)}
		require.Len(t, s.Names(wide), want)
	}
}

func TestFieldsGivesEachOnceAtItsHighestLevel(t *testing.T) {
	inner := object(spec.Field{Name: "x"})
	outer := &spec.Type{Fields: []spec.Field{{Name: "deep", Type: object(spec.Field{Name: "mid", Type: inner})}, {Name: "near", Type: inner}}}
	outer.Includes = []*spec.Type{outer, nil}
	var got []string
	for field, level := range new(spec.Service).Fields([]*spec.Type{outer, nil, outer}, 9) {
		got = append(got, fmt.Sprint(field.Name, level))
	}
	require.Equal(t, []string{"deep1", "near1", "mid2", "x2"}, got)
}

func service() *spec.Service {
	input := object(spec.Field{Name: "city", Description: "Where.", Concepts: []string{"urn:c#City"}})
	input.Fields = append(input.Fields, spec.Field{Name: "next", Type: input})
	return &spec.Service{Name: "Weather", Description: "Forecasts.", Version: "1", Format: spec.MCP, Operations: []spec.Operation{
		{Name: "get", Alias: "getIt", Summary: "Gets.", Description: "At length.", Tags: []string{"sky"}, Input: input, Output: doubling(40)},
		{Name: "get~2", Tags: []string{"sky"}, Input: input, Imported: true},
		{Name: "get"},
		{Name: "get"},
	}}
}

func TestAnExcerptReadsOnlyNearFields(t *testing.T) {
	wide, far := object(make([]spec.Field, 700)...), object(spec.Field{Name: "far"})
	for range 5000 {
		far = &spec.Type{Includes: []*spec.Type{far}}
	}
	count := func(s spec.Service, message *spec.Type) (n int) {
		for range s.Fields([]*spec.Type{message}, 1) {
			n++
		}
		return n
	}
	whole, excerpt := spec.Service{}, spec.Service{Excerpt: true}
	require.Equal(t, []int{700, 1}, []int{count(whole, wide), count(whole, far)})
	require.Equal(t, []int{500, 0}, []int{count(excerpt, wide), count(excerpt, far)})
}

func TestText(t *testing.T) {
	text := service().Text()
	require.Equal(t, spec.Text{
		Names: "get\ngetIt\nget~2", Summaries: "Gets.", Descriptions: "At length.", Tags: "sky",
		Inputs: "city\nnext", InputNotes: "Where.", Context: "Weather\nForecasts.",
	}, text)
	require.Equal(t, "Weather Forecasts. get getIt get~2 Gets. At length. sky city next", strings.ReplaceAll(text.String(), "\n", " "))
	require.Zero(t, (*spec.Service)(nil).Text())
}

func TestSplit(t *testing.T) {
	whole := service()
	whole.Description = "x" + strings.Repeat("é", 1000)
	keys, excerpts := whole.Split()
	require.Equal(t, []string{"get", "get~2", "get~3", "get~4"}, keys)
	require.True(t, excerpts[1].Excerpt)
	require.Len(t, excerpts[1].Operations, 1)
	require.Same(t, whole.Operations[1].Input, excerpts[1].Operations[0].Input)
	require.Equal(t, whole.Description[:1000-1], excerpts[1].Description)
}
