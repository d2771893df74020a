package specfile_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/internal/specfile"
	"github.com/svcmine/svcmine/spec"
)

func Example() {
	var file bytes.Buffer
	if _, err := (specfile.List{{Name: "Weather"}, nil}).WriteTo(&file); err != nil {
		panic(err)
	}
	list, err := specfile.Read(&file)
	fmt.Println(list[0].Name, list[1], err)
	// Output: Weather <nil> <nil>
}

func service() *spec.Service {
	input := &spec.Type{Name: "Query", Kind: spec.Object, Fields: []spec.Field{{Name: "city", Description: "Where.", Concepts: []string{"urn:c#City"}}}}
	input.Fields = append(input.Fields, spec.Field{Name: "next", Type: input})
	return &spec.Service{Name: "Weather", Description: "Forecasts.", Version: "1", Format: spec.MCP, Operations: []spec.Operation{
		{Name: "get", Alias: "getIt", Summary: "Gets.", Description: "At length.", Tags: []string{"sky"}, Input: input, Output: &spec.Type{Includes: []*spec.Type{input}}},
		{Name: "put", Input: input, Imported: true},
	}}
}

func saved(tb testing.TB, list specfile.List) []byte {
	tb.Helper()
	var file bytes.Buffer
	_, err := list.WriteTo(&file)
	require.NoError(tb, err)
	return file.Bytes()
}

func TestListKeepsSharingAndRecursion(t *testing.T) {
	_, excerpts := service().Split()
	list := append(specfile.List{nil}, excerpts...)
	file := saved(t, list)
	loaded, err := specfile.Read(bytes.NewReader(file))
	require.NoError(t, err)
	require.Equal(t, file, saved(t, loaded))
	require.Nil(t, loaded[0])
	require.Equal(t, list[1].Text(), loaded[1].Text())
	input := loaded[1].Operations[0].Input
	require.Same(t, input, loaded[2].Operations[0].Input)
	require.Same(t, input, input.Fields[1].Type)

	body := saved(t, specfile.List{{}})[modelfile.HeaderSize:]
	body[len(body)-3] = 20 // The number of the format's name.
	_, err = specfile.Read(bytes.NewReader(modelfile.Seal(body)))
	require.ErrorIs(t, err, fault.ErrFormat)
}
