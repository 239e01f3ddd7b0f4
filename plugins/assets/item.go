package assets

import (
	"context"
	"errors"
	"image"
	"io/fs"
)

// Item is a file to load, and where its value goes. If the load fails, that
// place is left as it was. Paths use slashes and start at the root of
// [Config.FS].
type Item struct {
	path   string
	decode func(ctx context.Context, data []byte, m *memory) (store func(), err error)
}

// Bytes is a file as it is. Safe from any goroutine.
func Bytes(path string, into *[]byte) Item {
	return newItem(path, into, func(_ context.Context, data []byte, _ *memory) ([]byte, error) { return data, nil })
}

// Image is a PNG or a JPEG, told apart by content. Safe from any goroutine.
func Image(path string, into *image.Image) Item { return newItem(path, into, decodeImage) }

// Decoded is a file in a format of your own. decode runs off the loop, beside
// other decoders, and its error or panic fails the item. Safe from any goroutine.
func Decoded[T any](path string, into *T, decode func(data []byte) (T, error)) Item {
	if decode == nil {
		return Item{path: path}
	}
	return newItem(path, into, func(_ context.Context, data []byte, _ *memory) (T, error) { return decode(data) })
}

func newItem[T any](path string, into *T, decode func(context.Context, []byte, *memory) (T, error)) Item {
	if into == nil {
		return Item{path: path}
	}
	return Item{path: path, decode: func(ctx context.Context, data []byte, m *memory) (func(), error) {
		value, err := decode(ctx, data, m)
		return func() { *into = value }, err
	}}
}

func (it Item) load(ctx context.Context, fsys fs.FS, m *memory) (store func(), err error) {
	if it.decode == nil {
		return nil, errors.New("the item has no place for its value, or no decoder; give Image, Bytes or Decoded arguments that are not nil")
	}
	file, err := open(fsys, it.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	size := statedSize(file)
	if size > m.maxBytes {
		return nil, errTooLarge(m.maxBytes)
	}
	if err := m.files.acquire(ctx, size); err != nil {
		return nil, err
	}
	defer m.files.release(size)
	data, err := read(file, size, m.maxBytes)
	if err != nil {
		return nil, err
	}
	return it.decode(ctx, data, m)
}
