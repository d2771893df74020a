package chart

import (
	"cmp"
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/check"
)

// Heat is a grid of cells that are darker for higher values, such as topics by years.
type Heat struct {
	Title         string
	Rows, Columns []string
	Values        mat.Matrix
	Unit          string // What the values measure, for the key.
	// Width is in points, from 320 to 2,000. Default 720.
	Width float64
}

func (h Heat) picture() (picture, error) {
	width := widthOr(h.Width)
	if err := check.Shape("chart", h.Values, 0); err != nil {
		return picture{}, err
	}
	rows, columns := h.Values.Dims()
	if err := cmp.Or(requireCount("rows", len(h.Rows), rows), requireCount("columns", len(h.Columns), columns)); err != nil {
		return picture{}, err
	}
	values := mat.DenseCopyOf(h.Values)
	if err := requireFinite(values.RawMatrix().Data...); err != nil {
		return picture{}, err
	}
	rowLabels, widest := newLabels(h.Rows, width*0.4)
	columnLabels, widestColumn := newLabels(h.Columns, 90)
	grid := box{x: margin + widest + 8, y: below(h.Title) + rowHeight, height: rowHeight * float64(rows)}
	grid.width = width - 2*margin - grid.x
	step := grid.width / float64(columns)
	low := min(0, mat.Min(values))
	high := max(mat.Max(values), low+1e-100)
	return picture{width, grid.y + grid.height + 30 + margin, func(p pen) {
		p.title(h.Title)
		for j := 0; j < columns; j += int(math.Ceil((widestColumn + 6) / step)) {
			middle := grid.x + step*(float64(j)+0.5)
			if middle+columnLabels[j].width/2 < width {
				p.write(columnLabels[j], at(middle, grid.y-rowHeight/2), centre, muted)
			}
		}
		for i, l := range rowLabels {
			y := grid.y + rowHeight*float64(i)
			p.write(l, at(grid.x-8, y+rowHeight/2), right, ink)
			for j, v := range values.RawRowView(i) {
				p.fill(box{grid.x + step*float64(j), y, max(step-1, step*0.8), rowHeight - 1}, shade((v-low)/(high-low)))
			}
		}
		h.drawKey(p, min(grid.x, width-230), grid.y+grid.height+20, low, mat.Max(values))
	}}, nil
}

func (h Heat) drawKey(p pen, x, y, low, high float64) {
	const steps, step = 10, 6
	first := newLabel(number(low), textSize, 60)
	p.write(first, at(x, y), left, muted)
	x += first.width + 5
	for i := range steps {
		p.fill(box{x + step*float64(i), y - 5, step, 10}, shade(float64(i)/(steps-1)))
	}
	p.write(newLabel(strings.Replace(number(high)+" "+h.Unit, " %", "%", 1), textSize, p.width-x-steps*step-margin), at(x+steps*step+5, y), left, muted)
}

// shade runs from almost white to dark blue as t goes from 0 to 1.
func shade(t float64) color.NRGBA {
	pale, dark := color.NRGBA{243, 247, 250, 255}, color.NRGBA{4, 38, 76, 255}
	if t < 0.6 {
		return mix(pale, hue(0), t/0.6)
	}
	return mix(hue(0), dark, (t-0.6)/0.4)
}
