// Package ontology reads the subclass links of RDFS and OWL ontologies in
// RDF/XML, by which a matcher relates the concepts that SAWSDL annotations name.
//
// Imports are not followed: give every file that is needed.
package ontology

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// Ontology is a set of classes, named by URI, with their superclasses. It never
// changes, so goroutines may share it. A nil Ontology knows no class.
type Ontology struct {
	classes []string // In ascending order.
	parents [][]int
}

// New returns the ontology in which each class has the listed direct superclasses.
func New(superclasses map[string][]string) *Ontology {
	classes := slices.Collect(maps.Keys(superclasses))
	for _, parents := range superclasses {
		classes = append(classes, parents...)
	}
	slices.Sort(classes)
	o := &Ontology{classes: slices.Clip(slices.Compact(classes))}
	o.parents = make([][]int, len(o.classes))
	for i, class := range o.classes {
		for _, parent := range superclasses[class] {
			j, _ := slices.BinarySearch(o.classes, parent)
			o.parents[i] = append(o.parents[i], j)
		}
		slices.Sort(o.parents[i])
		o.parents[i] = slices.Compact(o.parents[i])
	}
	for i, class := range o.classes {
		if j, known := slices.BinarySearch(o.classes, lastSegment(class)); known && len(o.parents[i]) == 0 {
			o.parents[i] = o.parents[j] // Another file names in full a class of one with no base.
		}
	}
	return o
}

// Len returns the number of classes that have a link.
func (o *Ontology) Len() int {
	if o == nil {
		return 0
	}
	return len(o.classes)
}

// Ancestors yields each superclass of a class once, nearest first, with the
// number of links that lead to it.
func (o *Ontology) Ancestors(class string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		start, known := o.find(class)
		if !known {
			return
		}
		distances := map[int]int{start: 0}
		for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
			for _, parent := range o.parents[queue[0]] {
				if _, seen := distances[parent]; seen {
					continue
				}
				distances[parent], queue = distances[queue[0]]+1, append(queue, parent)
				if !yield(o.classes[parent], distances[parent]) {
					return
				}
			}
		}
	}
}

// find also tries the end of the URI, "books.owl#Novel", which is how the classes
// of a file that states no xml:base are named.
func (o *Ontology) find(class string) (int, bool) {
	if o == nil {
		return 0, false
	}
	if i, known := slices.BinarySearch(o.classes, class); known {
		return i, true
	}
	return slices.BinarySearch(o.classes, lastSegment(class))
}

func lastSegment(uri string) string { return uri[strings.LastIndexByte(uri, '/')+1:] }
