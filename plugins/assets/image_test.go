package assets

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnImageWaitsForMemoryToDecodeIn(t *testing.T) {
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, 100, 100))))
	m := newMemory(1 << 20)
	ended, cancel := context.WithCancel(t.Context())
	cancel()

	require.NoError(t, m.decoding.acquire(ended, 2<<20-40_000))
	_, err := decodeImage(ended, file.Bytes(), m)
	require.ErrorIs(t, err, context.Canceled)

	m.decoding.release(1000) // for its two rows
	_, err = decodeImage(ended, file.Bytes(), m)
	require.NoError(t, err)
	assert.EqualValues(t, 2<<20-41_000, m.decoding.used)
}

func FuzzAnImageStaysWithinMaxBytes(f *testing.F) {
	var asPNG, asJPEG bytes.Buffer
	picture := image.NewRGBA(image.Rect(0, 0, 9, 9))
	require.NoError(f, png.Encode(&asPNG, picture))
	require.NoError(f, jpeg.Encode(&asJPEG, picture, nil))
	f.Add(asPNG.Bytes())
	f.Add(asJPEG.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		m := newMemory(1 << 20)
		if decoded, err := decodeImage(t.Context(), data, m); err == nil {
			assert.LessOrEqual(t, 4*decoded.Bounds().Dx()*decoded.Bounds().Dy(), 1<<20)
		}
		assert.Zero(t, m.decoding.used)
	})
}
