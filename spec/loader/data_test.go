package loader_test

import (
	"encoding/json"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/dataset"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/loader"
)

func specsOf(t *testing.T, folder string) map[string]*spec.Service {
	t.Helper()
	read, err := loader.Load(t.Context(), []string{dataset.Path(t, folder)}, loader.Config{})
	require.NoError(t, err)
	specs := map[string]*spec.Service{}
	for _, s := range read.Services {
		specs[s.ID] = s.Spec
	}
	return specs
}

func rowsOf(t *testing.T, folder, name string) (rows [][]string) {
	t.Helper()
	data, err := os.ReadFile(dataset.Path(t, folder, name))
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(line, "\t"))
	}
	return rows[1:]
}

func TestEveryWSDLIsRead(t *testing.T) {
	specs := specsOf(t, "wsdl")
	for _, row := range rowsOf(t, "wsdl", "MANIFEST.tsv") {
		path, kind, stated := row[0], row[2], row[6]
		if kind == "unparsed" {
			continue
		}
		s := specs[path]
		if s == nil { // It must be only a part of another, and can still be read alone.
			require.Equal(t, "0", stated, path)
			read, err := loader.Load(t.Context(), []string{dataset.Path(t, "wsdl", path)}, loader.Config{})
			require.NoError(t, err)
			s = read.Services[0].Spec
		}
		own := 0
		for _, op := range s.Operations {
			if !op.Imported {
				own++
			}
		}
		require.Equal(t, "WSDL "+kind+" "+stated, string(s.Format)+" "+strconv.Itoa(own), path)
	}
}

func TestEveryOpenAPIDocumentIsRead(t *testing.T) {
	specs := specsOf(t, "openapi")
	for _, row := range rowsOf(t, "openapi", "labels.tsv") {
		require.Contains(t, specs, row[0])
		require.Equal(t, row[5], strconv.Itoa(len(specs[row[0]].Operations)), row[0])
	}
}

func TestEveryMCPListIsRead(t *testing.T) {
	specs := specsOf(t, "mcp")
	require.Len(t, specs, 47)
	for path, s := range specs {
		data, err := os.ReadFile(dataset.Path(t, "mcp", path))
		require.NoError(t, err)
		var list struct{ Tools []struct{} }
		require.NoError(t, json.Unmarshal(data, &list))
		require.Len(t, s.Operations, len(list.Tools), path)
	}
}
