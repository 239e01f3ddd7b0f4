package assets

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
)

// Item is a file to load, and where its value goes. If the load fails, that
// place is left as it was. Paths use slashes and start at the root of
// [Config.FS].
type Item struct {
	path   string
	decode func(data []byte, maxBytes int64) (store func(), err error)
}

// Bytes is a file as it is. Safe from any goroutine.
func Bytes(path string, into *[]byte) Item {
	return newItem(path, into, func(data []byte, _ int64) ([]byte, error) { return data, nil })
}

// Image is a PNG or a JPEG, told apart by content. Safe from any goroutine.
func Image(path string, into *image.Image) Item { return newItem(path, into, decodeImage) }

// Decoded is a file in a format of your own. decode runs off the loop, beside
// other decoders, and its error or panic fails the item. Safe from any goroutine.
func Decoded[T any](path string, into *T, decode func(data []byte) (T, error)) Item {
	if decode == nil {
		return Item{path: path}
	}
	return newItem(path, into, func(data []byte, _ int64) (T, error) { return decode(data) })
}

func newItem[T any](path string, into *T, decode func([]byte, int64) (T, error)) Item {
	if into == nil {
		return Item{path: path}
	}
	return Item{path: path, decode: func(data []byte, maxBytes int64) (func(), error) {
		value, err := decode(data, maxBytes)
		return func() { *into = value }, err
	}}
}

func (it Item) load(cfg Config) (store func(), err error) {
	if it.decode == nil {
		return nil, errors.New("the item has no place for its value, or no decoder; give Image, Bytes or Decoded arguments that are not nil")
	}
	data, err := read(cfg, it.path)
	if err != nil {
		return nil, err
	}
	return it.decode(data, cfg.MaxBytes)
}

func decodeImage(data []byte, maxBytes int64) (image.Image, error) {
	measure, decode := png.DecodeConfig, png.Decode
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
	case bytes.HasPrefix(data, []byte("\xff\xd8")):
		measure, decode = jpeg.DecodeConfig, jpeg.Decode
	default:
		return nil, errors.New("it is neither a PNG nor a JPEG; load other formats with assets.Decoded")
	}
	// A file of a few bytes can claim gigabytes of pixels.
	size, err := measure(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if int64(size.Width)*int64(size.Height) > maxBytes/4 {
		return nil, fmt.Errorf("its %d×%d pixels take more than %d bytes; shrink it or raise MaxBytes", size.Width, size.Height, maxBytes)
	}
	return decode(bytes.NewReader(data))
}
