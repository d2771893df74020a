package chart

import (
	"image/color"
	"sort"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot/font"
)

const (
	textSize  = 10
	titleSize = 13
	rowHeight = 17
)

var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, err := opentype.Parse(liberationsansregular.TTF)
	if err != nil {
		panic(err) // The font is compiled in.
	}
	return parsed
})

func face(size float64) font.Face {
	return font.Face{Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: font.Length(size)}, Face: typeface()}
}

// lacks reports whether the font has no glyph for r.
func lacks(r rune) bool {
	glyph, _ := typeface().GlyphIndex(nil, r)
	return glyph == 0
}

// label is one line of text that has been measured.
type label struct {
	text        string
	size, width float64
}

// newLabel puts text on one line, without control characters, and shortens it to fit the room.
func newLabel(text string, size, room float64) label {
	const longest = 200
	var runes []rune
	for _, r := range strings.TrimSpace(text) {
		if !unicode.IsGraphic(r) {
			r = ' '
		}
		if runes = append(runes, r); len(runes) > longest {
			break
		}
	}
	if whole := measure(string(runes), size); whole.width <= room && len(runes) <= longest {
		return whole
	}
	short := func(n int) label { return measure(strings.TrimRight(string(runes[:n]), " ,")+"…", size) }
	return short(max(0, sort.Search(len(runes), func(n int) bool { return short(n).width > room })-1))
}

func measure(text string, size float64) label {
	f := face(size)
	l := label{text, size, float64(f.Width(text))}
	for _, r := range text {
		if lacks(r) { // The viewer's font will supply it, and it may be square.
			l.width += 1.1*size - float64(f.Width(string(r)))
		}
	}
	return l
}

// newLabels measures texts, and returns the width of the widest.
func newLabels(texts []string, room float64) (labels []label, widest float64) {
	for _, text := range texts {
		l := newLabel(text, textSize, room)
		labels, widest = append(labels, l), max(widest, l.width)
	}
	return labels, widest
}

// align is the share of a label that lies left of its anchor.
type align float64

const (
	left   align = 0
	centre align = 0.5
	right  align = 1
)

// write draws a label with its middle at the anchor's height.
func (p pen) write(l label, anchor r2.Vec, a align, c color.Color) {
	if l.text == "" {
		return
	}
	p.canvas.SetColor(c)
	p.canvas.FillString(face(l.size), p.point(at(anchor.X-float64(a)*l.width, anchor.Y+0.35*l.size)), l.text)
}

// note writes a short text in the muted colour.
func (p pen) note(text string, anchor r2.Vec, a align) {
	p.write(newLabel(text, textSize, p.width-2*margin), anchor, a, muted)
}

func (p pen) title(text string) {
	p.write(newLabel(text, titleSize, p.width-2*margin), at(margin, margin+titleSize/2), left, ink)
}

// below returns the height at which a chart with this title starts.
func below(title string) float64 {
	if title == "" {
		return margin
	}
	return 2*margin + titleSize
}
