package notebook

import (
	"context"
	"fmt"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/group"
)

// Groups prints each group with its most typical service.
func (nb *Notebook) Groups(cat *catalog.Catalog, groups []group.Group) {
	rows := [][]string{{"group", "size", "most typical"}}
	for _, g := range groups {
		i, _ := cat.Index(g.Typical[0])
		rows = append(rows, []string{g.Name, fmt.Sprint(g.Size), cat.Label(i)})
	}
	nb.Table(rows)
}

// Rival is a clustering under a name.
type Rival struct {
	Name string
	eval.Clustering
}

// Compare prints how well each clustering recovers the catalogue's categories, if it has any.
func (nb *Notebook) Compare(ctx context.Context, cat *catalog.Catalog, rivals ...Rival) error {
	if !slices.ContainsFunc(cat.Services(), func(s catalog.Service) bool { return s.Category != "" }) {
		nb.Printf("The services have no categories to compare with.\n")
		return nil
	}
	rows := [][]string{{"method", "NMI", "F", "silhouette"}}
	for _, r := range rivals {
		s, err := eval.Clusters(ctx, r.Clustering, cat, eval.Config{})
		if err != nil {
			return err
		}
		silhouette := "-"
		if s.Silhouette != nil {
			silhouette = fmt.Sprintf("%.2f", *s.Silhouette)
		}
		rows = append(rows, []string{r.Name, fmt.Sprintf("%.2f", s.NMI), fmt.Sprintf("%.2f", s.F), silhouette})
	}
	nb.Table(rows)
	return nil
}
