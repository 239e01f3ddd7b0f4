package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin records a run if its config says where to. Depend on it to add a
// checksum or a [Channel]; while nothing is recorded or played, frames cost no more.
var Plugin = app.DefineWith(pluginName, defaults, newReplay, timeplugin.Plugin, lifecycle.Plugin, input.Plugin, clockplugin.Plugin)

const pluginName, playerName = "replay", "playback"

// Config is the plugin's config. Edit it with Plugin.Configure, or use [Record].
// Playback ignores Path and Writer, so playing never overwrites a file.
type Config struct {
	// Path is the file to record to, which Start creates or replaces.
	Path string
	// Writer receives the recording instead. It is written off the loop until
	// Stop returns, and is not closed. With neither set, nothing is recorded.
	Writer io.Writer
	// MaxBuffered bounds the bytes that wait for the writer. Past it, recording
	// ends with [ErrFellBehind]. The default is 16 MiB.
	MaxBuffered int
	// MaxBytes bounds the recording's size. After the frame that passes it, the recording
	// ends as a whole file, with [ErrTooLong]. The default is 256 MiB.
	MaxBytes int64
	// Unchecked plays a recording without comparing its checksums, plugins or
	// bindings, for example after the game's rules were changed on purpose.
	Unchecked bool
}

func defaults() Config { return Config{MaxBuffered: 16 << 20, MaxBytes: 256 << 20} }

// Validate reports every wrong value in c. Safe from any goroutine.
func (c Config) Validate() error {
	var errs []error
	if c.Path != "" && c.Writer != nil {
		errs = append(errs, app.BadField("Path", c.Path, "empty when Writer is set"))
	}
	if c.MaxBuffered < 1024 {
		errs = append(errs, app.BadField("MaxBuffered", c.MaxBuffered, "at least 1024"))
	}
	if c.MaxBytes < 1024 {
		errs = append(errs, app.BadField("MaxBytes", c.MaxBytes, "at least 1024"))
	}
	return errors.Join(errs...)
}

// Record returns cfg with recording to the file at path added. An empty path
// adds nothing, so a flag's value can be passed as it is. Safe from any goroutine.
func Record(cfg app.Config, path string) app.Config {
	if path == "" {
		return cfg
	}
	return withRecording(cfg, path, nil)
}

// RecordTo is [Record] to a writer; see [Config.Writer]. Safe from any goroutine.
func RecordTo(cfg app.Config, w io.Writer) app.Config { return withRecording(cfg, "", w) }

func withRecording(cfg app.Config, path string, w io.Writer) app.Config {
	// First, so that its listeners run before those of the app.
	cfg.Plugins = slices.Concat([]app.Plugin{Plugin}, cfg.Plugins)
	cfg.Settings = append(slices.Clip(cfg.Settings), Plugin.Configure(func(c *Config) { c.Path, c.Writer = path, w }))
	return cfg
}

// Replay is what an app uses to add checksums, labels and channels to its
// recordings. Get it with app.Require of [Plugin].
type Replay struct {
	ctx       *app.Context
	hooks     *seam.Playback
	loop      *timeplugin.Loop
	lifecycle *lifecycle.Lifecycle
	input     *input.Input
	clock     *clockplugin.Clock

	checksums []func() uint64
	channels  map[string]decodeFunc
	calls     map[string]*callType
	labels    map[string]string
	kept      map[string]string // as JSON
	recorder  *recorder         // nil unless recording
	played    *Header           // nil unless playing
	unchecked bool
}

func newReplay(c *app.Context, cfg Config) (*Replay, error) {
	r := &Replay{
		ctx:       c,
		hooks:     seam.Of(c).Playback,
		loop:      app.Require(c, timeplugin.Plugin),
		lifecycle: app.Require(c, lifecycle.Plugin),
		input:     app.Require(c, input.Plugin),
		clock:     app.Require(c, clockplugin.Plugin),
		unchecked: cfg.Unchecked,
		channels:  make(map[string]decodeFunc),
		calls:     make(map[string]*callType),
		labels:    make(map[string]string),
		kept:      make(map[string]string),
	}
	if cfg.Path != "" || cfg.Writer != nil {
		r.recorder = newRecorder(r, cfg)
		c.OnStart(r.recorder.start)
		c.OnStopping(r.recorder.sumUp)
	}
	r.recordReducedMotion()
	return r, nil
}

// recordReducedMotion records the setting where a host or a test changes it.
func (r *Replay) recordReducedMotion() {
	preferences := seam.Of(r.ctx).Preferences
	record := RecordCalls(r, "tactus.ReducedMotion", func(on bool) {
		if preferences.SetReducedMotion != nil {
			preferences.SetReducedMotion(on)
		}
	})
	preferences.MayReduceMotion = func(on bool) bool {
		if r.hooks.IsRecording() && r.hooks.IsOutside() {
			record(on)
		}
		return !r.hooks.IsAudience()
	}
}

// IsPlaying reports whether the app is a playback, in which it should open no
// connection and save nothing. Safe from any goroutine.
func (r *Replay) IsPlaying() bool { return r.played != nil }

// isStarted reports whether the start hooks have ended. They run again in playback,
// so their calls are not recorded.
func (r *Replay) isStarted() bool { return r.ctx.State() >= app.Started }

// Err returns the error that ended recording early, or nil. It also goes to
// OnError when it happens, and Stop returns it. Owner only.
func (r *Replay) Err() error {
	if r.recorder == nil || r.recorder.stream == nil {
		return nil
	}
	if err := r.recorder.stream.failure(); err != nil {
		return fmt.Errorf("tactus: %w", err)
	}
	return nil
}

// Flush waits until the writer has all that is recorded so far, and returns the bytes that
// make a copy of that a whole file. The recording goes on. It fails if nothing is recorded,
// if the writer has failed, and when ctx ends. Owner only.
func (r *Replay) Flush(ctx context.Context) (end []byte, err error) {
	c := r.recorder
	if c == nil || !c.begin() {
		return nil, errors.New("tactus: Flush with no recording under way; use Record or RecordTo, and Start the app")
	}
	if err := c.stream.flush(ctx); err != nil && !errors.Is(err, ErrTooLong) {
		return nil, fmt.Errorf("tactus: %w", err)
	}
	if c.ended {
		return nil, nil
	}
	// Its stamp is the last one written, whose zone the file has.
	return seal(appendRecord(nil, kindEnd, body(nil).stamp(c.last))), nil
}
