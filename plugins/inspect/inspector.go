package inspect

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/offloop"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/profile"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin serves the page. Its API is an [*Inspector].
var Plugin = app.DefineWith("inspect", nil, newInspector, timeplugin.Plugin, lifecycle.Plugin, profile.Plugin,
	app.Optional(schedule.Plugin), app.Optional(scope.Plugin))

// Inspector is the page about one app. It is an http.Handler, which answers at any path.
type Inspector struct {
	ctx       *app.Context
	cfg       Config
	token     string
	loop      *timeplugin.Loop
	lifecycle *lifecycle.Lifecycle
	profiler  *profile.Profiler
	outlines  map[string]func() []row        // by the id of their panel
	games     map[*seam.GameTools]gameSurvey // the latest of each

	url       atomic.Pointer[string]
	serving   offloop.Group
	wantNames sync.Once
	page      func() page
	traces    chan struct{} // holds a value for each trace that is being sent
	surveyor  surveyor
	orders    *timeplugin.Inbox[order]
}

func newInspector(c *app.Context, cfg Config) (*Inspector, error) {
	i := &Inspector{
		ctx:       c,
		cfg:       cfg,
		token:     rand.Text(),
		loop:      app.Require(c, timeplugin.Plugin),
		lifecycle: app.Require(c, lifecycle.Plugin),
		profiler:  app.Require(c, profile.Plugin),
		games:     make(map[*seam.GameTools]gameSurvey),
		page:      sync.OnceValue(buildPage),
		traces:    make(chan struct{}, maxTraces),
	}
	i.outlines = map[string]func() []row{"plugins": i.plugins, "callbacks": i.callbacks}
	if s, ok := app.Lookup(c, schedule.Plugin); ok {
		i.outlines["schedule"] = func() []row { return scheduleRows(s.List()) }
	}
	if root, ok := app.Lookup(c, scope.Plugin); ok {
		i.outlines["scopes"] = func() []row { return appendTree(nil, root.Tree(), 0) }
	}
	seam.Of(c).Playback.AsTool(func() { i.surveyor.signal = i.loop.NewSignal("inspector", i.takeSurvey) })
	i.orders = timeplugin.NewInbox(c, "inspector", maxOrders, i.carryOut)
	c.OnStart(func(ctx context.Context) error {
		seam.Of(c).Forget() // so that a hang in the very first frame is found on the right goroutine
		if cfg.Addr == "" {
			return nil
		}
		return i.listen(ctx)
	})
	return i, nil
}

// URL returns the page's address, with its token. It is empty before Start, and
// without Config.Addr. Safe from any goroutine.
func (i *Inspector) URL() string {
	if url := i.url.Load(); url != nil {
		return *url
	}
	return ""
}

// Token returns what a request must carry as its query parameter "token", for a
// program that serves the inspector itself. Safe from any goroutine.
func (i *Inspector) Token() string { return i.token }

func (i *Inspector) listen(ctx context.Context) error {
	if runtime.GOOS == "js" {
		return errors.New("a program in a browser cannot listen; leave Addr unset there")
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", i.cfg.listenAddr())
	if err != nil {
		return fmt.Errorf("%w; choose another Addr, or port 0 for a free one", err)
	}
	logger := i.ctx.Logger()
	server := &http.Server{
		Handler:        i,
		ReadTimeout:    10 * time.Second,
		WriteTimeout:   time.Minute,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 64 << 10,
		ErrorLog:       slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
	}
	i.serving.Go("inspector", func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			logger.Error("the inspector no longer listens", "error", err)
		}
	})
	// Close, unlike Shutdown, does not wait for a reader that has stalled.
	i.ctx.OnStop(func(ctx context.Context) error { return errors.Join(server.Close(), i.serving.Wait(ctx)) })

	i.recordNames()
	i.url.Store(new("http://" + listener.Addr().String() + "/?token=" + i.token))
	logger.Info("the inspector is listening", "url", i.URL())
	return nil
}

func (i *Inspector) recordNames() { i.wantNames.Do(func() { i.profiler.RecordCallbacks(true) }) }
