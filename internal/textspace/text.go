package textspace

import (
	"context"
	"regexp"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/text"
)

// leadWords is the length of a description's opening, which tends to say what
// the service is for.
const leadWords = 12

// Analyzer drops the words that any API's description or spec has, which say
// nothing of its subject.
func Analyzer() text.Analyzer {
	return text.Analyzer{StopWords: strings.Fields(`
		access add allow also api apis app application available based call com create data delete
		developer documentation enable example format functionality get http https id include
		information integrate json key let list manage method offer parameter patch platform protocol
		provide put request response rest restful retrieve return service set site soap support type
		update use user v1 v2 via web website www xml
		array bool boolean float int integer param params str string`)}
}

// Each pattern starts with a literal, which lets the matcher skip ahead.
var (
	htmlTag = regexp.MustCompile(`</?[a-zA-Z][^<>\n]{0,300}>`)
	link    = regexp.MustCompile(`https?://[!-~]+`)
)

// Text returns a service's text without markup and links.
func Text(s catalog.Service) string { return plain(s.Text()) }

func plain(s string) string {
	return link.ReplaceAllLiteralString(htmlTag.ReplaceAllLiteralString(s, " "), " ")
}

// documents returns each service's text, with its name and opening counted twice.
func documents(ctx context.Context, workers int, services []catalog.Service) ([]string, error) {
	docs := make([]string, len(services))
	return docs, parallel.For(ctx, workers, len(services), func(_, i int) error {
		s := services[i]
		parts := []string{Text(s), s.Name}
		for word := range strings.FieldsSeq(plain(s.Description)) {
			if parts = append(parts, word); len(parts) == 2+leadWords {
				break
			}
		}
		docs[i] = strings.Join(parts, " ")
		return nil
	})
}
