// Bench times each feature of svcmine beside its peers, on one thread and on
// two, and prints seconds, ratios, peak memory and quality as Markdown. Features
// without a peer are timed at their usual size and at ten times it.
//
// Run it in this folder, with SVCMINE_DATA naming the evaluation data:
//
//	go run . -list
//	go run . -run '^lda' -mallet path/to/mallet
//
// Each measurement runs in a process of its own. A peer that is not installed
// is shown as absent.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
)

func allRows() []row {
	return slices.Concat(topicRows(), fmRows(), clusterRows(), specRows(), searchRows(), catalogRows(), modelFileRows(), evaluateRows(), reportRows(), commandRows())
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	var err error
	if order, isChild := os.LookupEnv(jobVariable); isChild {
		err = serve(ctx, allRows(), order)
	} else {
		err = run(ctx)
	}
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	filter := flag.String("run", "", "time only the rows whose names match this `regexp`")
	list := flag.Bool("list", false, "print the rows' names and stop")
	var p plan
	flag.IntVar(&p.threads, "threads", 0, "time only on this number of threads (default 1 and 2)")
	flag.IntVar(&p.repeats, "repeat", 1, "take the fastest of this many runs")
	flag.BoolVar(&p.alone, "alone", false, "leave out the peers")
	for _, s := range settings {
		flag.Func(s.flag, fmt.Sprintf("`path` of %s (or set %s)", s.what, s.variable), s.set)
	}
	flag.Parse()
	wanted, err := regexp.Compile(*filter)
	if err != nil {
		return err
	}
	rows := slices.DeleteFunc(allRows(), func(r row) bool { return !wanted.MatchString(r.name) })
	switch {
	case len(rows) == 0:
		return fmt.Errorf("no row matches %q", *filter)
	case *list:
		for _, r := range rows {
			fmt.Println(r.name)
		}
		return nil
	case os.Getenv(dataFolder.variable) == "":
		return errors.New("name the evaluation data with -data or SVCMINE_DATA")
	}
	return p.print(ctx, os.Stdout, rows)
}
