package assets_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"io/fs"
	"runtime"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/assets"
	"github.com/tactus/tactus/tactustest"
)

// Under js/wasm the runtime parks a goroutine of its own in handleEvent.
func TestMain(m *testing.M) { testkit.Main(m) }

func config(fsys fs.FS, edits ...func(*assets.Config)) app.Config {
	cfg := app.Config{Plugins: []app.Plugin{assets.Plugin}}
	for _, edit := range append(edits, func(c *assets.Config) { c.FS = fsys }) {
		cfg.Settings = append(cfg.Settings, assets.Plugin.Configure(edit))
	}
	return cfg
}

func start(t *testing.T, cfg app.Config) (*tactustest.App, *assets.Loader, *[]assets.Result) {
	t.Helper()
	a := tactustest.Start(t, cfg)
	loader, results := app.Require(a, assets.Plugin), new([]assets.Result)
	loader.OnResult(func(r assets.Result) { *results = append(*results, r) })
	return a, loader, results
}

func files() fstest.MapFS {
	return fstest.MapFS{"one": {Data: []byte("1")}, "dir/two": {Data: []byte("2")}, "word": {Data: []byte("three")}}
}

func number(data []byte) (int, error) { return strconv.Atoi(string(data)) }

// after is number, once gate has closed.
func after(gate <-chan struct{}) func([]byte) (int, error) {
	return func(data []byte) (int, error) {
		<-gate
		return number(data)
	}
}

func pictures(t *testing.T) fstest.MapFS {
	t.Helper()
	var asPNG, asJPEG bytes.Buffer
	require.NoError(t, png.Encode(&asPNG, image.NewGray(image.Rect(0, 0, 300, 200))))
	require.NoError(t, jpeg.Encode(&asJPEG, image.NewGray(image.Rect(0, 0, 5, 4)), nil))
	return fstest.MapFS{
		"a.png": {Data: asPNG.Bytes()}, "misnamed.png": {Data: asJPEG.Bytes()},
		"cut.png": {Data: asPNG.Bytes()[:50]}, "header.png": {Data: asPNG.Bytes()[:12]}, "a.gif": {Data: []byte("GIF89a")},
	}
}

func TestImagesDecodeByContent(t *testing.T) {
	_, loader, _ := start(t, config(pictures(t)))
	var first, second image.Image
	require.NoError(t, loader.Load(t.Context(), assets.Image("a.png", &first), assets.Image("misnamed.png", &second)))
	assert.Equal(t, image.Pt(300, 200), first.Bounds().Size())
	assert.Equal(t, image.Pt(5, 4), second.Bounds().Size())

	for path, reason := range map[string]string{"cut.png": "png", "header.png": "EOF", "a.gif": "neither a PNG nor a JPEG"} {
		assert.ErrorContains(t, loader.Load(t.Context(), assets.Image(path, &first)), reason)
	}
	assert.NotNil(t, first, "a failure leaves the old value")
}

func TestMaxBytesBoundsFilesAndPixels(t *testing.T) {
	fsys := pictures(t)
	fsys["fits"], fsys["big"] = &fstest.MapFile{Data: make([]byte, 2000)}, &fstest.MapFile{Data: make([]byte, 2001)}
	_, loader, _ := start(t, config(fsys, func(c *assets.Config) { c.MaxBytes = 2000 }))
	require.NoError(t, loader.Load(t.Context(), assets.Bytes("fits", new([]byte))))
	assert.ErrorContains(t, loader.Load(t.Context(), assets.Bytes("big", new([]byte))), "larger than 2000 bytes")
	assert.ErrorContains(t, loader.Load(t.Context(), assets.Image("a.png", new(image.Image))), "300×200 pixels")
}

func TestEveryFailureShows(t *testing.T) {
	_, loader, results := start(t, config(files(), func(c *assets.Config) { c.MaxWorkers = 1 }))
	good, bad := 0, -1
	err := loader.Load(t.Context(),
		assets.Decoded("missing", &bad, number),
		assets.Decoded("word", &bad, number),
		assets.Decoded("one", &bad, func([]byte) (int, error) { panic("boom") }),
		assets.Decoded("one", &bad, func([]byte) (int, error) { runtime.Goexit(); return 0, nil }),
		assets.Decoded("one", &bad, nil),
		assets.Bytes("one", nil),
		assets.Decoded("dir", &bad, number),
		assets.Decoded("dir/two", &good, number),
	)
	assert.Equal(t, []int{2, -1}, []int{good, bad})
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.ErrorContains(t, err, "tactus: asset \"missing\": file does not exist\ntactus: asset \"word\": strconv")

	require.Len(t, *results, 8)
	for i, reason := range []string{"does not exist", "invalid syntax", "boom", "Goexit", "no decoder", "no place", "invalid"} {
		assert.ErrorContains(t, (*results)[i].Err, reason)
		assert.Equal(t, assets.Progress{Failed: i + 1, Total: 8}, (*results)[i].Progress)
	}
	assert.Equal(t, assets.Result{Path: "dir/two", Progress: assets.Progress{Loaded: 1, Failed: 7, Total: 8}}, (*results)[7])
}

func TestMissingAssetFailsStartWithPathAndReason(t *testing.T) {
	cfg := config(files())
	cfg.Plugins = append(cfg.Plugins, app.Define("user", func(c *app.Context) (*[]byte, error) {
		data := new([]byte)
		c.OnStart(func(ctx context.Context) error {
			return app.Require(c, assets.Plugin).Load(ctx, assets.Bytes("ship.png", data))
		})
		return data, nil
	}, assets.Plugin))
	a, err := tactus.New(cfg)
	require.NoError(t, err)
	assert.ErrorContains(t, a.Start(t.Context()), `asset "ship.png": file does not exist`)
}

