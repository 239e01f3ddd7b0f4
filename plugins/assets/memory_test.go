package assets_test

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color/palette"
	"image/jpeg"
	"image/png"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/assets"
)

func chunk(kind string, data []byte) []byte {
	body := append([]byte(kind), data...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), body...), crc32.ChecksumIEEE(body))
}

// claimPNG is a PNG with a header and no pixels.
func claimPNG(width, height uint32, depth, colourType, interlace byte, chunks ...[]byte) []byte {
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, width), height)
	var empty bytes.Buffer
	_ = zlib.NewWriter(&empty).Close()
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), chunk("IHDR", append(header, depth, colourType, 0, 0, interlace)),
		slices.Concat(chunks...), chunk("IDAT", empty.Bytes()), chunk("IEND", nil))
}

// claimJPEG is a JPEG of 8192×8192 in three components, with a header and no pixels.
func claimJPEG(frame byte, before string) []byte {
	return slices.Concat([]byte("\xff\xd8"+before), []byte{0xff, frame},
		[]byte("\x00\x11\x08\x20\x00\x20\x00\x03\x01\x11\x00\x02\x11\x00\x03\x11\x00"),
		[]byte("\xff\xda\x00\x0c\x03\x01\x00\x02\x00\x03\x00\x00\x00\x00\xff\xd9"))
}

func allocatedBy(fn func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	fn()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAHeaderCannotClaimGigabytes(t *testing.T) {
	const tooBig, cutShort = "bytes to decode", "damaged or cut short"
	padding := make([]byte, 1<<20)
	decoy := "stray\xff\x00\xff\xff\xfe\x00\x0f\xff\xc0\x00\x0b\x08\x00\x01\x00\x01\x01\x01\x11\x00" // a small frame, inside a comment
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"one long row at 16 bits":  {claimPNG(1<<26, 1, 16, 6, 0), tooBig},
		"the same, padded":         {append(claimPNG(1<<26, 1, 16, 6, 0), padding...), tooBig},
		"one long row at 8 bits":   {append(claimPNG(1<<26, 1, 8, 6, 0), padding...), tooBig},
		"interlaced":               {append(claimPNG(7000, 7000, 16, 6, 1), padding...), tooBig},
		"gray with transparency":   {append(claimPNG(8192, 8192, 16, 0, 0, chunk("tRNS", []byte{0, 0})), padding...), tooBig},
		"a PNG that would fit":     {claimPNG(8192, 8192, 8, 6, 0), cutShort},
		"progressive":              {claimJPEG(0xc2, ""), tooBig},
		"progressive, with decoys": {append(claimJPEG(0xc2, decoy), padding...), tooBig},
		"a JPEG that would fit":    {claimJPEG(0xc0, ""), cutShort},
	} {
		_, loader, _ := start(t, config(fstest.MapFS{"image": {Data: c.data}}))
		allocated := allocatedBy(func() {
			assert.ErrorContains(t, loader.Load(t.Context(), assets.Image("image", new(image.Image))), c.want, name)
		})
		assert.Less(t, allocated, uint64(4<<20), name)
	}
}

func TestTheGarbageOfAHugeImageIsFreedBeforeTheNext(t *testing.T) {
	data := append(claimPNG(8192, 4096, 8, 6, 0), make([]byte, 1<<20)...)
	_, loader, _ := start(t, config(fstest.MapFS{"image": {Data: data}}))
	require.ErrorContains(t, loader.Load(t.Context(), assets.Image("image", new(image.Image))), "not enough pixel data")
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	assert.Less(t, stats.HeapAlloc, uint64(64<<20))
}

// Blank images compress best, so they are the nearest to passing for damaged.
func TestImagesAtTheLimitLoad(t *testing.T) {
	const side = 1100
	area := image.Rect(0, 0, side, side)
	fsys, encoder := fstest.MapFS{}, png.Encoder{CompressionLevel: png.BestCompression}
	for name, picture := range map[string]image.Image{
		"rgba.png": image.NewNRGBA(area), "gray16.png": image.NewGray16(area), "one-bit.png": image.NewPaletted(area, palette.Plan9[:2]),
	} {
		var file bytes.Buffer
		require.NoError(t, encoder.Encode(&file, picture))
		fsys[name] = &fstest.MapFile{Data: file.Bytes()}
	}
	var file bytes.Buffer
	require.NoError(t, jpeg.Encode(&file, image.NewRGBA(area), nil))
	fsys["photo.jpg"] = &fstest.MapFile{Data: file.Bytes()}

	_, loader, _ := start(t, config(fsys, func(c *assets.Config) { c.MaxBytes = 4 * side * side }))
	var items []assets.Item
	for name := range fsys {
		items = append(items, assets.Image(name, new(image.Image)))
	}
	assert.NoError(t, loader.Load(t.Context(), items...))
}

func TestLoadsShareOneMemoryLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, loader, _ := start(t, config(fstest.MapFS{"big": {Data: make([]byte, 400)}}, func(c *assets.Config) { c.MaxBytes = 1000 }))
		var begun atomic.Int32
		gate := make(chan struct{})
		item := func() assets.Item {
			return assets.Decoded("big", new(int), func([]byte) (int, error) { begun.Add(1); <-gate; return 0, nil })
		}
		for range 3 {
			loader.LoadInBackground(nil, item(), item())
		}
		synctest.Wait()
		assert.EqualValues(t, 2, begun.Load())

		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		require.ErrorIs(t, loader.Load(ctx, item()), context.DeadlineExceeded)

		close(gate)
		synctest.Wait()
		assert.EqualValues(t, 6, begun.Load())
	})
}
