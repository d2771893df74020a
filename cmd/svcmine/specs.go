package main

import (
	"context"

	"github.com/svcmine/svcmine/catalog"
)

// specFlags name the specs that join a catalogue.
type specFlags struct {
	Specs []string `hidden:""`
}

// open reads the catalogue of two sources.
func (*specFlags) open(_ context.Context, _ *console, services, compositions catalog.Source) (*catalog.Catalog, error) {
	return catalog.Open(services, compositions)
}
