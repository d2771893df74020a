package chart

import (
	"fmt"
	"io"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// WriteSVG writes the chart as an svg element, which can stand alone or inside a page.
func WriteSVG(w io.Writer, c Chart) error {
	p, err := c.picture()
	if err != nil {
		return err
	}
	canvas := &svgCanvas{Canvas: vgsvg.New(vg.Length(p.width), vg.Length(p.height))}
	p.paint(canvas)
	var document strings.Builder
	if _, err := canvas.WriteTo(&document); err != nil {
		return err
	}
	_, svg, _ := strings.Cut(document.String(), "-->\n") // What follows the XML declaration and a comment.
	parts := strings.Split(svg, "<text ")                // Labels are escaped, so each cut is at an element.
	for i, attributes := range canvas.fits {
		parts[i+1] = attributes + parts[i+1]
	}
	// Arial and Helvetica have the widths that the labels were measured with.
	_, err = strings.NewReplacer(`"font-family:Liberation Sans;`, `"font-family:Liberation Sans,Arial,Helvetica,sans-serif;`).
		WriteString(w, strings.Join(parts, "<text "))
	return err
}

// svgCanvas notes the attributes that hold each label to its measured width, so
// that labels stay apart for a viewer who has only a wider font.
type svgCanvas struct {
	*vgsvg.Canvas
	fits []string
}

func (c *svgCanvas) FillString(f font.Face, at vg.Point, text string) {
	c.Canvas.FillString(f, at, text)
	fit := ""
	// The width of a letter that our font lacks is only a bound, and must not stretch it.
	if !strings.ContainsFunc(text, lacks) {
		fit = fmt.Sprintf(`textLength="%.1f" lengthAdjust="spacingAndGlyphs" `, f.Width(text))
	}
	c.fits = append(c.fits, fit)
}
