package evolution

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode"
)

// Drawing is the evolution graph, laid out and styled as in the paper's Figure 7.
type Drawing struct {
	Nodes []Node `json:"nodes"` // In order of ID.
	Edges []Edge `json:"edges"` // Draw each as wide as its Weight.
}

// Node is a topic's place and look in a [Drawing].
type Node struct {
	Topic
	X     float64 `json:"x"`     // From 0 to 1.
	Y     float64 `json:"y"`     // From 0 to 1.
	Size  float64 `json:"size"`  // Importance over the greatest importance.
	Color string  `json:"color"` // #rrggbb, from peach (oldest) to green (newest); grey without dates.
}

// Draw lays the graph out by the method of Fruchterman and Reingold (1991). The
// same seed gives the same drawing.
func (m *Model) Draw(seed uint64) Drawing {
	d := Drawing{Edges: append([]Edge{}, m.Edges()...)}
	places, greatest := layOut(len(m.importance), d.Edges, seed), slices.Max(m.importance)
	for k, t := range m.Topics() {
		d.Nodes = append(d.Nodes, Node{t, places[k].X, places[k].Y, t.Importance / greatest, m.color(k)})
	}
	return d
}

func (m *Model) color(k int) string {
	if !m.Dated() {
		return "#cccccc"
	}
	oldest := slices.Min(m.expected)
	youth := (m.expected[k] - oldest) / max(slices.Max(m.expected)-oldest, 1)
	blend := func(peach, green float64) uint8 { return uint8(math.Round(peach + youth*(green-peach))) }
	return fmt.Sprintf("#%02x%02x%02x", blend(255, 82), blend(203, 183), blend(164, 136))
}

// WriteJSON writes the drawing as one JSON object.
func (d Drawing) WriteJSON(w io.Writer) error { return json.NewEncoder(w).Encode(d) }

// WriteDOT writes the drawing for Graphviz. neato keeps its places; dot chooses its own.
func (d Drawing) WriteDOT(w io.Writer) error {
	var dot strings.Builder
	dot.WriteString("digraph evolution {\n\tnode [shape=circle, style=filled, fixedsize=true, fontsize=10];\n")
	inches := 2.5 * math.Sqrt(float64(len(d.Nodes)))
	for _, n := range d.Nodes {
		fmt.Fprintf(&dot, "\t%d [xlabel=%s, width=%.3f, fillcolor=%s, pos=\"%.3f,%.3f!\"];\n",
			n.ID, quoteDOT(n.Name), n.Size, quoteDOT(n.Color), inches*n.X, inches*n.Y)
	}
	for _, e := range d.Edges {
		fmt.Fprintf(&dot, "\t%d -> %d [penwidth=%.2f];\n", e.From, e.To, 20*e.Weight)
	}
	_, err := io.WriteString(w, dot.String()+"}\n")
	return err
}

// quoteDOT keeps s as text. In a label Graphviz reads backslashes and HTML entities.
func quoteDOT(s string) string {
	s = strings.Join(strings.FieldsFunc(strings.ToValidUTF8(s, "\uFFFD"), unicode.IsControl), " ")
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(s) + `"`
}
