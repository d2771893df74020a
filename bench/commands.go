package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"github.com/svcmine/svcmine/discovery"
)

// commandRows times the program from its start to its exit, where starting,
// loading and printing are much of the work. For build, cluster, evolution,
// report and evaluate they are not, and the library's rows stand for those.
func commandRows() []row {
	const model, services = "index", "services.jsonl"
	return []row{
		commandRow("help", nil, "--help"),
		commandRow("inspect", writeCatalogFiles, "inspect", "--services", services, "--json"),
		commandRow("search", saveGrownIndex, "search", model, "show concerts on a map", "--explain"),
		commandRow("complete/batch", saveGrownIndex, "complete", model, "--queries", "queries.jsonl", "--json"),
		commandRow("update", saveGrownIndex, "update", model, "--remove", "twitter", "-o", "next"),
		commandRow("match", saveSpecIndex, "match", model, "query.wsdl"),
	}
}

// commandRow times a call, made in the scratch folder that prepare fills.
func commandRow(name string, prepare func(*trial) error, args ...string) row {
	program := "svcmine"
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	return row{
		name: "command/" + name,
		prepare: func(t *trial) error {
			if err := t.runIn("..", "go", "build", "-o", t.file(program), "./cmd/svcmine"); err != nil || prepare == nil {
				return err
			}
			return prepare(t)
		},
		ours: func(t *trial) error {
			return t.fastest(3, func() error { return t.runIn(t.dir, t.file(program), args...) })
		},
	}
}

// runIn runs a program in a folder, and discards its standard output.
func (t *trial) runIn(dir, program string, args ...string) error {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.ctx, program, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return nil
}

// saveGrownIndex saves an index of ProgrammableWeb, and its test compositions as
// queries. To keep this quick, the ranker learns from the first compositions only.
func saveGrownIndex(t *trial) error {
	const learnedFrom = 500
	cat, err := t.programmableWeb("train.jsonl")
	if err != nil {
		return err
	}
	first, err := cat.WithCompositions(cat.Compositions()[:learnedFrom])
	if err != nil {
		return err
	}
	index, err := discovery.Build(t.ctx, first, discovery.Config{})
	if err != nil {
		return err
	}
	if index, err = index.With(t.ctx, discovery.Changes{Compositions: cat.Compositions()[learnedFrom:]}); err != nil {
		return err
	}
	if err := index.Save(t.file("index")); err != nil {
		return err
	}
	return t.copyIn(t.data("programmableweb", "test.jsonl"), "queries.jsonl")
}

// saveSpecIndex saves an index of SAWSDL-TC3, and one of its queries.
func saveSpecIndex(t *trial) error {
	cat, err := t.sawsdl("services", t.scale)
	if err != nil {
		return err
	}
	index, err := discovery.Build(t.ctx, cat, discovery.Config{})
	if err != nil {
		return err
	}
	if err := index.Save(t.file("index")); err != nil {
		return err
	}
	return t.copyIn(t.data("sawsdl", "queries", "book_price_service.wsdl"), "query.wsdl")
}

func (t *trial) copyIn(path, name string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return os.WriteFile(t.file(name), data, 0o600)
}
