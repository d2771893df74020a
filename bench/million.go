package main

import (
	"math"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
)

// millionRows times generated catalogues of 100,000 and of a million services,
// with as many compositions.
func millionRows() []row {
	return []row{
		{name: "million/build", quality: "p99 query, ms", ours: timeLargeIndex},
		{name: "million/load", serial: true, prepare: saveLargeIndex, ours: func(t *trial) error {
			return t.time(func() error { _, err := discovery.Load(t.file("index")); return err })
		}},
	}
}

// saveLargeIndex leaves out the learning, which takes long and adds little to the file.
func saveLargeIndex(t *trial) error {
	cat, err := t.generated()
	if err != nil {
		return err
	}
	index, err := discovery.Build(t.ctx, nil, discovery.Config{})
	if err == nil {
		index, err = index.With(t.ctx, discovery.Changes{Services: cat.Services(), Compositions: cat.Compositions()})
	}
	if err != nil {
		return err
	}
	return index.Save(t.file("index"))
}

// timeLargeIndex times building, and then searches and completions.
func timeLargeIndex(t *trial) error {
	cat, err := t.generated()
	if err != nil {
		return err
	}
	var index *discovery.Index
	err = t.time(func() (err error) {
		index, err = discovery.Build(t.ctx, cat, discovery.Config{Workers: t.threads})
		return err
	})
	if err != nil {
		return err
	}
	held, err := catalog.ReadCompositions(catalog.Source{Path: t.data("programmableweb", "test.jsonl")})
	if err != nil {
		return err
	}
	runtime.GC()
	seconds, err := slowest(0.99, 600, func(i int) (err error) {
		if i%3 == 0 {
			_, err = index.Complete(t.ctx, []string{held[i].Services[0] + "/0"}, discovery.Options{})
		} else {
			_, err = index.Search(t.ctx, held[i].Description, discovery.Options{})
		}
		return err
	})
	t.Quality = 1000 * seconds
	return err
}

// generated varies ProgrammableWeb's records, so that words and uses keep their
// real skew. Each record gets made-up words, so that the vocabulary grows too.
func (t *trial) generated() (*catalog.Catalog, error) {
	base, err := catalog.Load(t.data("programmableweb", "services.jsonl"), t.data("programmableweb", "train.jsonl"))
	if err != nil {
		return nil, err
	}
	size, rng := 100_000*t.scale, rand.New(rand.NewPCG(1, 2))
	skewed := func(n int) int { return int(math.Pow(float64(n+1), rng.Float64())) - 1 }
	services, compositions := make([]catalog.Service, size), make([]catalog.Composition, size)
	for i := range size {
		s, provider := base.Services()[i%len(base.Services())], madeUpWord(rng.IntN(size/2))
		s.ID += "/" + strconv.Itoa(i/len(base.Services()))
		s.Name, s.Description = provider+" "+s.Name, provider+" "+s.Description+" "+madeUpWord(skewed(size))
		services[i] = s

		c := base.Compositions()[i%len(base.Compositions())]
		used := make([]string, len(c.Services))
		for n, id := range c.Services {
			used[n] = id + "/" + strconv.Itoa(skewed(size/len(base.Services())))
		}
		c.ID, c.Services, c.Published = strconv.Itoa(i), used, c.Published.AddDate(0, 0, rng.IntN(365))
		c.Name, c.Description = madeUpWord(i), c.Description+" "+madeUpWord(skewed(size))
		compositions[i] = c
	}
	return catalog.New(services, compositions)
}

func madeUpWord(n int) string {
	const consonants, vowels = "bdfgklmnprtvz", "aiou"
	var word strings.Builder
	for n += 100; n > 0; n /= len(consonants) * len(vowels) {
		word.WriteByte(consonants[n%len(consonants)])
		word.WriteByte(vowels[n/len(consonants)%len(vowels)])
	}
	return word.String()
}
