package three

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// checkGLB finds the faults that three.js would hang on, pass over or report
// obscurely, and keeps it from fetching anything.
func checkGLB(file []byte) error {
	text, binaryLength, err := splitGLB(file)
	if err != nil {
		return err
	}
	var doc document
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &doc); err != nil {
		return fmt.Errorf("its JSON is damaged; export it again: %w", err)
	}
	return errors.Join(doc.checkData(binaryLength), doc.checkNodes())
}

// splitGLB returns the JSON chunk, and the length of the binary one.
func splitGLB(file []byte) (text []byte, binaryLength uint64, err error) {
	const headerSize, chunkHeaderSize = 12, 8
	number := func(b []byte) uint64 { return uint64(binary.LittleEndian.Uint32(b)) }
	switch {
	case len(file) == 0:
		return nil, 0, errors.New("it is empty; copy or export it again")
	case !bytes.HasPrefix(file, []byte("glTF")):
		return nil, 0, fmt.Errorf("it is not a glb file, as it starts with %.24q; export the model as binary glTF", file)
	case len(file) < headerSize:
		return nil, 0, errors.New("it is cut short within its header; copy or export it again")
	case number(file[4:]) != 2:
		return nil, 0, fmt.Errorf("it is glTF version %d; export it as version 2", number(file[4:]))
	case number(file[8:]) > uint64(len(file)):
		return nil, 0, fmt.Errorf("it is cut short, at %d of %d bytes; copy or export it again", len(file), number(file[8:]))
	}
	for rest := file[headerSize:max(number(file[8:]), headerSize)]; len(rest) > 0; {
		if len(rest) < chunkHeaderSize || number(rest) > uint64(len(rest)-chunkHeaderSize) {
			return nil, 0, errors.New("a chunk runs past its end; export it again")
		}
		end := chunkHeaderSize + number(rest)
		switch string(rest[4:chunkHeaderSize]) {
		case "JSON":
			text = rest[chunkHeaderSize:end]
		case "BIN\x00":
			binaryLength = number(rest)
		}
		rest = rest[end:]
	}
	if text == nil {
		return nil, 0, errors.New("it has no JSON chunk; export it again")
	}
	return text, binaryLength, nil
}

// document is the part of a glTF document that is checked. The format lets a whole
// number be written as 3.0, so all are floats.
type document struct {
	Buffers, Images []struct{ URI string }
	BufferViews     []struct{ Buffer, ByteOffset, ByteLength float64 }
	Accessors       []struct{ Count float64 }
	Nodes           []struct{ Children []float64 }
}

// maxCount bounds an accessor's vertices or indices. One with no data is filled
// with zeros, so a file of a few bytes could claim gigabytes.
const maxCount = 1 << 24

func (d *document) checkData(binaryLength uint64) error {
	for _, source := range slices.Concat(d.Buffers, d.Images) {
		if source.URI != "" && !strings.HasPrefix(source.URI, "data:") {
			return fmt.Errorf("it needs another file, %.80q; export it with its data and textures embedded", source.URI)
		}
	}
	for i, view := range d.BufferViews {
		inChunk := view.Buffer == 0 && len(d.Buffers) > 0 && d.Buffers[0].URI == ""
		if inChunk && view.ByteOffset+view.ByteLength > float64(binaryLength) {
			return fmt.Errorf("buffer view %d runs past its %d bytes of data; export it again", i, binaryLength)
		}
	}
	for i, accessor := range d.Accessors {
		if accessor.Count > maxCount {
			return fmt.Errorf("accessor %d has %.0f elements, over the limit of %d; simplify the model", i, accessor.Count, maxCount)
		}
	}
	return nil
}

// checkNodes refuses what is no tree: a node with two parents, or in a cycle.
func (d *document) checkNodes() error {
	hasParent := make([]bool, len(d.Nodes))
	for _, node := range d.Nodes {
		for _, child := range node.Children {
			if child < 0 || child >= float64(len(d.Nodes)) || hasParent[int(child)] {
				return fmt.Errorf("node %v is missing or has two parents; export it again", child)
			}
			hasParent[int(child)] = true
		}
	}
	var reached []float64
	for i := range d.Nodes {
		if !hasParent[i] {
			reached = append(reached, float64(i))
		}
	}
	for i := 0; i < len(reached); i++ {
		reached = append(reached, d.Nodes[int(reached[i])].Children...)
	}
	if len(reached) < len(d.Nodes) {
		return errors.New("its nodes form a cycle; export it again")
	}
	return nil
}
