package catalog

import (
	"regexp"
	"strings"
	"sync"

	"github.com/svcmine/svcmine/internal/table"
)

// usualHeadings lists each field's headings as keys, the surest first.
var usualHeadings = [fieldCount]string{
	idField:   "id identifier uid uuid guid slug pk",
	nameField: "name title displayname nom nombre nome naam titel titre titulo título название 名称 名前 이름",
	descriptionField: "description desc descr descriptions longdescription fulldescription summary shortdescription " +
		"about overview abstract intro introduction text details documentation query requirement " +
		"beschreibung descripción descrição descricao descrizione beschrijving описание 描述 简介 说明 説明 설명",
	tagsField: "tags tag taglist tagnames keywords keyword labels topics secondarycategories secondarycategory categories " +
		"schlagwörter motsclés etiquetas теги 标签 タグ 태그",
	categoryField: "category primarycategory maincategory categoryname classification class kategorie catégorie categorie categoría categoria категория 类别 分类 カテゴリ 카테고리",
	publishedField: "published publisheddate publishdate publishedat publishedon datepublished publicationdate pubdate publishtime " +
		"submitted submitteddate submitdate submittedat submittedon datesubmitted submissiondate submittime " +
		"released releasedate launched launchdate registered registeredat registrationdate " +
		"created createdat createdon createddate createdate datecreated creationdate createdtime createtime creationtime " +
		"added dateadded addeddate addedat addedon date datetime timestamp calledat starttime time year datum fecha дата 日期",
}

// kind is what differs between files of services and of compositions.
type kind struct {
	noun     string
	subjects []string           // What a record may be called, which may start a heading: "api", as in api_name.
	headings map[string]meaning // By key.
	lists    []string           // The JSON keys that may hold the records.
	bare     string             // The heading of lists that a JSON object holds by id.
}

// meaning is the field that a heading stands for. The lowest rank in a file wins.
type meaning struct {
	field field
	rank  int
}

var (
	serviceSubjects = strings.Fields("service api webservice webapi tool")
	serviceKind     = sync.OnceValue(func() *kind { return newKind("service", serviceSubjects) })
	compositionKind = sync.OnceValue(func() *kind {
		k := newKind("composition", strings.Fields("composition mashup app application workflow project request trace client caller consumer"))
		k.bare = fieldNames[servicesField]
		for pattern := range strings.FieldsSeq("*s *ids *slist *list *names related*s used*s *sused member*s component*s *id * *name related* used* *used called*") {
			for _, subject := range serviceSubjects {
				k.add(servicesField, strings.Replace(pattern, "*", subject, 1))
			}
		}
		for key := range strings.FieldsSeq("components members uses dependencies integrations") {
			k.add(servicesField, key)
		}
		return k
	})
)

func newKind(noun string, subjects []string) *kind {
	k := &kind{noun: noun, subjects: subjects, headings: map[string]meaning{}}
	for f, keys := range usualHeadings {
		for key := range strings.FieldsSeq(keys) {
			k.add(field(f), key)
		}
	}
	for _, subject := range subjects {
		k.headings[subject] = meaning{nameField, len(k.headings) + 1}
		k.lists = append(k.lists, subject+"s")
	}
	k.lists = append(k.lists, strings.Fields("items records results entries rows data result hits values")...)
	return k
}

// add ranks a key after the others, alone and then after each subject.
func (k *kind) add(f field, key string) {
	keys := []string{key}
	for _, subject := range k.subjects {
		keys = append(keys, subject+key, subject+"s"+key)
	}
	for _, key := range keys {
		if _, taken := k.headings[key]; !taken {
			k.headings[key] = meaning{f, len(k.headings) + 1}
		}
	}
}

// wrapping matches what may stand around a usual heading: the envelope that an
// API puts a record's fields in, a database's type, a language, or a remark.
var wrapping = regexp.MustCompile(`(?i)^(?:(?:fields|attributes|properties|metadata|_source|info|function|server|node|data)\.)+` +
	`|(?:\.\$\w+|\._?seconds|[ ._-](?:en|english|text|utc)|\s*[(\[].*[)\]])+$`)

// meaning returns what a heading stands for, if anything.
func (k *kind) meaning(heading string, mapped Columns) (meaning, bool) {
	const wrapped, described = 1 << 20, 1 << 21 // Ranks after those of all the usual headings.
	key, headings := table.Key(heading), mapped.byField()
	for f, heading := range headings {
		if key != "" && table.Key(*heading) == key {
			return meaning{field(f), 0}, true
		}
	}
	m, ok := k.headings[key]
	if !ok { // A list may be spread over tag1, tag2 and so on.
		m, ok = k.headings[strings.TrimRight(key, "0123456789")]
		ok = ok && m.field.isList()
	}
	if !ok {
		m, ok = k.headings[table.Key(wrapping.ReplaceAllString(heading, ""))]
		m.rank += wrapped
	}
	if !ok && strings.HasSuffix(key, "description") && k.noun == "service" && !strings.Contains(heading, ".") { // A call log describes other things too.
		m, ok = meaning{descriptionField, described}, true
	}
	return m, ok && *headings[m.field] == ""
}
