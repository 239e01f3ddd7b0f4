package speaker

import (
	"bytes"
	"encoding/binary"

	"github.com/hajimehoshi/ebiten/v2/audio/mp3"
	"github.com/hajimehoshi/ebiten/v2/audio/vorbis"
	"github.com/hajimehoshi/ebiten/v2/audio/wav"
)

// decoderOf tells a file's format by its content. It drops the metadata, since
// the decoders allocate whatever length that claims to have.
func decoderOf(file []byte) func(rate int) (samples, error) {
	switch {
	case bytes.HasPrefix(file, []byte("RIFF")):
		file = plainWAV(file)
		return func(rate int) (samples, error) { return wav.DecodeWithSampleRate(rate, bytes.NewReader(file)) }
	case bytes.HasPrefix(file, []byte("OggS")):
		return func(rate int) (samples, error) { return vorbis.DecodeWithSampleRate(rate, bytes.NewReader(file)) }
	default:
		file = withoutID3(file)
		return func(rate int) (samples, error) { return mp3.DecodeWithSampleRate(rate, bytes.NewReader(file)) }
	}
}

// plainWAV keeps the format and the samples, with the lengths that they really
// have. A program that writes to a pipe leaves a length of 4 GB.
func plainWAV(file []byte) []byte {
	const fileHeader, chunkHeader = 12, 8
	plain, rest := cut(file, fileHeader)
	plain = bytes.Clone(plain)
	for len(rest) >= chunkHeader {
		id, size := string(rest[:4]), uint64(binary.LittleEndian.Uint32(rest[4:]))
		var body []byte
		body, rest = cut(rest[chunkHeader:], size)
		_, rest = cut(rest, size%2) // padding
		if id == "fmt " || id == "data" {
			plain = append(binary.LittleEndian.AppendUint32(append(plain, id...), uint32(len(body))), body...)
		}
	}
	return plain
}

func withoutID3(file []byte) []byte {
	const header, sizeAt = 10, 6
	for len(file) >= header && bytes.HasPrefix(file, []byte("ID3")) {
		var size uint64
		for _, sevenBits := range file[sizeAt:header] {
			size = size<<7 | uint64(sevenBits)
		}
		_, file = cut(file, header+size)
	}
	return file
}

// cut splits data after n bytes, or at its end.
func cut(data []byte, n uint64) (head, rest []byte) {
	n = min(n, uint64(len(data)))
	return data[:n], data[n:]
}
