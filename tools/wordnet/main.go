// Wordnet packs the WordNet 3.0 database into the table that text/wordnet embeds,
// whose layout is described there.
//
//	go run ./wordnet DATABASE_FOLDER OUTPUT_FILE
package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// parts are the files' endings, in the order of wordnet.Part.
var parts = [...]string{"noun", "verb", "adj", "adv"}

// key finds a synset: by its part of speech and its offset in that data file.
type key struct {
	part   int
	offset string
}

type synset struct {
	name    string // As NLTK has it, such as "dog.n.01".
	parents []key
	id      int
}

type entry struct {
	senses [len(parts)][]key
	tagged [len(parts)]int
	bases  [len(parts)][]string
}

type database struct {
	folder  string
	synsets map[key]*synset
	entries map[string]*entry
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: wordnet DATABASE_FOLDER OUTPUT_FILE")
	}
	db := database{os.Args[1], map[key]*synset{}, map[string]*entry{}}
	for part := range parts {
		db.readIndex(part)
		db.readData(part)
		for _, fields := range db.lines(parts[part] + ".exc") {
			db.entry(fields[0]).bases[part] = fields[1:]
		}
	}
	db.readCounts()
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // The level is valid.
	_, err := w.Write(db.table())
	if err = cmp.Or(err, w.Close(), os.WriteFile(os.Args[2], packed.Bytes(), 0o644)); err != nil {
		log.Fatal(err)
	}
}

// lines returns the fields of each line of a file, after its licence.
func (db database) lines(name string) (lines [][]string) {
	data, err := os.ReadFile(filepath.Join(db.folder, name))
	if err != nil {
		log.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if !strings.HasPrefix(line, " ") {
			lines = append(lines, strings.Fields(line))
		}
	}
	return lines
}

func number(s string, base int) int {
	n, err := strconv.ParseInt(s, base, 32)
	if err != nil {
		log.Fatal(err)
	}
	return int(n)
}

func (db database) entry(word string) *entry {
	if db.entries[word] == nil {
		db.entries[word] = &entry{}
	}
	return db.entries[word]
}

// readIndex reads lines of: lemma, part, number of senses, ..., the senses' offsets.
func (db database) readIndex(part int) {
	for _, fields := range db.lines("index." + parts[part]) {
		e := db.entry(fields[0])
		for _, offset := range fields[len(fields)-number(fields[2], 10):] {
			e.senses[part] = append(e.senses[part], key{part, offset})
		}
	}
}

// readData reads lines of: offset, file, type, number of words, two fields for each
// word, number of pointers, four fields for each pointer.
func (db database) readData(part int) {
	for _, fields := range db.lines("data." + parts[part]) {
		self := key{part, fields[0]}
		lemma, _, _ := strings.Cut(strings.ToLower(fields[4]), "(")
		s := &synset{name: fmt.Sprintf("%s.%s.%02d", lemma, fields[2], 1+slices.Index(db.entry(lemma).senses[part], self))}
		pointers := fields[4+2*number(fields[3], 16):]
		for pointer := range slices.Chunk(pointers[1:][:4*number(pointers[0], 10)], 4) {
			if pointer[0] == "@" || pointer[0] == "@i" { // A hypernym, of a kind or of an instance.
				s.parents = append(s.parents, key{part, pointer[1]})
			}
		}
		db.synsets[self] = s
	}
}

// readCounts reads lines of: lemma%type:..., sense number, times tagged.
func (db database) readCounts() {
	partOfType := map[byte]int{'1': 0, '2': 1, '3': 2, '4': 3, '5': 2}
	for _, fields := range db.lines("cntlist.rev") {
		lemma, rest, _ := strings.Cut(fields[0], "%")
		if e := db.entries[lemma]; e != nil {
			e.tagged[partOfType[rest[0]]] += number(fields[2], 10)
		}
	}
}

func (db database) table() []byte {
	sorted := slices.SortedFunc(maps.Values(db.synsets), func(a, b *synset) int { return cmp.Compare(a.name, b.name) })
	for id, s := range sorted {
		s.id = id
	}
	var out []byte
	for _, s := range sorted {
		var ids []string
		for _, parent := range s.parents {
			ids = append(ids, strconv.Itoa(db.synsets[parent].id))
		}
		out = fmt.Appendln(out, strings.Join(ids, " "))
	}
	out = append(out, "=\n"...)
	for _, word := range slices.Sorted(maps.Keys(db.entries)) {
		e := db.entries[word]
		out = append(out, word...)
		for part, letter := range "nvar" {
			for _, sense := range e.senses[part] {
				out = fmt.Appendf(out, " %c%d", letter, db.synsets[sense].id)
			}
			if e.tagged[part] > 0 {
				out = fmt.Appendf(out, " %c#%d", letter, e.tagged[part])
			}
			for _, base := range e.bases[part] {
				out = fmt.Appendf(out, " %c>%s", letter, base)
			}
		}
		out = append(out, '\n')
	}
	return out
}
