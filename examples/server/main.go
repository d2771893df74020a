// This example is a search service: a JSON API and a small page over one index.
//
//	go run ./examples/server [-addr HOST:PORT] [-model FILE | -services FILE -compositions FILE]
//
// With no files it serves the sample. With -model it follows the file, so that
// `svcmine build` or `svcmine update` changes the answers without a restart.
// It has no login: put your own in front before you give it a public address.
package main

import (
	"context"
	"errors"
	"flag"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/sample"
)

const defaultAddr = "127.0.0.1:8080"

type settings struct {
	model, services, compositions string
	poll                          time.Duration
}

func main() {
	var set settings
	addr := flag.String("addr", defaultAddr, "the `address` to listen on")
	flag.StringVar(&set.model, "model", "", "a `file` from svcmine build; it is loaded again when it changes")
	flag.DurationVar(&set.poll, "poll", 2*time.Second, "how often to look at that file")
	flag.StringVar(&set.services, "services", "", "in place of -model, a `file` of services to index at the start (default: the sample)")
	flag.StringVar(&set.compositions, "compositions", "", "a `file` of compositions to go with them")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second Ctrl-C then ends the process at once.
	listener, err := net.Listen("tcp", *addr)
	if err == nil {
		err = run(ctx, listener, set, slog.New(slog.NewTextHandler(os.Stderr, nil)))
	}
	if err != nil {
		slog.Error("stopped", "error", err)
		os.Exit(1)
	}
}

// run serves until ctx ends.
func run(ctx context.Context, listener net.Listener, set settings, log *slog.Logger) error {
	var background sync.WaitGroup
	defer background.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var live liveIndex
	switch {
	case set.model == "":
		index, err := build(ctx, set, log)
		if err != nil {
			return err
		}
		live.Store(index)
	case set.services != "" || set.compositions != "":
		return errors.New("give -model, or -services and -compositions, but not both")
	case set.poll <= 0:
		return errors.New("-poll must be above zero")
	default:
		if _, err := live.refresh(ctx, set.model); err != nil {
			return err
		}
		background.Go(func() { live.follow(ctx, set.model, set.poll, log) })
	}

	handler := newHandler(live.Load, log)
	if addr, ok := listener.Addr().(*net.TCPAddr); ok && addr.IP.IsLoopback() {
		handler = localOnly(handler)
	}
	log.Info("listening", "url", "http://"+listener.Addr().String()+"/")
	return serve(ctx, listener, handler)
}

func build(ctx context.Context, set settings, log *slog.Logger) (*discovery.Index, error) {
	if set.services == "" && set.compositions == "" {
		log.Info(sample.Notice)
		return discovery.Build(ctx, sample.Catalog(), discovery.Config{})
	}
	cat, err := catalog.Load(set.services, set.compositions)
	if err != nil {
		return nil, err
	}
	for _, warning := range cat.Warnings() {
		log.Warn("in the catalogue", "warning", warning)
	}
	return discovery.Build(ctx, cat, discovery.Config{})
}

// serve answers requests until ctx ends, and then finishes those under way.
func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler:        handler,
		MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout:    5 * time.Second, // A client that trickles its request cannot hold a connection.
		WriteTimeout:   2 * answerTimeout,
		IdleTimeout:    time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), server.ReadTimeout+server.WriteTimeout)
	defer cancel()
	return server.Shutdown(grace)
}
