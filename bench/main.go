// Command bench measures tactus beside what one would write without it. The
// contenders take turns within one run, so a noisy machine hits them alike and
// the ratios hold even where the absolute figures do not.
//
//	go run ./bench                         every benchmark
//	go run ./bench NAME...                 only these
//	go run ./bench -list                   their names
//	go run ./bench -cpuprofile FILE NAME   with a profile for go tool pprof
//	go run ./bench governor -capture FILE  score the governor on your own frame times
//
// Flags may also follow a name.
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
)

// benchmark is one name on the command line, and adds one or more rows.
type benchmark struct {
	name  string
	about string
	run   func(*table)
}

func benchmarks() []benchmark {
	return slices.Concat(
		pacingBenchmarks(),
		kernelBenchmarks(),
		relationBenchmarks(),
		governorBenchmarks(),
		simulationBenchmarks(),
		scheduleBenchmarks(),
		animBenchmarks(),
		inputBenchmarks(),
		replayBenchmarks(),
		snapshotBenchmarks(),
		roverBenchmarks(),
		netplayBenchmarks(),
		profileBenchmarks(),
		costBenchmarks(),
	)
}

func main() {
	list := flag.Bool("list", false, "print the benchmarks' names and exit")
	profile := flag.String("cpuprofile", "", "write a CPU profile to this `file`")
	all := benchmarks() // first, because some add flags of their own
	names := parseArguments()
	if *list {
		for _, b := range all {
			fmt.Printf("%-12s %s\n", b.name, b.about)
		}
		return
	}
	chosen, err := choose(all, names)
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
	if *profile != "" {
		defer profileTo(*profile)()
	}
	fmt.Printf("%s %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, b := range chosen {
		fmt.Printf("\n%s: %s\n", b.name, b.about)
		runtime.GC()
		var t table
		b.run(&t)
		t.print(os.Stdout)
	}
}

// parseArguments returns the names on the command line, and lets flags follow them.
func parseArguments() (names []string) {
	for flag.Parse(); flag.NArg() > 0; {
		names = append(names, flag.Arg(0))
		check(flag.CommandLine.Parse(flag.Args()[1:]))
	}
	return names
}

func profileTo(path string) (stop func()) {
	file, err := os.Create(path)
	check(err)
	check(pprof.StartCPUProfile(file))
	return func() {
		pprof.StopCPUProfile()
		check(file.Close())
	}
}

func choose(all []benchmark, names []string) ([]benchmark, error) {
	if len(names) == 0 {
		return all, nil
	}
	var chosen []benchmark
	for _, name := range names {
		i := slices.IndexFunc(all, func(b benchmark) bool { return b.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no benchmark %q; -list shows them", name)
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}
