package catalog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/table"
)

// Columns gives the heading, or the JSON key, that holds each field of a
// record, whatever its letter case and punctuation. An empty one is looked for
// under its usual names, and "-" means that no column holds the field.
type Columns struct {
	ID, Name, Description, Tags, Category, Published, Services string
}

// Set maps one field, given as a command line would: "description=About".
func (c *Columns) Set(mapping string) error {
	name, heading, _ := strings.Cut(mapping, "=")
	f := slices.Index(fieldNames[:], table.Key(name))
	if f < 0 || heading == "" {
		return fault.Errorf(fault.ErrConfig, "catalog: %.80q is not FIELD=HEADING, where FIELD is one of %s", mapping, strings.Join(fieldNames[:], ", "))
	}
	*c.byField()[f] = heading
	return nil
}

func (c *Columns) byField() [fieldCount]*string {
	return [...]*string{&c.ID, &c.Name, &c.Description, &c.Tags, &c.Category, &c.Published, &c.Services}
}

// field is a part of a record that a column can hold.
type field int

const (
	idField field = iota
	nameField
	descriptionField
	tagsField
	categoryField
	publishedField
	servicesField
	fieldCount
	extraField = fieldCount
)

var fieldNames = [fieldCount]string{"id", "name", "description", "tags", "category", "published", "services"}

// usualHeadings lists each field's headings as keys, the surest first.
var usualHeadings = [fieldCount]string{
	idField:          "id identifier uid uuid slug",
	nameField:        "name title displayname",
	descriptionField: "description desc descriptions longdescription summary shortdescription about overview abstract text details documentation query requirement",
	tagsField:        "tags tag taglist tagnames keywords keyword labels topics secondarycategories secondarycategory categories",
	categoryField:    "category primarycategory maincategory categoryname classification class",
	publishedField: "published publisheddate publishdate publishedat publishedon datepublished publicationdate pubdate " +
		"submitted submitteddate submitdate submittedat datesubmitted submissiondate released releasedate launched launchdate " +
		"created createdat createdon createddate datecreated creationdate added dateadded addedon date datetime timestamp",
}

// kind is what differs between files of services and of compositions.
type kind struct {
	noun     string
	subjects []string           // What a record may be called, which may start a heading: "api", as in api_name.
	headings map[string]meaning // By key.
	lists    []string           // The JSON keys that may hold the records.
}

// meaning is the field that a heading stands for. The lowest rank in a file wins.
type meaning struct {
	field field
	rank  int
}

var (
	serviceSubjects = strings.Fields("service api webservice webapi tool")
	serviceKind     = sync.OnceValue(func() *kind { return newKind("service", serviceSubjects, nil) })
	compositionKind = sync.OnceValue(func() *kind {
		return newKind("composition", strings.Fields("composition mashup app application workflow project request client caller consumer"), usageHeadings())
	})
)

// usageHeadings lists the headings of a composition's services.
func usageHeadings() []string {
	var keys []string
	for pattern := range strings.FieldsSeq("*s *ids *slist *list *names related*s used*s *sused member*s component*s *id * *name related* used* called*") {
		for _, subject := range serviceSubjects {
			keys = append(keys, strings.Replace(pattern, "*", subject, 1))
		}
	}
	return append(keys, "components", "members", "uses")
}

func newKind(noun string, subjects, usage []string) *kind {
	k := &kind{noun: noun, subjects: subjects, headings: map[string]meaning{}}
	add := func(f field, key string) {
		if _, taken := k.headings[key]; !taken {
			k.headings[key] = meaning{f, len(k.headings) + 1}
		}
	}
	for f, keys := range usualHeadings {
		for key := range strings.FieldsSeq(keys) {
			add(field(f), key)
			for _, subject := range subjects {
				add(field(f), subject+key)
				add(field(f), subject+"s"+key)
			}
		}
	}
	for _, subject := range subjects {
		add(nameField, subject)
		k.lists = append(k.lists, subject+"s")
	}
	k.lists = append(k.lists, "items", "records", "results", "entries", "rows", "data", "result")
	for _, key := range usage {
		add(servicesField, key)
	}
	return k
}

