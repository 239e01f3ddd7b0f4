//go:build unix

// Bench measures the log viewer from outside, through a pseudo-terminal and a
// terminal emulator. Run it in the module's directory:
//
//	go run ./bench [frames] [echo] [share]
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const turns = 5

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(names []string) error {
	benchmarks := map[string]func(program string) error{"frames": frames, "echo": echo, "share": share}
	if len(names) == 0 {
		names = []string{"frames", "echo", "share"}
	}
	for _, name := range names {
		if benchmarks[name] == nil {
			return fmt.Errorf("no benchmark is named %q; there are frames, echo and share", name)
		}
	}
	dir, err := os.MkdirTemp("", "tactus-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, "viewer")
	if output, err := exec.Command("go", "build", "-o", program, "./example").CombinedOutput(); err != nil {
		return fmt.Errorf("building the viewer: %w\n%s", err, output)
	}
	for _, name := range names {
		if err := benchmarks[name](program); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// frames keeps the panel swinging for 3 s, and counts the frame numbers that appear.
func frames(program string) error {
	seen, ran := 0, 0
	for range turns {
		err := withViewer(program, nil, func(t *terminal) error {
			before := len(t.framesSeen())
			for range 10 {
				t.press("\t")
				time.Sleep(300 * time.Millisecond)
			}
			numbers := t.framesSeen()[before-1:]
			seen, ran = seen+len(numbers)-1, ran+numbers[len(numbers)-1]-numbers[0]
			return nil
		})
		if err != nil {
			return err
		}
	}
	fmt.Printf("frames: %d of the %d that ran in %d animations of 3 s reached the terminal: %.1f%% (target 99%%)\n",
		seen, ran, turns, 100*float64(seen)/float64(ran))
	return nil
}

// echo types into the filter, with the search on the budget and in Update by turns.
func echo(program string) error {
	var budgeted, blocking []time.Duration
	for range turns {
		err := errors.Join(
			withViewer(program, nil, typeInto(&budgeted)),
			withViewer(program, []string{"-blocking"}, typeInto(&blocking)),
		)
		if err != nil {
			return err
		}
	}
	report := func(name string, waits []time.Duration, target string) {
		slices.Sort(waits)
		const unit = 100 * time.Microsecond
		fmt.Printf("echo, %s: longest wait %v, median %v, over %d keys%s\n",
			name, slices.Max(waits).Round(unit), waits[len(waits)/2].Round(unit), len(waits), target)
	}
	report("budget", budgeted, " (target under 33.3ms)")
	report("filtering in Update", blocking, "")
	return nil
}

// typeInto types at a quick typist's pace, whether or not the viewer keeps up, and
// adds the wait for each key's echo.
func typeInto(waits *[]time.Duration) func(*terminal) error {
	const query, pace = "card: timeout after 3012ms", 83 * time.Millisecond
	return func(t *terminal) error {
		var pressed []time.Time
		for _, key := range query {
			pressed = append(pressed, time.Now())
			t.press(string(key))
			time.Sleep(pace)
		}
		for i, at := range pressed {
			if query[i] == ' ' { // which leaves nothing to see
				continue
			}
			shown, err := t.await(func(s screen) bool { return strings.Contains(s.filter, "❯ "+query[:i+1]) })
			if err != nil {
				return err
			}
			*waits = append(*waits, shown.Sub(at))
		}
		return nil
	}
}

// share times one search of 110 MB on the budget, and in Update, where it has a whole core.
func share(program string) error {
	path := filepath.Join(filepath.Dir(program), "large.log")
	line := "12:00:00.000 INFO  checkout  " + strings.Repeat("The order was packed and sent. ", 6) + "Thank you\n"
	if err := os.WriteFile(path, []byte(strings.Repeat(line, 500_000)+"needle\n"), 0o600); err != nil {
		return err
	}
	var budgeted, blocking []time.Duration
	for range turns {
		err := errors.Join(
			withViewer(program, []string{path}, findNeedle(&budgeted)),
			withViewer(program, []string{"-blocking", path}, findNeedle(&blocking)),
		)
		if err != nil {
			return err
		}
	}
	slices.Sort(budgeted)
	slices.Sort(blocking)
	ours, whole := budgeted[turns/2], blocking[turns/2]
	fmt.Printf("share: a search takes %v on the budget and %v in Update: %.0f%% of a core (target 80%%)\n",
		ours.Round(time.Millisecond), whole.Round(time.Millisecond), 100*float64(whole)/float64(ours))
	return nil
}

// findNeedle pastes a query that only the last line matches, and adds the wait for that match.
func findNeedle(waits *[]time.Duration) func(*terminal) error {
	return func(t *terminal) error {
		pasted := time.Now()
		t.press("\x1b[200~needle\x1b[201~")
		shown, err := t.await(func(s screen) bool { return strings.Contains(s.count, " 1 of ") })
		*waits = append(*waits, shown.Sub(pasted))
		return err
	}
}
