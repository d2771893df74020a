package main

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/group"
	"github.com/svcmine/svcmine/internal/methods"
)

// clusterFlags are shared by the commands that cluster a catalogue.
type clusterFlags struct {
	catalogFlags
	Groups      *int `short:"k" name:"clusters" placeholder:"N" help:"The number of groups (default: chosen from the data, or in evaluate the number of labels)."`
	UseCategory bool `help:"Give the method each service's category, as one more tag."`
	methods.ClusterSettings
}

func (f *clusterFlags) fit(ctx context.Context, con *console, method methods.Clusterer, cat *catalog.Catalog) (_ methods.Clustering, err error) {
	if f.Groups != nil {
		if f.K = *f.Groups; f.K < 1 {
			return nil, wrongCall("-k is %d; it must be from 1 to the number of services, %d", f.K, len(cat.Services()))
		}
	}
	if cat, err = f.input(cat); err != nil {
		return nil, err
	}
	f.Progress = con.progress(method.Name)
	return method.Fit(ctx, cat, f.ClusterSettings)
}

// input returns the catalogue as methods are to see it.
func (f *clusterFlags) input(cat *catalog.Catalog) (*catalog.Catalog, error) {
	if f.UseCategory {
		return group.CategoryAsTag(cat)
	}
	return cat, nil
}

type clusterCmd struct {
	clusterFlags
	Method  string `placeholder:"NAME" help:"One of: ${clusterers}."`
	Members bool   `help:"List every service with its group and margin, the most doubtful first."`
	Output  string `short:"o" placeholder:"MODEL" help:"Save the groups, to assign new services later."`
	Model   string `placeholder:"MODEL" help:"Assign the services to these saved groups."`
}

func (*clusterCmd) Help() string {
	return `Examples:

	svcmine cluster --services services.csv
	svcmine cluster --specs specs/ -k 12 --members
	svcmine cluster --services services.csv -o groups.model
	svcmine cluster --services new.csv --model groups.model`
}

func (c *clusterCmd) Run(ctx context.Context, con *console) error {
	if c.Model != "" {
		return c.assign(ctx, con)
	}
	method, err := methods.Clusterers().Find(cmp.Or(c.Method, methods.Default))
	if err = cmp.Or(err, c.spare(c.Output)); err != nil {
		return err
	}
	cat, err := c.load(ctx, con)
	if err != nil {
		return err
	}
	model, err := c.fit(ctx, con, method, cat)
	if err == nil && c.Output != "" {
		err = model.Save(c.Output)
	}
	if err != nil {
		return err
	}
	groups := model.Groups()
	if len(groups) < c.K {
		con.notef("warning: the services make only %d different groups, not %d", len(groups), c.K)
	}
	if con.json || c.Members {
		return printMembers(con, cat, groups, model.Members())
	}
	printGroups(con, cat, groups)
	noteUnassigned(con, model.Members())
	return nil
}

func (c *clusterCmd) assign(ctx context.Context, con *console) error {
	if c.Groups != nil || c.Method != "" || c.Output != "" {
		return wrongCall("--model keeps its groups as they are, so it takes no -k, --method or -o")
	}
	cat, err := c.load(ctx, con)
	if err == nil {
		cat, err = c.input(cat)
	}
	if err != nil {
		return err
	}
	model, err := methods.LoadClustering(c.Model)
	if err != nil {
		return err
	}
	members, err := model.Assign(ctx, cat.Services())
	if err != nil {
		return err
	}
	return printMembers(con, cat, model.Groups(), members)
}

func printGroups(con *console, cat *catalog.Catalog, groups []group.Group) {
	var rows [][]string
	for number, g := range groups {
		var typical []string
		for _, id := range g.Typical[:min(len(g.Typical), 3)] {
			i, _ := cat.Index(id)
			typical = append(typical, clip(cat.Label(i), 30))
		}
		rows = append(rows, []string{strconv.Itoa(number), clip(g.Name, 50), strconv.Itoa(g.Size), strings.Join(typical, "; ")})
	}
	con.table([]string{"GROUP", "NAME", "SIZE", "MOST TYPICAL"}, rows)
}

func printMembers(con *console, cat *catalog.Catalog, groups []group.Group, members []group.Member) error {
	type record struct {
		ID      string  `json:"id"`
		Cluster int     `json:"cluster"`
		Name    string  `json:"name,omitempty"` // Of the group.
		Margin  float64 `json:"margin"`
		Typical bool    `json:"typical,omitempty"`
	}
	if !con.json {
		slices.SortStableFunc(members, func(a, b group.Member) int { return cmp.Compare(a.Margin, b.Margin) })
	}
	var rows [][]string
	for _, m := range members {
		var g group.Group
		if m.Cluster != group.Unassigned {
			g = groups[m.Cluster]
		}
		if !con.json {
			i, _ := cat.Index(m.ID)
			rows = append(rows, []string{m.ID, clip(cat.Label(i), 40), strconv.Itoa(m.Cluster), cmp.Or(g.Name, "(unassigned)"), figure(m.Margin)})
		} else if err := con.line(record{m.ID, m.Cluster, g.Name, m.Margin, slices.Contains(g.Typical, m.ID)}); err != nil {
			return err
		}
	}
	if !con.json {
		con.table([]string{"ID", "SERVICE", "GROUP", "NAME", "MARGIN"}, rows)
	}
	noteUnassigned(con, members)
	return nil
}

func noteUnassigned(con *console, members []group.Member) {
	left := slices.DeleteFunc(members, func(m group.Member) bool { return m.Cluster != group.Unassigned })
	if len(left) > 0 {
		con.notef("unassigned (cluster -1) for want of usable text: %d, such as %q", len(left), left[0].ID)
	}
}
