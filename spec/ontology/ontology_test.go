package ontology_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/spec/ontology"
)

const books = `<!DOCTYPE rdf:RDF [<!ENTITY site "http://example.com">]>
<rdf:RDF xml:base="&site;/books.owl" xmlns:owl="http://www.w3.org/2002/07/owl#"
    xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
  <owl:Class rdf:ID="Novel">
    <rdfs:subClassOf><owl:Restriction/></rdfs:subClassOf>
    <rdfs:subClassOf>
      <owl:Class rdf:about="#Book"><rdfs:subClassOf rdf:resource="things.owl#Product"/></owl:Class>
    </rdfs:subClassOf>
  </owl:Class>
</rdf:RDF>`

func Example() {
	o, _, err := ontology.Parse(strings.NewReader(books), "books.owl")
	if err != nil {
		panic(err)
	}
	for class, distance := range o.Ancestors("http://example.com/books.owl#Novel") {
		fmt.Println(distance, class)
	}
	// Output:
	// 1 http://example.com/books.owl#Book
	// 2 http://example.com/things.owl#Product
}

func TestAncestorsAreNearestAndOnce(t *testing.T) {
	o := ontology.New(map[string][]string{"a": {"b", "c", "b"}, "b": {"c", "d"}, "d": {"a"}})
	require.Equal(t, map[string]int{"b": 1, "c": 1, "d": 2}, maps.Collect(o.Ancestors("a")))
	require.Empty(t, maps.Collect(o.Ancestors("z")))
	require.Empty(t, maps.Collect((*ontology.Ontology)(nil).Ancestors("a")))
}

func TestOpen(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"books.owl": books, "broken.owl": "@prefix : <x> .", "notes.txt": "", "page.xml": "<html/>",
		"things.owl": `<RDF><Class ID="Product"><subClassOf resource="#Thing"/></Class></RDF>`,
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	o, warnings, err := ontology.Load(dir)
	require.NoError(t, err)
	require.Len(t, warnings, 2)
	require.ErrorContains(t, warnings[0], "broken.owl")
	require.Equal(t, map[string]int{"http://example.com/things.owl#Product": 1, "things.owl#Thing": 2},
		maps.Collect(o.Ancestors("http://example.com/books.owl#Book")), "a file with no xml:base is known by its name")

	_, _, err = ontology.Load(filepath.Join(dir, "page.xml"))
	require.ErrorIs(t, err, fault.ErrFormat)
	_, _, err = ontology.Load(filepath.Join(dir, "gone"))
	require.ErrorIs(t, err, os.ErrNotExist)
	_, _, err = ontology.Load(t.TempDir())
	require.ErrorIs(t, err, fault.ErrEmpty)
}

func TestSaving(t *testing.T) {
	o := ontology.New(map[string][]string{"a": {"b"}})
	var file bytes.Buffer
	_, err := o.WriteTo(&file)
	require.NoError(t, err)
	body := bytes.Clone(file.Bytes()[modelfile.HeaderSize:])
	loaded, err := ontology.Read(&file)
	require.NoError(t, err)
	require.Equal(t, o, loaded)

	body[len(body)-2] = 20 // The parent of a.
	_, err = ontology.Read(bytes.NewReader(modelfile.Seal(body)))
	require.ErrorIs(t, err, fault.ErrFormat)
}

func FuzzParse(f *testing.F) {
	f.Add(books)
	f.Fuzz(func(t *testing.T, text string) {
		o, _, err := ontology.Parse(strings.NewReader(text), "a.owl")
		require.Equal(t, err == nil, o.Len() > 0)
	})
}
