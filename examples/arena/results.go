package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/arena/protocol"
	"github.com/tactus/tactus/plugins/schedule"
)

const (
	// maxUnsaved bounds the results that wait for the disk.
	maxUnsaved = 10_000
	retryAfter = 5 * time.Second
)

var resultsPlugin = app.DefineWith("results", resultsDefaults, newResults, schedule.Plugin)

// results appends each match's result to a file, off the loop. A result stays in
// unsaved until its write has succeeded. To use a database, replace write.
type results struct {
	ctx       *app.Context
	cfg       resultsConfig
	scheduler *schedule.Scheduler

	unsaved []protocol.Result
	busy    bool // a write, or the wait for a retry, is under way
}

func newResults(c *app.Context, cfg resultsConfig) (*results, error) {
	r := &results{ctx: c, cfg: cfg, scheduler: app.Require(c, schedule.Plugin)}
	c.OnStart(func(context.Context) error {
		c.Logger().Info("saving results", "file", cfg.File)
		// A wrong path should fail the start, not the first match.
		if err := r.write(nil); err != nil {
			return fmt.Errorf("results.file cannot be written: %w", err)
		}
		return nil
	})
	// By now the scheduler has settled the last write, and no frame is left to delay.
	c.OnStop(func(context.Context) error {
		if len(r.unsaved) == 0 {
			return nil
		}
		err := r.write(r.unsaved)
		if err != nil {
			r.spill(r.unsaved...)
		}
		return err
	})
	return r, nil
}

func (r *results) save(result protocol.Result) {
	if len(r.unsaved) >= maxUnsaved && r.ctx.State() < app.Stopping {
		r.spill(result)
		return
	}
	r.unsaved = append(r.unsaved, result)
	r.flush()
}

// flush writes all that waits as one batch, so the file has one writer.
func (r *results) flush() {
	if r.busy || len(r.unsaved) == 0 || r.ctx.State() >= app.Stopping {
		return
	}
	r.busy = true
	batch := r.unsaved // the loop only appends to it until the job is done
	write := func(context.Context) (int, error) { return len(batch), r.write(batch) }
	if _, err := schedule.Go(r.scheduler, write, r.written, schedule.Named("save results")); err != nil {
		r.written(0, err)
	}
}

func (r *results) written(count int, err error) {
	resume := func() {
		r.busy = false
		r.flush()
	}
	switch {
	case err == nil:
		r.unsaved = append([]protocol.Result(nil), r.unsaved[count:]...)
		resume()
	case r.ctx.State() < app.Stopping:
		r.ctx.Report("save results", err)
		r.scheduler.After(retryAfter, resume, schedule.On(schedule.Real))
	}
}

// spill is the last resort: what cannot be saved can still be had from the log.
func (r *results) spill(lost ...protocol.Result) {
	for _, result := range lost {
		line, _ := json.Marshal(result)
		r.ctx.Logger().Error("result not saved", "result", string(line))
	}
}

// write appends all of batch or none of it. It opens the file each time, so the
// file may be moved away while the server runs.
func (r *results) write(batch []protocol.Result) (err error) {
	var lines bytes.Buffer
	for _, result := range batch {
		if err := json.NewEncoder(&lines).Encode(result); err != nil {
			return err
		}
	}
	path := r.cfg.File
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() >= r.cfg.MaxBytes {
		if err := moveAside(path); err != nil {
			return err
		}
	}

	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o640)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	before, err := file.Stat()
	if err != nil {
		return err
	}
	text := lines.Bytes()
	if endsMidLine(path, before) {
		text = append([]byte{'\n'}, text...)
	}
	if _, err = file.Write(text); err == nil && before.Mode().IsRegular() {
		err = file.Sync()
	}
	if err != nil { // a full disk must not leave half a line for the retry to follow
		return errors.Join(err, os.Truncate(path, before.Size()))
	}
	return nil
}

// moveAside renames a full file to FILE.N, with an N above that of any earlier one.
func moveAside(path string) error {
	neighbours, err := os.ReadDir(filepath.Dir(path))
	if err != nil {
		return err
	}
	last := 0
	for _, file := range neighbours {
		if suffix, ok := strings.CutPrefix(file.Name(), filepath.Base(path)+"."); ok {
			if n, err := strconv.Atoi(suffix); err == nil {
				last = max(last, n)
			}
		}
	}
	return os.Rename(path, path+"."+strconv.Itoa(last+1))
}

// endsMidLine finds the half line that a crash or an editor can leave.
func endsMidLine(path string, info os.FileInfo) bool {
	if !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false // a file may be for writing only
	}
	defer file.Close()
	var last [1]byte
	_, err = file.ReadAt(last[:], info.Size()-1)
	return err == nil && last[0] != '\n'
}
