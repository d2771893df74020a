package report

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/group"
)

// directory is the data of the page's script: the services by columns, which is
// the shortest in JSON.
type directory struct {
	Clusters []clusterEntry `json:"clusters"`
	Names    []string       `json:"names"`
	About    []string       `json:"about"`   // The start of each description.
	Uses     []int          `json:"uses"`    // By compositions.
	Cluster  []int          `json:"cluster"` // Negative for a service that is not on the map.
	X        []float64      `json:"x"`       // As a share of the map's width.
	Y        []float64      `json:"y"`
}

type clusterEntry struct {
	Name string `json:"name"`
	Size int    `json:"size"`
}

// newDirectory takes the place of each member that has a cluster. There may be no members.
func newDirectory(cat *catalog.Catalog, groups []group.Group, members []group.Member, places []r2.Vec) directory {
	const longestName, longestAbout, allAbout = 100, 200, 3 << 20
	n := len(cat.Services())
	d := directory{Clusters: make([]clusterEntry, len(groups)), X: make([]float64, n), Y: make([]float64, n)}
	for k, g := range groups {
		d.Clusters[k] = clusterEntry{clip(g.Name, longestName), g.Size}
	}
	counts := uses(cat)
	for i, s := range cat.Services() {
		cluster := group.Unassigned
		if members != nil && members[i].Cluster != group.Unassigned {
			cluster, d.X[i], d.Y[i] = members[i].Cluster, math.Round(1e4*places[0].X)/1e4, math.Round(1e4*places[0].Y)/1e4
			places = places[1:]
		}
		d.Names, d.About = append(d.Names, clip(cat.Label(i), longestName)), append(d.About, clip(s.Description, min(longestAbout, allAbout/n)))
		d.Uses, d.Cluster = append(d.Uses, counts[i]), append(d.Cluster, cluster)
	}
	return d
}

// clip shortens text to about size bytes, at a space if there is one.
func clip(text string, size int) string {
	if len(text) <= size {
		return text
	}
	text = strings.ToValidUTF8(text[:size], "")
	if space := strings.LastIndexByte(text, ' '); space > size/2 {
		text = text[:space]
	}
	return strings.TrimRight(text, ".,") + "…"
}
