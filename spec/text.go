package spec

import (
	"slices"
	"strconv"
	"strings"
)

// Text is what a service says in words, by role, for a search index to weigh.
// Each part holds one item a line.
type Text struct {
	Names        string // The operations' names and aliases.
	Summaries    string // The operations' summaries.
	Descriptions string // The operations' descriptions.
	Tags         string // The operations' tags, each once.
	Inputs       string // The names of the input fields.
	InputNotes   string // The descriptions of the input fields.
	Context      string // The service's own name and description.
}

// textLevels is how deep a field can lie and still say what an operation is for.
const textLevels = 3

// Text gathers the text of s, which may be nil.
func (s *Service) Text() Text {
	if s == nil {
		return Text{}
	}
	var names, summaries, descriptions, tags, inputs, notes []string
	for _, op := range s.Operations {
		names = append(names, op.Name, op.Alias)
		summaries = append(summaries, op.Summary)
		descriptions = append(descriptions, op.Description)
		tags = append(tags, op.Tags...)
	}
	for field := range s.Fields(s.Inputs(), textLevels) {
		inputs = append(inputs, field.Name)
		notes = append(notes, field.Description)
	}
	return Text{
		Names: lines(names...), Summaries: lines(summaries...), Descriptions: lines(descriptions...),
		Tags: lines(tags...), Inputs: lines(inputs...), InputNotes: lines(notes...),
		Context: lines(s.Name, s.Description),
	}
}

// String joins the parts, leaving out InputNotes, which would drown the rest.
func (t Text) String() string {
	return lines(t.Context, t.Names, t.Summaries, t.Descriptions, t.Tags, t.Inputs)
}

// lines joins the distinct items that are not empty.
func lines(items ...string) string {
	seen := map[string]bool{"": true}
	return strings.Join(slices.DeleteFunc(items, func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	}), "\n")
}

// Inputs returns the input of each operation.
func (s *Service) Inputs() []*Type { return s.messages(func(op *Operation) *Type { return op.Input }) }

// Outputs returns the output of each operation.
func (s *Service) Outputs() []*Type {
	return s.messages(func(op *Operation) *Type { return op.Output })
}

func (s *Service) messages(of func(*Operation) *Type) []*Type {
	types := make([]*Type, len(s.Operations))
	for i := range s.Operations {
		types[i] = of(&s.Operations[i])
	}
	return types
}

// maxContext is the most bytes of its service's description that an excerpt keeps.
const maxContext = 1000

// Split returns an excerpt for each operation: a service with that operation
// alone, which shares its types with s and keeps the first 1,000 bytes of its
// description. Its key is the operation's name, with "~2", "~3" and so on added
// where a name repeats.
func (s *Service) Split() (keys []string, excerpts []*Service) {
	whole := *s
	if len(s.Description) > maxContext {
		whole.Description = strings.ToValidUTF8(s.Description[:maxContext], "")
	}
	uses := map[string]int{}
	for i, op := range s.Operations {
		key := op.Name
		for uses[key] > 0 {
			uses[op.Name]++
			key = op.Name + "~" + strconv.Itoa(uses[op.Name])
		}
		uses[key] = 1
		excerpt := whole
		excerpt.Operations, excerpt.Excerpt = s.Operations[i:i+1:i+1], true
		keys, excerpts = append(keys, key), append(excerpts, &excerpt)
	}
	return keys, excerpts
}
