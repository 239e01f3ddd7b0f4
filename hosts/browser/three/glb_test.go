package three

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func number(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }

func container(chunks ...[]byte) []byte {
	body := slices.Concat(chunks...)
	return slices.Concat([]byte("glTF"), number(2), number(12+len(body)), body)
}

// glb has the given JSON, and eight bytes of data.
func glb(text string) []byte {
	return container(number(len(text)), []byte("JSON"+text), number(8), []byte("BIN\x0012345678"))
}

var sound = glb(`{"buffers":[{"byteLength":8},{"uri":"data:,abc"}],"nodes":[{"children":[2,1]},{},{}],
	"bufferViews":[{"buffer":0,"byteOffset":4,"byteLength":4},{"buffer":1,"byteLength":99}]}`)

func TestASoundFilePasses(t *testing.T) {
	assert.NoError(t, checkGLB(sound))
	assert.NoError(t, checkGLB(slices.Concat(sound, []byte("\n"))), "with something after its end")
	assert.NoError(t, checkGLB(glb("\ufeff{}  ")), "with a byte order mark")
	assert.NoError(t, checkGLB(glb(`{"accessors":[{"count":3.0}],"nodes":[{"children":[1e0]},{}]}`)))
}

func TestAFileCutAnywhereIsRefused(t *testing.T) {
	for length := 4; length < len(sound); length++ {
		require.ErrorContains(t, checkGLB(sound[:length]), "cut short")
	}
}

func TestAWrongFileIsRefusedWithItsReason(t *testing.T) {
	for want, file := range map[string][]byte{
		"it is empty":                            nil,
		`starts with "{\"asset\":`:               []byte(`{"asset":{"version":"2.0"}}`),
		`starts with "version https://git-lfs."`: []byte("version https://git-lfs.github.com/spec/v1"),
		`starts with "\x89PNG\r\n"`:              []byte("\x89PNG\r\n"),
		"it is glTF version 1":                   slices.Concat([]byte("glTF"), number(1), number(12)),
		"no JSON chunk":                          slices.Concat([]byte("glTF"), number(2), number(0)),
		"a chunk runs past its end":              container(number(-1), []byte("JSON{}")),
		"its JSON is damaged":                    glb(`{"nodes":`),
		`needs another file, "ship.bin"`:         glb(`{"buffers":[{"uri":"ship.bin"}]}`),
		`needs another file, "paint.png"`:        glb(`{"images":[{"uri":"paint.png"}]}`),
		"buffer view 0 runs past its 8 bytes":    glb(`{"buffers":[{}],"bufferViews":[{"byteOffset":4,"byteLength":5}]}`),
		"accessor 0 has 900000000 elements":      glb(`{"accessors":[{"count":900000000}]}`),
		"node 7 is missing":                      glb(`{"nodes":[{"children":[7]}]}`),
		"node 1 is missing or has two parents":   glb(`{"nodes":[{"children":[1,1]},{}]}`),
		"its nodes form a cycle":                 glb(`{"nodes":[{},{"children":[2]},{"children":[1]}]}`),
	} {
		assert.ErrorContains(t, checkGLB(file), want)
	}
}

func FuzzCheckGLB(f *testing.F) {
	f.Add(sound)
	f.Fuzz(func(t *testing.T, file []byte) {
		if checkGLB(file) == nil {
			require.LessOrEqual(t, uint64(binary.LittleEndian.Uint32(file[8:])), uint64(len(file)))
		}
	})
}
