package e2e

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"image/color"
	"math"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/scene"
)

// threeSite serves the three probe, and the files that a test gives it.
type threeSite struct {
	*chromium

	files sync.Map
}

// startThreeSite takes three.js and Go's loader from the 3D rover's server.
func startThreeSite(t *testing.T, roverSite string) *threeSite {
	t.Helper()
	page, err := os.ReadFile("threeprobe/index.html")
	require.NoError(t, err)
	program := build(t, "e2e", "./threeprobe", "GOOS=js", "GOARCH=wasm")
	rover, err := url.Parse(roverSite)
	require.NoError(t, err)

	s, mux := new(threeSite), http.NewServeMux()
	mux.Handle("/", httputil.NewSingleHostReverseProxy(rover))
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, r *http.Request) {
		text := string(page)
		if r.URL.Query().Has("unmapped") {
			text = strings.Replace(text, "importmap", "text/plain", 1)
		}
		if policy := r.URL.Query().Get("policy"); policy != "" {
			text = strings.ReplaceAll(text, "<script", `<script nonce="probe"`)
			w.Header().Set("Content-Security-Policy", "script-src 'self' 'wasm-unsafe-eval' "+strings.Replace(policy, "hashes", scriptHashes(text), 1))
		}
		_, _ = w.Write([]byte(text))
	})
	mux.HandleFunc("/probe.wasm", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, program) })
	mux.HandleFunc("/files/{name}", func(w http.ResponseWriter, r *http.Request) {
		file, _ := s.files.Load(r.PathValue("name"))
		_, _ = w.Write(file.([]byte))
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.chromium = startChromium(t, server.URL+"/", "")
	return s
}

// scriptHashes allows a page's own inline scripts in a Content Security Policy.
func scriptHashes(page string) (hashes string) {
	for _, script := range regexp.MustCompile(`(?s)<script[^>]*>(.*?)</script>`).FindAllStringSubmatch(page, -1) {
		sum := sha256.Sum256([]byte(script[1]))
		hashes += " 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return hashes
}

// load opens the probe at 160 by 90, with files for it.
func (s *threeSite) load(t *testing.T, query string, files map[string][]byte) *tab {
	t.Helper()
	for name, file := range files {
		s.files.Store(name, file)
		query += "&file=" + name
	}
	p := s.newTab(t)
	p.resize(160, 90, 1)
	p.visit(s.site + "?" + query)
	return p
}

// start is load, up to the first frame.
func (s *threeSite) start(t *testing.T, files map[string][]byte) *tab {
	t.Helper()
	p := s.load(t, "", files)
	p.until(`probe.frames > 0 || probe.result`)
	require.Empty(t, read[string](p, `probe.result`))
	return p
}

// result waits for the probe to end, and returns its error.
func result(p *tab) string {
	p.t.Helper()
	p.until(`probe.result`)
	return read[string](p, `probe.result`)
}

type objects = map[string]scene.Object

// picture is what the three probe shows.
type picture struct {
	Camera   scene.Camera
	Lighting scene.Lighting
	Objects  objects
}

// evenlyLit shows objects in their own colours on black, from 5 units along Z.
func evenlyLit(o objects) picture {
	return picture{scene.Camera{Position: scene.Vec{Z: 5}}, scene.Lighting{Ambient: opaque(255, 255, 255)}, o}
}

func opaque(r, g, b uint8) color.NRGBA { return color.NRGBA{R: r, G: g, B: b, A: 255} }

// show has the probe draw the picture, and waits until it has.
func (pic picture) show(p *tab) {
	p.t.Helper()
	text, err := json.Marshal(pic)
	require.NoError(p.t, err)
	p.run(`probe.shown = null; probe.show(` + strconv.Quote(string(text)) + `)`)
	p.until(`probe.shown`)
}

// colourAt returns the pixel where the picture's camera says that a point is.
func (pic picture) colourAt(p *tab, point scene.Vec) []int {
	p.t.Helper()
	x, y, inFront := pic.Camera.Project(point, 160, 90)
	require.True(p.t, inFront)
	return read[[]int](p, `probe.pixel(`+strconv.Itoa(int(x))+`, `+strconv.Itoa(int(y))+`)`)
}

// triangleGLB is a yellow triangle around the origin that faces +Z. Each pair of
// edits is a text in its JSON, and what replaces it.
func triangleGLB(edits ...string) []byte {
	text := strings.NewReplacer(edits...).Replace(`{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
		"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,1,0,1],"metallicFactor":0}}],
		"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":3,"min":[-1,-1,0],"max":[1,1,0]}],
		"bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36}]}`)
	number := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	chunks := slices.Concat(number(len(text)), []byte("JSON"+text), number(36), []byte("BIN\x00"))
	for _, v := range []float32{-1, -1, 0, 1, -1, 0, 0, 1, 0} {
		chunks = binary.LittleEndian.AppendUint32(chunks, math.Float32bits(v))
	}
	return slices.Concat([]byte("glTF"), number(2), number(12+len(chunks)), chunks)
}

// texturedGLB is the triangle with a PNG for its texture.
func texturedGLB(texture []byte) []byte {
	return triangleGLB(`"metallicFactor"`, `"baseColorTexture":{"index":0},"metallicFactor"`, `"scenes"`,
		`"textures":[{"source":0}],"images":[{"uri":"data:image/png;base64,`+base64.StdEncoding.EncodeToString(texture)+`"}],"scenes"`)
}
