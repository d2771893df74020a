package main

import (
	"bufio"
	"encoding/gob"
	"errors"
	"hash/crc32"
	"io"
	"os"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
)

// modelFileRows times loading and saving the ProgrammableWeb index. Package gob
// codes the same content, but neither checks nor indexes it; moving the file's
// bytes is the limit of any format.
func modelFileRows() []row {
	rows := []row{
		{name: "model/load", ours: loadIndexFile, peers: []peer{{"encoding/gob", loadGob}, {"read and checksum", readBytes}}},
		{name: "model/save", ours: saveIndexFile, peers: []peer{{"encoding/gob", saveGob}, {"write and sync", writeBytes}}},
		{name: "model/grow", ours: loadAndSave},
	}
	for i := range rows {
		rows[i].serial, rows[i].prepare = true, writeModelFiles
	}
	return rows
}

// indexContent is an index for package gob: its records, and its tables as they stand in the file.
type indexContent struct {
	Services     []catalog.Service
	Compositions []catalog.Composition
	Tables       []byte
}

func writeModelFiles(t *trial) error {
	cat, err := t.programmableWeb("compositions.jsonl")
	if err != nil {
		return err
	}
	index, err := quickIndex(t, cat)
	if err != nil {
		return err
	}
	recordBytes, err := cat.WriteTo(io.Discard)
	if err = errors.Join(err, index.Save(t.file("index"))); err != nil {
		return err
	}
	file, err := os.ReadFile(t.file("index"))
	if err != nil {
		return err
	}
	return indexContent{cat.Services(), cat.Compositions(), file[recordBytes:]}.save(t.file("gob"))
}

// quickIndex learns from the first copy of the catalogue alone, and adds the others as an update.
func quickIndex(t *trial, cat *catalog.Catalog) (*discovery.Index, error) {
	services, compositions := cat.Services(), cat.Compositions()
	s, c := len(services)/t.scale, len(compositions)/t.scale
	first, err := catalog.New(services[:s], compositions[:c])
	if err != nil {
		return nil, err
	}
	index, err := discovery.Build(t.ctx, first, discovery.Config{})
	if err != nil || t.scale == 1 {
		return index, err
	}
	return index.With(t.ctx, discovery.Changes{Services: services[s:], Compositions: compositions[c:]})
}

func loadIndexFile(t *trial) error {
	return t.fastest(5, func() error {
		_, err := discovery.Load(t.file("index"))
		return err
	})
}

func saveIndexFile(t *trial) error {
	index, err := discovery.Load(t.file("index"))
	if err != nil {
		return err
	}
	return t.fastest(5, func() error { return index.Save(t.file("copy")) })
}

func loadAndSave(t *trial) error {
	return t.fastest(3, func() error {
		index, err := discovery.Load(t.file("index"))
		if err != nil {
			return err
		}
		return index.Save(t.file("copy"))
	})
}

func (c *indexContent) load(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return gob.NewDecoder(bufio.NewReader(file)).Decode(c)
}

func (c indexContent) save(path string) error {
	return writeAndSync(path, func(w io.Writer) error { return gob.NewEncoder(w).Encode(c) })
}

func loadGob(t *trial) error {
	return t.fastest(5, func() error { return new(indexContent).load(t.file("gob")) })
}

func saveGob(t *trial) error {
	var content indexContent
	if err := content.load(t.file("gob")); err != nil {
		return err
	}
	return t.fastest(5, func() error { return content.save(t.file("copy")) })
}

func readBytes(t *trial) error {
	return t.fastest(5, func() error {
		file, err := os.ReadFile(t.file("index"))
		crc32.Checksum(file, crc32.MakeTable(crc32.Castagnoli))
		return err
	})
}

func writeBytes(t *trial) error {
	file, err := os.ReadFile(t.file("index"))
	if err != nil {
		return err
	}
	return t.fastest(5, func() error {
		return writeAndSync(t.file("copy"), func(w io.Writer) error {
			_, err := w.Write(file)
			return err
		})
	})
}

func writeAndSync(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Sync(), file.Close())
}
