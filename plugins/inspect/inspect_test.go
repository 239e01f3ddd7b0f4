//go:build !js

package inspect_test

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/inspect"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const ms = time.Millisecond

// rig is an app under Run, in a synctest bubble, whose inspector is called as a handler.
type rig struct {
	*tactus.App
	*inspect.Inspector
	t *testing.T
}

// run calls test while an app runs. setUp is called on the owner, before that.
func run(t *testing.T, cfg app.Config, setUp func(*tactus.App), test func(rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		cfg.Plugins = append(cfg.Plugins, inspect.Plugin)
		cfg.OnError = func(err error) { t.Error(err) }
		a, err := tactus.New(cfg)
		require.NoError(t, err)
		if setUp != nil {
			setUp(a)
		}
		var running sync.WaitGroup
		running.Go(func() { assert.NoError(t, a.Run(context.Background())) })
		defer running.Wait()
		defer a.Quit()
		synctest.Wait()
		test(rig{a, app.Require(a, inspect.Plugin), t})
	})
}

func (r rig) request(method, query string) *http.Request {
	return httptest.NewRequestWithContext(r.t.Context(), method, "http://127.0.0.1:6060/debug/?token="+r.Token()+"&"+query, nil)
}

func (r rig) send(request *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	r.ServeHTTP(w, request)
	return w
}

func answer[T any](r rig, method, query string) (v T) {
	r.t.Helper()
	w := r.send(r.request(method, query))
	require.Equal(r.t, http.StatusOK, w.Code, w.Body)
	require.NoError(r.t, json.Unmarshal(w.Body.Bytes(), &v))
	return v
}

func (r rig) order(query string) {
	r.t.Helper()
	require.Empty(r.t, answer[string](r, http.MethodPost, query))
}

type row struct {
	Depth              int
	Kind, Name, Detail string
}

type status struct {
	Frames []seam.KeptFrame
	Survey struct {
		Activity string
		Scale    float64
		Why      []timeplugin.Cause
		Rate     struct {
			FPS           float64
			HeldBy, Limit string
		}
		Outlines map[string][]row
		Games    []struct {
			Step, First, Last uint64
			Held              bool
			Diagnostics       string
			State             []row
			Changes           []seam.Change
		}
	}
	Hang *struct{ Name, Function, Stack string }
}

const everything = "get=status&open=plugins&open=callbacks&open=scopes&open=schedule&open=games"

func (r rig) status() status {
	r.t.Helper()
	return answer[status](r, http.MethodGet, everything)
}

func (r rig) frames() uint64 {
	synctest.Wait()
	return r.Time.Snapshot().Number
}

var onDemand = app.Config{Settings: []app.Setting{tactus.OnDemand()}}

func TestASlowFrameIsNamedAndHasAFlameChart(t *testing.T) {
	run(t, app.Config{}, func(a *tactus.App) {
		a.Time.OnFrame(timeplugin.Animate, func(f timeplugin.Frame) {
			if f.Number == 20 {
				time.Sleep(2 * ms)
				defer a.Time.Zone("search").End()
				time.Sleep(30 * ms)
			}
		}, timeplugin.Named("paths"))
	}, func(r rig) {
		r.status()
		time.Sleep(time.Second)
		frames := answer[status](r, http.MethodGet, "get=status&after=19").Frames
		assert.Equal(t, `frame 20 took 32ms of 16.7ms; "search" took 30ms`, frames[0].Verdict)
		assert.Empty(t, frames[1].Culprit)

		var drawn []string
		for _, s := range answer[struct{ Slices []seam.Slice }](r, http.MethodGet, "get=frame&number=20").Slices {
			drawn = append(drawn, strings.Repeat(" ", s.Depth)+s.Name+" "+s.Duration.String())
		}
		assert.Equal(t, []string{"frame 32ms", " animate 32ms", "  paths 32ms", "   search 30ms"}, drawn)
		assert.Nil(t, answer[any](r, http.MethodGet, "get=frame&number=9999"))
		assert.Contains(t, r.send(r.request(http.MethodGet, "get=trace")).Body.String(), `"search"`)
	})
}