func TestPathsStayInTheRoot(t *testing.T) {
	fsys := files()
	for link, target := range map[string]string{"dir/up": "../one", "alias": "dir", "out": "../one", "dir/root": "/etc", "self": "self"} {
		fsys[link] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
	}
	_, loader, _ := start(t, config(fsys))
	for _, path := range []string{"../one", "dir/../../one", "/one", `..\one`, "..", "out", "alias/root/one"} {
		assert.ErrorContains(t, loader.Load(t.Context(), assets.Bytes(path, new([]byte))), "leaves the root", path)
	}
	for _, path := range []string{"./one", "dir/../one", "dir/up", "alias/up"} {
		var n int
		require.NoError(t, loader.Load(t.Context(), assets.Decoded(path, &n, number)))
		assert.Equal(t, 1, n, path)
	}
	assert.ErrorContains(t, loader.Load(t.Context(), assets.Bytes("self", new([]byte))), "symbolic links")
}

func TestItemsLoadInParallelUpToWorkers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, loader, _ := start(t, config(files(), func(c *assets.Config) { c.MaxWorkers = 3 }))
		var items []assets.Item
		for range 9 {
			items = append(items, assets.Decoded("one", new(int), func([]byte) (int, error) {
				time.Sleep(time.Second)
				return 1, nil
			}))
		}
		began := time.Now()
		require.NoError(t, loader.Load(t.Context(), items...))
		assert.Equal(t, 3*time.Second, time.Since(began))
	})
}

func TestLoadEndsWithItsContextAndStoresNothingLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, loader, results := start(t, config(files()))
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		gate, quick, slow := make(chan struct{}), 0, 0
		err := loader.Load(ctx, assets.Decoded("one", &quick, number), assets.Decoded("dir/two", &slow, after(gate)))
		require.ErrorIs(t, err, context.DeadlineExceeded)
		assert.ErrorContains(t, err, "dir/two")

		close(gate)
		synctest.Wait()
		a.Frames(1)
		assert.Equal(t, []int{1, 0}, []int{quick, slow})
		assert.Len(t, *results, 2)
	})
}

func TestBackgroundLoadArrivesBetweenFrames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, loader, _ := start(t, config(files()))
		gate, one, two := make(chan struct{}), 0, 0
		var ends []error
		done := func(err error) { ends = append(ends, err) }
		loader.LoadInBackground(done, assets.Decoded("one", &one, number), assets.Decoded("dir/two", &two, after(gate)))
		synctest.Wait()
		assert.Zero(t, one)
		a.Frames(1)
		assert.Equal(t, 1, one)
		assert.InDelta(t, 0.5, loader.Progress().Fraction(), 0)
		assert.Empty(t, ends)

		close(gate)
		synctest.Wait()
		a.Frames(1)
		assert.Equal(t, 2, two)
		assert.Equal(t, []error{nil}, ends)
		assert.EqualValues(t, 2, a.Time.Wakes())

		loader.LoadInBackground(done)
		a.Frames(1)
		assert.Len(t, ends, 2)
		assert.Equal(t, assets.Progress{}, loader.Progress())
		assert.InDelta(t, 1, loader.Progress().Fraction(), 0)
	})
}

func TestBackgroundFailureWithNoListenerGoesToOnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var failure error
		cfg := config(nil)
		cfg.OnError = func(err error) { failure = err }
		a, loader, _ := start(t, cfg)
		loader.LoadInBackground(nil, assets.Bytes("one", new([]byte)))
		synctest.Wait()
		a.Frames(1)
		assert.ErrorContains(t, failure, "there is no file system")
	})
}

func TestStopEndsBackgroundLoadsAndNamesOneThatHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, loader, _ := start(t, config(files(), func(c *assets.Config) { c.MaxWorkers = 1 }))
		gate := make(chan struct{})
		var (
			ended   error
			decoded atomic.Bool
		)
		loader.LoadInBackground(func(err error) { ended = err }, assets.Decoded("dir/two", new(int), after(gate)),
			assets.Decoded("one", new(int), func([]byte) (int, error) { decoded.Store(true); return 0, nil }))
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		assert.ErrorContains(t, a.Stop(ctx), `["dir/two"] still running`)
		require.ErrorIs(t, ended, context.Canceled)
		close(gate)
		synctest.Wait()
		assert.False(t, decoded.Load())
	})
}

func TestLoadsBelongBetweenStartAndStop(t *testing.T) {
	a, err := tactus.New(config(files()))
	require.NoError(t, err)
	loader := app.Require(a, assets.Plugin)
	assert.ErrorContains(t, loader.Load(t.Context()), "an app that is built")
	require.NoError(t, errors.Join(a.Start(t.Context()), a.Stop(t.Context())))
	loader.LoadInBackground(func(refusal error) { err = refusal })
	assert.ErrorContains(t, err, "an app that is stopped")
}

func TestConfigReportsAllFaults(t *testing.T) {
	_, err := tactus.New(config(nil, func(c *assets.Config) { *c = assets.Config{} }))
	assert.ErrorContains(t, err, "MaxWorkers is 0")
	assert.ErrorContains(t, err, "MaxBytes is 0")
}
