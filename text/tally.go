package text

import "slices"

// tally is the documents that one worker has read, with terms numbered for that
// worker alone.
type tally struct {
	numbers     map[*form]int32 // Of the spellings. One whose form was forgotten just stands twice.
	spellings   []talliedSpelling
	termNumbers map[string]int32
	terms       []talliedTerm
	docs        []talliedDoc
	row         []cell // The document under way.
}

type talliedSpelling struct {
	word string
	term int32
	uses int
}

type talliedTerm struct {
	text    string
	docs    int
	lastDoc int // The latest document that has it,
	place   int // and its place in that one's row.
}

type talliedDoc struct {
	number int
	row    []cell
}

// cell is a term's number above its count, so that cells sort as bare integers.
type cell uint64

func (c cell) term() int      { return int(c >> 32) }
func (c cell) count() float64 { return float64(uint32(c)) }

func (t *tally) read(analyzer *prepared, number int, doc string) {
	if t.numbers == nil {
		t.numbers, t.termNumbers = map[*form]int32{}, map[string]int32{}
	}
	row := t.row[:0]
	analyzer.each(doc, func(f *form, text string) {
		n, seen := t.numbers[f]
		if !seen {
			n = t.add(f.word, text)
			t.numbers[f] = n
		}
		s := &t.spellings[n]
		term := &t.terms[s.term]
		if s.uses++; term.lastDoc != number {
			term.docs, term.lastDoc, term.place = term.docs+1, number, len(row)
			row = append(row, cell(s.term)<<32)
		}
		row[term.place]++
	})
	t.docs, t.row = append(t.docs, talliedDoc{number, slices.Clone(row)}), row
}

// add numbers a new spelling.
func (t *tally) add(word, term string) int32 {
	n, seen := t.termNumbers[term]
	if !seen {
		n = int32(len(t.terms))
		t.termNumbers[term], t.terms = n, append(t.terms, talliedTerm{text: term, lastDoc: -1})
	}
	t.spellings = append(t.spellings, talliedSpelling{word: word, term: n})
	return int32(len(t.spellings) - 1)
}

// renumber puts each document's row among the rows, in order of the model's columns.
func (t *tally) renumber(columns map[string]int, rows [][]cell) {
	ofTerm := make([]int, len(t.terms))
	for n, term := range t.terms {
		j, kept := columns[term.text]
		if ofTerm[n] = j; !kept {
			ofTerm[n] = -1
		}
	}
	for _, doc := range t.docs {
		row := doc.row[:0]
		for _, c := range doc.row {
			if j := ofTerm[c.term()]; j >= 0 {
				row = append(row, cell(j)<<32|cell(uint32(c)))
			}
		}
		slices.Sort(row)
		rows[doc.number] = row
	}
}
