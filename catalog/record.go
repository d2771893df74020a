package catalog

import (
	"strings"
	"time"

	"github.com/svcmine/svcmine/spec"
)

// Service is a web service, an API or a tool. Only ID is required.
type Service struct {
	ID          string
	Name        string
	Description string
	Tags        []string
	Category    string
	Published   time.Time         // The zero time means unknown.
	Spec        *spec.Service     // Nil unless the service was read from a spec.
	Extra       map[string]string // The file's other columns, by heading.
}

// Text returns all that describes the service: its name, description, tags and
// the words of its spec. The category is left out, since clusterings are scored
// against it.
func (s Service) Text() string {
	if s.Spec == nil {
		return joinText(s.Name, s.Description, s.Tags)
	}
	// A service from a spec repeats some of it, which must not count twice.
	said := map[string]bool{}
	lines := strings.Split(joinText(s.Name, s.Description, s.Tags), "\n")
	for _, line := range lines {
		said[line] = true
	}
	for line := range strings.SplitSeq(s.Spec.Text().String(), "\n") {
		if !said[line] {
			lines = append(lines, line)
		}
	}
	return joinText("", "", lines)
}

// Composition is a mashup, an application or a request that uses services.
// Only ID is required.
type Composition struct {
	ID          string
	Name        string
	Description string
	Tags        []string
	Category    string
	Published   time.Time // The zero time means unknown.
	// Services names the services used, by id or by name. In a [Catalog], each
	// that is known stands once, by id.
	Services []string
	Extra    map[string]string // The file's other columns, by heading.
}

// Text returns the composition's name, description and tags.
func (c Composition) Text() string { return joinText(c.Name, c.Description, c.Tags) }

// joinText puts each part that is not empty on a line of its own.
func joinText(name, description string, words []string) string {
	parts := make([]string, 0, 2+len(words))
	for _, group := range [][]string{{name, description}, words} {
		for _, part := range group {
			if part != "" {
				parts = append(parts, part)
			}
		}
	}
	return strings.Join(parts, "\n")
}