func TestItShowsTheRateWhyThePluginsAndTheCallbacks(t *testing.T) {
	run(t, onDemand, func(a *tactus.App) {
		a.Time.KeepAwake(timeplugin.Named("video"))
		_, err := a.Time.Limit("battery", 30)
		require.NoError(t, err)
		a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) {}, timeplugin.Named("hud"), timeplugin.Order(1))
		for range 3 {
			a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) {}, timeplugin.Named("enemy"))
		}
	}, func(r rig) {
		s := r.status().Survey
		assert.Equal(t, "running", s.Activity)
		assert.Equal(t, []timeplugin.Cause{{Kind: "hold", Name: "video", Count: 1}}, s.Why)
		assert.Equal(t, []any{30.0, "limit", "battery"}, []any{s.Rate.FPS, s.Rate.HeldBy, s.Rate.Limit})
		assert.Contains(t, s.Outlines["plugins"], row{Name: "inspect", Detail: "needs time, lifecycle, profile"})
		callbacks := s.Outlines["callbacks"]
		assert.Equal(t, []row{{Kind: "render"}, {Depth: 1, Name: "enemy", Detail: "× 3"}, {Depth: 1, Name: "hud"}}, callbacks[len(callbacks)-3:])
	})
}

func TestItPausesStepsAndScalesTime(t *testing.T) {
	run(t, app.Config{}, nil, func(r rig) {
		r.order("do=pause")
		paused := r.frames()
		time.Sleep(time.Second)
		assert.Equal(t, "paused", r.status().Survey.Activity)
		assert.Equal(t, paused, r.frames())

		r.order("do=step")
		time.Sleep(time.Second)
		assert.Equal(t, paused+1, r.frames())

		r.Lifecycle.Push("menu")
		r.order("do=resume")
		assert.True(t, r.Time.IsPaused(), "the page ends only its own pause")
		r.Lifecycle.Pop("menu")
		r.order("do=scale&to=0.25")
		time.Sleep(time.Second)
		assert.InDelta(t, 0.25, r.Time.Snapshot().Scale, 0)

		for _, wrong := range []string{"do=scale&to=NaN", "do=scale&to=-1", "do=seek&to=x", "do=fly"} {
			assert.Equal(t, http.StatusBadRequest, r.send(r.request(http.MethodPost, wrong)).Code, wrong)
		}
		assert.Contains(t, answer[string](r, http.MethodPost, "do=seek&game=chess&to=1"), `no game "chess"`)
		r.send(r.request(http.MethodGet, "do=pause"))
		synctest.Wait()
		assert.False(t, r.Time.IsPaused(), "a GET changes nothing")
	})
}

func TestAnOpenPageRunsNoFrame(t *testing.T) {
	run(t, onDemand, nil, func(r rig) {
		time.Sleep(time.Second)
		before := r.frames()
		for range 20 {
			time.Sleep(250 * ms)
			s := r.status().Survey
			assert.Equal(t, "asleep", s.Activity)
			assert.Empty(t, s.Why)
		}
		assert.Equal(t, before, r.frames())
	})
}

func TestADearSurveyIsTakenSoSeldomThatItCostsHalfAPercent(t *testing.T) {
	var surveys atomic.Int64
	run(t, onDemand, func(a *tactus.App) {
		a.Time.OnWhy(func() []timeplugin.Cause {
			surveys.Add(1)
			time.Sleep(10 * ms)
			return nil
		})
	}, func(r rig) {
		for end := time.Now().Add(10 * time.Second); time.Now().Before(end); time.Sleep(50 * ms) {
			r.status()
		}
		assert.EqualValues(t, 1+5, surveys.Load(), "the first could have been a stall")
	})
}

