package catalog

import (
	"slices"
	"strings"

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

func (f field) isList() bool { return f == tagsField || f == servicesField }
