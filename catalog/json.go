package catalog

import (
	"bytes"
	"encoding/json"
	"time"
)

// form is a record in the catalogue's own JSON form.
type form struct {
	ID          string            `json:"id"`
	Name        string            `json:"name,omitempty"`
	Description string            `json:"description,omitempty"`
	Tags        []string          `json:"tags,omitempty"`
	Category    string            `json:"category,omitempty"`
	Published   day               `json:"published,omitzero"`
	Services    []string          `json:"services,omitzero"`
	Extra       map[string]string `json:"extra,omitempty"`
	Operations  []operationForm   `json:"operations,omitzero"`
}

type operationForm struct {
	Name    string   `json:"name"`
	Inputs  []string `json:"inputs"`
	Outputs []string `json:"outputs"`
}

// day is a time that is written as YYYY-MM-DD.
type day time.Time

func (d day) IsZero() bool { return time.Time(d).IsZero() }

func (d day) MarshalText() ([]byte, error) {
	return time.Time(d).AppendFormat(nil, time.DateOnly), nil
}

func (d *day) UnmarshalText(text []byte) error {
	t, err := time.Parse(time.DateOnly, string(text))
	*d = day(t)
	return err
}

// marshal leaves the escaping of HTML to the caller's encoder.
func (f form) marshal() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(f)
	return bytes.TrimSpace(out.Bytes()), err
}

func (f form) service() Service {
	return Service{ID: f.ID, Name: f.Name, Description: f.Description, Tags: f.Tags, Category: f.Category, Published: time.Time(f.Published), Extra: f.Extra}
}

func (f form) composition() Composition {
	return Composition{f.ID, f.Name, f.Description, f.Tags, f.Category, time.Time(f.Published), f.Services, f.Extra}
}

// MarshalJSON writes the catalogue's own form: id, name, description, tags,
// category, published (YYYY-MM-DD) and extra, without those that are empty. A
// service with a spec adds its operations, with the names of their fields.
func (s Service) MarshalJSON() ([]byte, error) {
	f := form{ID: s.ID, Name: s.Name, Description: s.Description, Tags: s.Tags, Category: s.Category, Published: day(s.Published), Extra: s.Extra}
	if s.Spec != nil {
		f.Operations = make([]operationForm, len(s.Spec.Operations))
		for i, op := range s.Spec.Operations {
			f.Operations[i] = operationForm{op.Name, s.Spec.Names(op.Input), s.Spec.Names(op.Output)}
		}
	}
	return f.marshal()
}

// UnmarshalJSON reads what [Service.MarshalJSON] writes, other than the operations.
func (s *Service) UnmarshalJSON(data []byte) error {
	var f form
	err := json.Unmarshal(data, &f)
	*s = f.service()
	return err
}

// MarshalJSON writes the form of [Service.MarshalJSON], with services added.
func (c Composition) MarshalJSON() ([]byte, error) { return c.form().marshal() }

func (c Composition) form() form {
	return form{
		ID: c.ID, Name: c.Name, Description: c.Description, Tags: c.Tags, Category: c.Category,
		Published: day(c.Published), Services: append([]string{}, c.Services...), Extra: c.Extra,
	}
}

// UnmarshalJSON reads what [Composition.MarshalJSON] writes.
func (c *Composition) UnmarshalJSON(data []byte) error {
	var f form
	err := json.Unmarshal(data, &f)
	*c = f.composition()
	return err
}