func TestOneSurveyThatStallsDoesNotFreezeThePage(t *testing.T) {
	run(t, onDemand, func(a *tactus.App) {
		stall := sync.OnceFunc(func() { time.Sleep(500 * ms) })
		a.Time.OnWhy(func() []timeplugin.Cause {
			stall()
			return nil
		})
	}, func(r rig) {
		r.status()
		time.Sleep(time.Second)
		r.Lifecycle.Push("menu")
		synctest.Wait()
		assert.Equal(t, "paused", r.status().Survey.Activity)
	})
}

func waitForever(release chan struct{}) { <-release }

func TestWhenTheLoopHangsItNamesTheCallback(t *testing.T) {
	var release chan struct{}
	run(t, app.Config{}, func(a *tactus.App) {
		release = make(chan struct{})
		a.Time.OnFrame(timeplugin.Sync, func(f timeplugin.Frame) {
			if f.Number == 10 {
				waitForever(release)
			}
		}, timeplugin.Named("save"))
	}, func(r rig) {
		defer close(release)
		assert.Nil(t, r.status().Hang)
		time.Sleep(time.Second)
		assert.Nil(t, r.status().Hang, "it has only just been asked")
		time.Sleep(time.Second)
		s := r.status()
		require.NotNil(t, s.Hang)
		assert.Equal(t, "save", s.Hang.Name)
		assert.Contains(t, s.Hang.Stack, "waitForever")
		assert.Len(t, s.Frames, 9)
		assert.Contains(t, answer[string](r, http.MethodPost, "do=scale&to=2"), "has not answered")

		release <- struct{}{}
		time.Sleep(time.Second)
		assert.Nil(t, r.status().Hang)
	})
}

// stalled is a reader that takes nothing until it is closed.
type stalled struct {
	http.ResponseWriter
	gone chan struct{}
}

func (s stalled) Write([]byte) (int, error) {
	<-s.gone
	return 0, io.ErrClosedPipe
}

func TestAReaderThatStallsDoesNotSlowTheLoop(t *testing.T) {
	run(t, app.Config{}, func(a *tactus.App) { a.Time.KeepAwake() }, func(r rig) {
		var readers sync.WaitGroup
		defer readers.Wait()
		gone := make(chan struct{})
		defer close(gone)
		time.Sleep(time.Second)
		for range 4 {
			for _, query := range []string{"", everything, "get=frame&number=5", "get=trace"} {
				readers.Go(func() { r.ServeHTTP(stalled{httptest.NewRecorder(), gone}, r.request(http.MethodGet, query)) })
			}
		}
		before := r.frames()
		time.Sleep(2 * time.Second)
		assert.InDelta(t, 120, r.frames()-before, 1)
		assert.Equal(t, "running", r.status().Survey.Activity, "nor another reader")
		assert.Equal(t, http.StatusTooManyRequests, r.send(r.request(http.MethodGet, "get=trace")).Code)
	})
}

func TestARequestNeedsTheTokenALoopbackHostAndNoOtherOrigin(t *testing.T) {
	run(t, app.Config{}, nil, func(r rig) {
		host := func(host string) func(*http.Request) { return func(r *http.Request) { r.Host = host } }
		origin := func(origin string) func(*http.Request) {
			return func(r *http.Request) { r.Header.Set("Origin", origin) }
		}
		token := func(token string) func(*http.Request) {
			return func(request *http.Request) {
				request.URL.RawQuery = strings.Replace(request.URL.RawQuery, r.Token(), token, 1)
			}
		}
		for name, spoil := range map[string]func(*http.Request){
			"no token": token(""), "a wrong token": token(strings.Repeat("A", len(r.Token()))), "half the token": token(r.Token()[:13]),
			"another host": host("example.com:6060"), "a look-alike": host("127.0.0.1.example.com"), "no host": host(""),
			"another site": origin("http://example.com"), "another port": origin("http://127.0.0.1:8080"), "a sandbox": origin("null"),
		} {
			for _, request := range []*http.Request{
				r.request(http.MethodGet, ""), r.request(http.MethodGet, everything), r.request(http.MethodGet, "get=trace"), r.request(http.MethodPost, "do=pause"),
			} {
				spoil(request)
				w := r.send(request)
				assert.Equal(t, http.StatusForbidden, w.Code, name)
				assert.NotContains(t, w.Body.String(), r.Token(), name)
			}
		}
		synctest.Wait()
		assert.False(t, r.Time.IsPaused())

		for _, allow := range []func(*http.Request){host("localhost:9"), host("[::1]:6060"), origin("http://127.0.0.1:6060")} {
			request := r.request(http.MethodGet, "")
			allow(request)
			w := r.send(request)
			assert.Equal(t, http.StatusOK, w.Code)
			assert.Contains(t, w.Header().Get("Content-Security-Policy"), "default-src 'none'")
		}
	})
}

