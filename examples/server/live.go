package main

import (
	"context"
	"log/slog"
	"os"
	"sync/atomic"
	"time"

	"github.com/svcmine/svcmine/discovery"
)

// liveIndex is the index that new requests get. An index never changes, so a
// swap needs no lock: requests under way finish on the one that they began with.
type liveIndex struct {
	atomic.Pointer[discovery.Index]
	loaded os.FileInfo // The file that refresh last loaded.
}

// follow refreshes the index until ctx ends. A bad file leaves the old index serving.
func (l *liveIndex) follow(ctx context.Context, path string, interval time.Duration, log *slog.Logger) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if swapped, err := l.refresh(ctx, path); err != nil {
			log.Error("keeping the old model", "error", err)
		} else if swapped {
			log.Info("loaded a new model", "file", path)
		}
	}
}

// refresh loads the file, unless it is the one that is loaded.
func (l *liveIndex) refresh(ctx context.Context, path string) (swapped bool, err error) {
	// Looking before loading means that a save between the two is seen next time.
	file, err := os.Stat(path)
	if err != nil {
		return false, err
	}
	if os.SameFile(file, l.loaded) && file.ModTime().Equal(l.loaded.ModTime()) && file.Size() == l.loaded.Size() {
		return false, nil
	}
	index, err := discovery.Load(path)
	if err != nil {
		return false, err
	}
	// A model may load and yet not answer, as when it was built with an Embedder.
	if _, err := index.Search(ctx, "trial", discovery.Options{}); err != nil {
		return false, err
	}
	l.Store(index)
	l.loaded = file
	return true, nil
}
