package ontology

import (
	"cmp"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/reading"
	"github.com/svcmine/svcmine/spec/internal/xmltree"
)

// Load reads RDF/XML files, and the .owl, .rdf, .rdfs and .xml files in folders,
// as one ontology. In a folder, a file that cannot be read costs a warning. It is
// an error if a lone file cannot be read, or if no subclass link is found.
func Load(paths ...string) (o *Ontology, warnings []error, err error) {
	r := reader{links: map[string][]string{}}
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err != nil:
		case info.IsDir():
			err = r.folder(path)
		default:
			err = r.file(path)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return r.finish(strings.Join(paths, ", "))
}

// Parse reads one RDF/XML document. The name is that of its file, which is used
// in messages and is its URI if it states no xml:base.
func Parse(from io.Reader, name string) (o *Ontology, warnings []error, err error) {
	r := reader{links: map[string][]string{}}
	data, err := reading.ReadAll(from)
	if err != nil {
		return nil, nil, &fault.FileError{File: name, Err: err}
	}
	if err := r.document(spec.Source{Name: name, Data: data}); err != nil {
		return nil, nil, err
	}
	return r.finish(name)
}

type reader struct {
	links    map[string][]string
	warnings []error
}

func (r *reader) finish(where string) (*Ontology, []error, error) {
	if len(r.links) == 0 {
		err := fault.Errorf(fault.ErrEmpty, "no rdfs:subClassOf link was found in RDF/XML")
		return nil, r.warnings, &fault.FileError{File: where, Err: err}
	}
	return New(r.links), r.warnings, nil
}

func (r *reader) folder(dir string) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.Contains("/"+name, "/.") &&
			slices.Contains([]string{".owl", ".rdf", ".rdfs", ".xml"}, strings.ToLower(filepath.Ext(name))) {
			err = r.file(filepath.Join(dir, name))
		}
		if err != nil {
			r.warnings = append(r.warnings, err)
		}
		return nil
	})
}

func (r *reader) file(path string) error {
	dir := filepath.Dir(path)
	return r.document(spec.Source{Name: filepath.Base(path), FS: os.DirFS(dir), Dir: dir})
}

func (r *reader) document(source spec.Source) error {
	source.Warn = func(warning error) { r.warnings = append(r.warnings, warning) }
	job := reading.New(source)
	root, err := reading.Main(job, xmltree.Parse)
	if err != nil {
		return err
	}
	if root.Name.Local != "RDF" {
		return job.Errorf(root.Place, fault.ErrFormat, "not RDF/XML: the root element is <%.80s>, not <rdf:RDF>", root.Name.Local)
	}
	r.visit(job, root, filepath.Base(source.Name))
	return job.Finish()
}

// visit records the links of e and of all inside it, where classes may be declared too.
func (r *reader) visit(job *reading.Job, e *xmltree.Element, base string) {
	if own := e.Attr("base"); own != "" {
		base = resolve(base, own)
	}
	for link := range e.All("subClassOf") {
		class, parent := subject(e, base), ""
		if resource := link.Attr("resource"); resource != "" {
			parent = resolve(base, resource)
		} else if len(link.Children) > 0 {
			parent = subject(link.Children[0], base) // A restriction has no URI.
		}
		if !job.Spend(base, class, parent) {
			return
		}
		if class != "" && parent != "" {
			r.links[class] = append(r.links[class], parent)
		}
	}
	for _, child := range e.Children {
		r.visit(job, child, base)
	}
}

// subject returns the URI of the resource that e describes, or "".
func subject(e *xmltree.Element, base string) string {
	if id := e.Attr("ID"); id != "" {
		return resolve(base, "#"+id)
	}
	if about := e.Attr("about"); about != "" {
		return resolve(base, about)
	}
	return ""
}

func resolve(base, reference string) string {
	if strings.HasPrefix(reference, "#") {
		base, _, _ = strings.Cut(base, "#")
		return base + reference
	}
	from, fromErr := url.Parse(base)
	to, toErr := url.Parse(reference)
	if cmp.Or(fromErr, toErr) != nil || to.IsAbs() || !from.IsAbs() {
		return reference
	}
	return reading.Unescape(from.ResolveReference(to).String())
}