func TestItShowsNoConfigAndNoTypedText(t *testing.T) {
	type config struct{ Password string }
	db := app.DefineWith("db", func() config { return config{"hunter2"} }, func(_ *app.Context, cfg config) (config, error) { return cfg, nil })
	run(t, app.Config{Plugins: []app.Plugin{db}}, nil, func(r rig) {
		r.status()
		require.NoError(r.t, r.Input.Type("hunter2"))
		time.Sleep(time.Second)
		for _, query := range []string{"", everything, "get=trace"} {
			assert.NotContains(t, r.send(r.request(http.MethodGet, query)).Body.String(), "hunter2")
		}
	})
}

func listening(addr string) app.Config {
	return app.Config{Plugins: []app.Plugin{inspect.Plugin}, Settings: []app.Setting{inspect.Plugin.Configure(func(c *inspect.Config) { c.Addr = addr })}}
}

func TestItListensFromStartToStopAndLogsItsURLOnce(t *testing.T) {
	var log strings.Builder
	cfg := listening("localhost:0")
	cfg.Logger = slog.New(slog.NewTextHandler(&log, nil))
	a := tactustest.Start(t, cfg)
	inspector := app.Require(a, inspect.Plugin)
	assert.Regexp(t, `^http://127\.0\.0\.1:\d+/\?token=\w{26,}$`, inspector.URL())
	assert.NotEqual(t, inspector.Token(), app.Require(tactustest.Start(t, listening("")), inspect.Plugin).Token())

	client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	get := func() (string, error) {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, inspector.URL(), nil)
		response, err := client.Do(request)
		if err != nil {
			return "", err
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		return string(body), err
	}
	page, err := get()
	require.NoError(t, err)
	assert.Contains(t, page, "class Graph")
	assert.NotRegexp(t, `(src|href)="(https?:)?//`, page)

	address, _ := url.Parse(inspector.URL())
	taken, err := tactus.New(listening(address.Host))
	require.NoError(t, err)
	require.ErrorContains(t, taken.Start(t.Context()), "choose another Addr")

	silent, err := new(net.Dialer).DialContext(t.Context(), "tcp", address.Host)
	require.NoError(t, err)
	defer silent.Close()
	require.NoError(t, a.Stop(t.Context()), "an open connection does not hold it up")
	_, err = silent.Read(make([]byte, 1))
	require.Error(t, err)
	assert.Equal(t, 1, strings.Count(log.String(), inspector.Token()))

	r := rig{a.App, inspector, t}
	assert.Equal(t, http.StatusGone, r.send(r.request(http.MethodGet, everything)).Code)
}

func TestItListensOnlyOnLoopbackAndOnlyIfAsked(t *testing.T) {
	assert.Empty(t, app.Require(tactustest.Start(t, listening("")), inspect.Plugin).URL())
	for _, addr := range []string{":6060", "0.0.0.0:0", "[::]:0", "192.0.2.1:80", "example.com:80", "127.0.0.1", "6060", "127.0.0.1:70000"} {
		assert.ErrorContains(t, inspect.Config{Addr: addr}.Validate(), "a loopback address with a port", addr)
	}
	assert.NoError(t, inspect.Config{Addr: "[::1]:0"}.Validate())
}
