package assets

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"runtime"
)

// cost is what an image's header implies. The standard decoders allocate for the
// header before they read a pixel, and a few bytes can claim gigabytes. The
// figures are floats, so that no header can overflow them.
type cost struct {
	memory   float64 // the most bytes that the decoder holds
	fileSize float64 // the fewest bytes that could encode the pixels
}

func decodeImage(ctx context.Context, data []byte, m *memory) (image.Image, error) {
	measure, costOf, decode := png.DecodeConfig, pngCost, png.Decode
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
	case bytes.HasPrefix(data, []byte("\xff\xd8")):
		measure, costOf, decode = jpeg.DecodeConfig, jpegCost, jpeg.Decode
	default:
		return nil, errors.New("it is neither a PNG nor a JPEG; load other formats with assets.Decoded")
	}
	size, err := measure(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	c, err := costOf(data, size)
	switch {
	case err != nil:
		return nil, err
	case int64(size.Width)*int64(size.Height) > m.maxBytes/4:
		return nil, fmt.Errorf("its %d×%d pixels take more than %d bytes; shrink it or raise MaxBytes", size.Width, size.Height, m.maxBytes)
	case c.memory > float64(m.decoding.limit):
		return nil, fmt.Errorf("its %d×%d pixels take %.0f bytes to decode, and the limit is %d; shrink it or raise MaxBytes", size.Width, size.Height, c.memory, m.decoding.limit)
	case c.fileSize > float64(len(data)) && c.memory > smallImage:
		return nil, fmt.Errorf("its %d bytes cannot hold the %d×%d pixels that it claims; it is damaged or cut short", len(data), size.Width, size.Height)
	}

	needed := min(int64(c.memory), m.decoding.limit)
	if err := m.decoding.acquire(ctx, needed); err != nil {
		return nil, err
	}
	defer m.decoding.release(needed)
	decoded, err := decode(bytes.NewReader(data))
	if needed >= hugeImage {
		// What the decoder dropped is not free until it is collected, and the
		// collector would let several such images pile up first.
		runtime.GC()
	}
	return decoded, err
}

// These are sizes of a cost's memory.
const (
	// Up to smallImage, a damaged file is left to its decoder, whose error is more exact.
	smallImage = 1 << 20
	hugeImage  = 128 << 20
)

// pngCost relies on DecodeConfig having accepted data.
func pngCost(data []byte, size image.Config) (cost, error) {
	const (
		signature, chunkFrame = 8, 12 // a chunk's frame is its length, type and checksum
		gray, paletted        = 0, 3
		bestDeflateRatio      = 1032
	)
	var header []byte
	transparent := false
	for rest := data[signature:]; len(rest) >= chunkFrame && string(rest[4:8]) != "IDAT"; {
		chunk := rest[:min(int64(binary.BigEndian.Uint32(rest))+chunkFrame, int64(len(rest)))]
		switch kind := string(chunk[4:8]); {
		case kind == "IHDR" && header == nil:
			header = chunk[8:]
		case kind == "tRNS":
			transparent = true
		}
		rest = rest[len(chunk):]
	}
	if len(header) < 13 {
		return cost{}, png.FormatError("missing IHDR")
	}
	depth, colourType, interlaced := float64(header[8]), header[9], header[12] != 0

	channels := map[byte]float64{gray: 1, 2: 3, paletted: 1, 4: 2, 6: 4}[colourType]
	row := 1 + float64(size.Width)*channels*depth/8
	pixels := float64(size.Width) * float64(size.Height) * max(depth/8, 1)
	if colourType != paletted && (colourType != gray || transparent) {
		pixels *= 4
	}
	if interlaced {
		pixels *= 1.5 // each pass is an image of its own, and the last is half of the whole
	}
	return cost{memory: pixels + 2*row, fileSize: (row - 1) * float64(size.Height) / bestDeflateRatio}, nil
}

// jpegCost relies on DecodeConfig having accepted data.
func jpegCost(data []byte, size image.Config) (cost, error) {
	components, progressive := jpegFrame(data)
	if len(components) == 0 {
		return cost{}, jpeg.FormatError("missing SOF marker")
	}
	// The image is stored in whole units of across×down blocks of 8×8 samples.
	across, down, blocksPerUnit := 1, 1, 0
	for i := 0; i+2 < len(components); i += 3 {
		h, v := int(components[i+1]>>4), int(components[i+1]&0xf)
		if len(components) == 3 { // gray has no subsampling, whatever it says
			h, v = 1, 1
		}
		across, down, blocksPerUnit = max(across, h), max(down, v), blocksPerUnit+h*v
	}
	units := float64((size.Width+8*across-1)/(8*across)) * float64((size.Height+8*down-1)/(8*down))
	pixels := float64(size.Width) * float64(size.Height)

	memory := units * float64(64*across*down*len(components)/3)
	if progressive {
		memory += units * float64(blocksPerUnit*64*4) // every coefficient, until the last scan
	}
	if size.ColorModel == color.RGBAModel || size.ColorModel == color.CMYKModel {
		memory += 4 * pixels // a converted copy
	}
	// Each unit has a block, and a block takes at least a bit.
	return cost{memory: memory, fileSize: units / 8}, nil
}

// jpegFrame finds the frame header, and returns its three bytes for each
// component. It passes over stray bytes, as the decoder does.
func jpegFrame(data []byte) (components []byte, progressive bool) {
	const baseline, progressiveFrame, firstRestart, lastRestart = 0xc0, 0xc2, 0xd0, 0xd7
	for rest := data[2:]; len(rest) >= 4; {
		marker := rest[1]
		if rest[0] != 0xff || marker == 0 || marker == 0xff || (marker >= firstRestart && marker <= lastRestart) {
			rest = rest[1:]
			continue
		}
		segment := rest[:min(2+int(binary.BigEndian.Uint16(rest[2:])), len(rest))]
		if marker >= baseline && marker <= progressiveFrame {
			return segment[min(10, len(segment)):], marker == progressiveFrame
		}
		rest = rest[len(segment):]
	}
	return nil, false
}
