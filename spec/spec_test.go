package spec_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/spec"
)

func object(fields ...spec.Field) *spec.Type { return &spec.Type{Kind: spec.Object, Fields: fields} }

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
	require.Equal(t, []string{"id", "billing", "id", "city", "shipping", "id", "city"}, order.Names())
	require.Empty(t, order.Expand(1)[1].Children)

	base.Fields = append(base.Fields, spec.Field{Name: "order", Type: order})
	require.Equal(t, []string{"id", "order", "billing", "id", "order", "city", "shipping", "id", "order", "city"}, order.Names())
	require.Equal(t, []string{}, (*spec.Type)(nil).Names())
}

func TestExpansionIsBoundedAndKeepsEveryName(t *testing.T) {
	names := doubling(50).Names()
	require.Less(t, len(names), 2*spec.RepeatFields)
	require.Subset(t, names, []string{"a0", "b0", "a49", "leaf"})

	require.Len(t, object(make([]spec.Field, 3*spec.MaxFields)...).Names(), 1, "leaves of one name are one")
	wide := object()
	for i := range 2 * spec.MaxFields {
		wide.Fields = append(wide.Fields, spec.Field{Name: fmt.Sprint(i)})
	}
	require.Len(t, wide.Names(), spec.MaxFields)
}

func TestFieldsGivesEachOnceAtItsHighestLevel(t *testing.T) {
	inner := object(spec.Field{Name: "x"})
	outer := &spec.Type{Fields: []spec.Field{{Name: "deep", Type: object(spec.Field{Name: "mid", Type: inner})}, {Name: "near", Type: inner}}}
	outer.Includes = []*spec.Type{outer, nil}
	var got []string
	for field, level := range spec.Fields(outer, nil, outer) {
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
	require.Equal(t, []int{spec.RepeatFields, 0}, []int{count(excerpt, wide), count(excerpt, far)})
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
	whole.Description = "x" + strings.Repeat("é", spec.MaxContext)
	keys, excerpts := whole.Split()
	require.Equal(t, []string{"get", "get~2", "get~3", "get~4"}, keys)
	require.True(t, excerpts[1].Excerpt)
	require.Len(t, excerpts[1].Operations, 1)
	require.Same(t, whole.Operations[1].Input, excerpts[1].Operations[0].Input)
	require.Equal(t, whole.Description[:spec.MaxContext-1], excerpts[1].Description)
}

func saved(tb testing.TB, list spec.List) []byte {
	tb.Helper()
	var file bytes.Buffer
	_, err := list.WriteTo(&file)
	require.NoError(tb, err)
	return file.Bytes()
}

func TestListKeepsSharingAndRecursion(t *testing.T) {
	_, excerpts := service().Split()
	list := append(spec.List{nil}, excerpts...)
	file := saved(t, list)
	require.Less(t, len(file), 2000)
	loaded, err := spec.ReadList(bytes.NewReader(file))
	require.NoError(t, err)
	require.Equal(t, file, saved(t, loaded))
	require.Nil(t, loaded[0])
	require.Equal(t, list[1].Text(), loaded[1].Text())
	input := loaded[1].Operations[0].Input
	require.Same(t, input, loaded[2].Operations[0].Input)
	require.Same(t, input, input.Fields[1].Type)

	body := saved(t, spec.List{{}})[modelfile.HeaderSize:]
	body[len(body)-3] = 20 // The number of the format's name.
	_, err = spec.ReadList(bytes.NewReader(modelfile.Seal(body)))
	require.ErrorIs(t, err, fault.ErrFormat)
}