// meaning returns what the heading with this key stands for, if anything.
func (k *kind) meaning(key string, mapped Columns) (meaning, bool) {
	headings := mapped.byField()
	for f, heading := range headings {
		if key != "" && table.Key(*heading) == key {
			return meaning{field(f), 0}, true
		}
	}
	m, ok := k.headings[key]
	if !ok { // A list may be spread over tag1, tag2 and so on.
		m, ok = k.headings[strings.TrimRight(key, "0123456789")]
		ok = ok && (m.field == tagsField || m.field == servicesField)
	}
	return m, ok && *headings[m.field] == ""
}

// sheet is a table whose columns have been given their meanings.
type sheet struct {
	*table.Table
	kind   *kind
	source Source
	fields []field            // Of each column.
	keys   [fieldCount]string // Of the column that holds each field; empty if none does.
}

func (k *kind) open(source Source) (*sheet, error) {
	opt := table.Options{Encoding: source.Encoding, Lists: k.lists, Known: func(key string) bool {
		_, ok := k.meaning(key, source.Columns)
		return ok
	}}
	s := &sheet{kind: k, source: source}
	var err error
	if source.Reader != nil {
		s.Table, err = table.Read(source.Reader, source.Path, opt)
	} else {
		s.Table, err = table.Load(source.Path, opt)
	}
	if err != nil {
		return nil, err
	}
	s.assign("")
	for f, heading := range source.Columns.byField() {
		holder := slices.Index(s.keys[:], table.Key(*heading))
		switch {
		case *heading == "" || *heading == "-":
		case holder < 0 || table.Key(*heading) == "":
			return nil, s.missing(field(f), fmt.Sprintf("no column is headed %.80q", *heading))
		case holder != f && field(f) != nameField: // One column may serve as both id and name.
			return nil, fault.Errorf(fault.ErrConfig, "catalog: the column %.80q is given for both %s and %s", *heading, fieldNames[holder], fieldNames[f])
		}
	}
	return s, nil
}

// assign gives each field the surest of the columns that could hold it, other
// than those with the ignored key.
func (s *sheet) assign(ignored string) {
	s.fields, s.keys = make([]field, len(s.Columns)), [fieldCount]string{}
	var best [fieldCount + 1]int
	meanings := make([]meaning, len(s.Columns))
	for i, heading := range s.Columns {
		key := table.Key(heading)
		m, ok := s.kind.meaning(key, s.source.Columns)
		if !ok || key == ignored {
			m = meaning{field: extraField}
		} else if s.keys[m.field] == "" || m.rank < best[m.field] {
			s.keys[m.field], best[m.field] = key, m.rank
		}
		meanings[i] = m
	}
	for i, m := range meanings {
		if s.fields[i] = m.field; m.rank != best[m.field] {
			s.fields[i] = extraField
		}
	}
}

func (s *sheet) has(f field) bool { return s.keys[f] != "" }

// lacks reports whether no column holds f, though the caller has not said so.
func (s *sheet) lacks(f field) bool { return !s.has(f) && *s.source.Columns.byField()[f] != "-" }

// missing is the error for a field that cannot be found.
func (s *sheet) missing(f field, problem string) error {
	const most = 30
	var found []string
	for _, heading := range s.Columns[:min(len(s.Columns), most)] {
		found = append(found, fmt.Sprintf("%.40q", heading))
	}
	if len(s.Columns) > most {
		found = append(found, "and "+strconv.Itoa(len(s.Columns)-most)+" more")
	}
	return s.Errorf(0, fault.ErrFormat, "%s; the columns found are %s: name the right one with %s", problem, strings.Join(found, ", "), s.option(f, "HEADING"))
}

// option spells the mapping of a field for the command line and for Go.
func (s *sheet) option(f field, heading string) string {
	return fmt.Sprintf("--%s-column %s=%s (Source.Columns)", s.kind.noun, fieldNames[f], heading)
}
