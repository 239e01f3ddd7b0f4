package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"net/url"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/scene"
)

func TestThree(t *testing.T) {
	server := build(t, ".", "./examples/rover3d/serve")
	precompile(t, "./examples/rover3d/web")
	roverSite := serveRover(t, server)
	s := startThreeSite(t, roverSite)

	t.Run("shapes and models are where the camera says", s.testPicture)
	t.Run("lights", s.testLights)
	t.Run("what is put again is kept, and the rest freed", s.testRetained)
	t.Run("a bad object is reported once and skipped", s.testBadObjects)
	t.Run("a bad model fails Start", s.testBadModels)
	t.Run("a page with no import map fails Start", func(t *testing.T) {
		assert.Contains(t, result(s.load(t, "unmapped", nil)), `give the page an import map for "three"`)
	})
	t.Run("a page needs no unsafe-eval", s.testPolicies)
	t.Run("a mesh that hangs from a light is drawn", s.testMeshUnderALight)
	t.Run("a lost context pauses", s.testLostContext)
	t.Run("a slow GPU lowers the render scale", s.testSlowGPU)
	t.Run("the profiler names the hosts' own drawing", func(t *testing.T) {
		p := s.start(t, nil)
		p.press("Backquote")
		p.until(`probe.trace(""), ["three.Encode", "three.WebGL", "browser.DrawOverlay"].every(name => probe.traced?.includes(name))`)
	})
	t.Run("posing", s.testPosing)
	t.Run("a 2D recording plays in 3D", s.testReplay)
	t.Run("real keys drive the rover", func(t *testing.T) { testRover3D(t, s.chromium, roverSite) })
	t.Run("the rover's page says plainly that Start failed", func(t *testing.T) { testMissingModelLoader(t, s.chromium, roverSite) })
	t.Run("its server says that npm is missing", func(t *testing.T) { testWithoutNPM(t, server) })
}

var (
	blackPixel = []int{0, 0, 0}
	redPixel   = []int{255, 0, 0}
	redBox     = scene.Object{Color: opaque(255, 0, 0)}
)

func (s *threeSite) testPicture(t *testing.T) {
	var red bytes.Buffer
	require.NoError(t, png.Encode(&red, image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{opaque(255, 0, 0)})))
	p := s.start(t, map[string][]byte{"triangle.glb": triangleGLB(), "textured.glb": texturedGLB(red.Bytes())})
	pic := evenlyLit(objects{
		// Yaw turns its length from Z to X, and pitch then lowers the end at +X.
		"box":    {Position: scene.Vec{X: -2}, Rotation: scene.Vec{X: math.Pi / 4, Y: math.Pi / 2}, Scale: scene.Vec{X: 0.4, Y: 0.4, Z: 2}, Color: opaque(200, 100, 50)},
		"sphere": {Shape: scene.Sphere, Position: scene.Vec{Y: 1}, Color: color.NRGBA{B: 255, A: 128}},
		"plane":  {Shape: scene.Plane, Position: scene.Vec{Y: -1.5}, Color: opaque(0, 255, 255)},
		"model":  {Model: "triangle.glb", Position: scene.Vec{X: 2, Y: 1}},
		"skin":   {Model: "textured.glb", Position: scene.Vec{X: -2, Y: 2}},
		"tinted": {Model: "triangle.glb", Position: scene.Vec{X: 2, Y: -1}, Color: opaque(0, 255, 255)},
	})
	pic.Camera.Position = scene.Vec{X: 1, Y: 1, Z: 5}
	pic.show(p)
	for point, want := range map[scene.Vec][]int{
		{X: -1.5, Y: -0.5}: {200, 100, 50},
		{X: -1.5, Y: 0.5}:  blackPixel,
		{Y: 1}:             {0, 0, 128},
		{Y: -1.5}:          {0, 255, 255},
		{X: 2, Y: 1}:       {255, 255, 32}, // a glTF material reflects a little of every colour
		{X: -2, Y: 2}:      {255, 32, 32},
		{X: 2, Y: -1}:      {32, 255, 32},
	} {
		assert.InDeltaSlice(t, want, pic.colourAt(p, point), 6, "at %v", point)
	}

	p.resize(300, 90, 2)
	p.until(`view.width == 320 && view.height == 180 && hud.width == 600`)
	assert.Equal(t, "contain", read[string](p, `getComputedStyle(view).objectFit`), "between the same bars as the HUD")
	assert.Empty(t, read[[]string](p, `probe.errors`))
}

func (s *threeSite) testLights(t *testing.T) {
	p := s.start(t, nil)
	floor := scene.Object{Shape: scene.Plane, Scale: scene.Vec{X: 20, Y: 1, Z: 20}}
	pic := picture{
		Camera:  scene.Camera{Position: scene.Vec{Y: 10}}, // straight down
		Objects: objects{"floor": floor, "roof": {Position: scene.Vec{X: 3, Y: 3}}, "ember": {Position: scene.Vec{Z: 3}, Color: opaque(0, 0, 255), Glow: 1}},
	}
	pic.Lighting.Sun = scene.Sun{From: scene.Vec{X: 1, Y: 1}, Color: opaque(255, 0, 0), Shadows: 10}
	pic.Lighting.Lamps[3] = scene.Lamp{Position: scene.Vec{X: -5, Y: 0.5}, Color: opaque(0, 255, 0), Intensity: 2, Range: 2}
	pic.show(p)
	const slanted = 219 // cos 45° of the light, in sRGB
	for point, want := range map[scene.Vec][]int{
		{Z: -3}:        {slanted, 0, 0},
		{}:             blackPixel, // in the roof's shadow
		{X: -5}:        {slanted, 255, 0},
		{Y: 0.5, Z: 3}: {0, 0, 255},
	} {
		assert.InDeltaSlice(t, want, pic.colourAt(p, point), 6, "at %v", point)
	}

	pic.Lighting = scene.Lighting{Sky: opaque(10, 20, 30), Fog: 5}
	pic.show(p)
	assert.InDeltaSlice(t, []int{10, 20, 30}, pic.colourAt(p, scene.Vec{}), 1)
}

func (s *threeSite) testRetained(t *testing.T) {
	p := s.start(t, map[string][]byte{"triangle.glb": triangleGLB()})
	evenlyLit(objects{"a": {Model: "triangle.glb"}, "b": redBox, "c": redBox}).show(p)
	p.run(`probe.before = probe.objects(); probe.freed = [];
		probe.before.forEach((root, i) => root.traverse(o => o.material?.addEventListener("dispose", () => probe.freed.push(i))));
		probe.mark = probe.copies - probe.frames`)

	evenlyLit(objects{"b": {Position: scene.Vec{X: 1}}, "c": {Shape: scene.Sphere}}).show(p)
	assert.Equal(t, []int{1, -1}, read[[]int](p, `probe.objects().map(o => probe.before.indexOf(o))`))
	assert.Equal(t, 1, read[int](p, `probe.before[1].position.x`))
	assert.ElementsMatch(t, []int{0, 2}, read[[]int](p, `probe.freed`))
	assert.True(t, read[bool](p, `probe.copies - probe.frames == probe.mark`), "one copy a frame")

	p.run(`probe.quit("")`)
	require.Equal(t, "<nil>", result(p))
	assert.Equal(t, []int{0, 0, 0}, read[[]int](p, `[probe.objects().length, probe.renderer.info.memory.geometries, probe.renderer.info.programs.length]`))
	p.run(`view.dispatchEvent(new Event("webglcontextlost"))`) // a listener left behind would log an error
}

func (s *threeSite) testBadObjects(t *testing.T) {
	p := s.start(t, nil)
	pic := evenlyLit(objects{"lost": {}, "ship": {Model: "ship.glb"}, "sound": redBox})
	pic.show(p)
	pic.show(p)
	assert.Equal(t, 1, read[int](p, `probe.objects().length`))
	assert.Equal(t, redPixel, pic.colourAt(p, scene.Vec{}))
	reports := read[[]string](p, `probe.errors`)
	require.Len(t, reports, 1)
	assert.Contains(t, reports[0], `object "lost" is skipped: its Position is not finite`)
	assert.Contains(t, reports[0], `object "ship" is skipped: its model "ship.glb" is not one of []`)
}

func (s *threeSite) testBadModels(t *testing.T) {
	needs := func(extension string) []byte {
		return triangleGLB(`"scenes"`, fmt.Sprintf(`"extensionsUsed":[%[1]q],"extensionsRequired":[%[1]q],"scenes"`, extension))
	}
	files, wants := map[string][]byte{"sound.glb": triangleGLB()}, map[string]string{}
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"missing.glb": {nil, "file does not exist"},
		"cut.glb":     {triangleGLB()[:200], "it is cut short, at 200 of"},
		"huge.glb":    {slices.Concat(triangleGLB(), make([]byte, 1<<16)), "it is larger than 65536 bytes"},
		"page.glb":    {[]byte("<!doctype html>"), "it is not a glb file"},
		"overrun.glb": {triangleGLB(`"count":3`, `"count":300`), "three.js cannot read it"},
		"bare.glb":    {triangleGLB(`{"mesh":0}`, `{}`), "its scene has no mesh"},
		"draco.glb":   {needs("KHR_draco_mesh_compression"), "three.js cannot read it; export it again, without Draco"},
		"future.glb":  {needs("EXT_future"), `it needs the extension "EXT_future"`},
		"texture.glb": {texturedGLB([]byte("no image")), "a texture in it cannot be decoded"},
	} {
		files[name], wants[name] = c.file, fmt.Sprintf("asset %q: %s", name, c.want)
	}
	p := s.load(t, "quiet", files)
	failure := result(p)
	for _, want := range wants {
		assert.Contains(t, failure, want)
	}
	assert.NotContains(t, failure, "sound.glb")
	assert.Zero(t, read[int](p, `probe.frames`))
}

func (s *threeSite) testPolicies(t *testing.T) {
	under := func(policy string, blocksInline bool) (failure string) {
		p := s.newTab(t)
		p.strict.Store(blocksInline)
		p.resize(160, 90, 1)
		p.visit(s.site + "?policy=" + url.QueryEscape(policy))
		p.until(`probe.pixel || probe.result`)
		return read[string](p, `probe.result`)
	}
	for policy, blocksInline := range map[string]bool{"'nonce-probe'": false, "'unsafe-inline'": false, "hashes 'unsafe-eval'": true} {
		assert.Empty(t, under(policy, blocksInline), policy)
	}
	hash := regexp.MustCompile(`add ('sha256-.*') to script-src`).FindStringSubmatch(under("hashes", true))
	require.NotNil(t, hash, "a policy that allows only the page's own scripts is told what to add")
	assert.Empty(t, under("hashes "+hash[1], false))
}

func (s *threeSite) testMeshUnderALight(t *testing.T) {
	p := s.start(t, map[string][]byte{"lamp.glb": triangleGLB(
		`{"mesh":0}`, `{"translation":[2,0,0],"children":[1],"extensions":{"KHR_lights_punctual":{"light":0}}},{"mesh":0,"translation":[0,0,-0.1]}`,
		`"scenes"`, `"extensionsUsed":["KHR_lights_punctual"],"extensions":{"KHR_lights_punctual":{"lights":[{"type":"point","intensity":1000}]}},"scenes"`)})
	pic := evenlyLit(objects{"lamp": {Model: "lamp.glb"}})
	pic.show(p)
	assert.InDeltaSlice(t, []int{255, 255, 32}, pic.colourAt(p, scene.Vec{X: 2}), 6, "in its place, and not lit by that light")
}

func (s *threeSite) testLostContext(t *testing.T) {
	p := s.start(t, nil)
	pic := evenlyLit(objects{"box": redBox})
	pic.show(p)
	p.staysStill(`probe.frames`)

	p.run(`probe.renderer.forceContextLoss()`)
	p.until(`probe.reasons == "[device-lost]"`)
	p.resize(320, 180, 1)
	p.until(`document.elementFromPoint(310, 170).role == "alert"`)
	assert.Contains(t, read[string](p, `document.body.innerText`), "Paused while the browser resets its graphics")
	assert.False(t, read[bool](p, `view.checkVisibility({visibilityProperty: true})`), "a lost canvas can show as a white box")
	p.screenshot("lost-context")
	p.resize(160, 90, 1)
	p.until(`innerWidth == 160`)

	p.run(`probe.pixel = null; probe.renderer.forceContextRestore()`)
	p.until(`probe.reasons == "[]" && probe.pixel && view.width == 160`)
	assert.True(t, read[bool](p, `view.checkVisibility({visibilityProperty: true}) && document.body.innerText.trim() == ""`))
	assert.Equal(t, redPixel, pic.colourAt(p, scene.Vec{}), "drawn again, though the app sleeps")
	assert.Empty(t, read[[]string](p, `probe.errors`))
}

func (s *threeSite) testSlowGPU(t *testing.T) {
	p := s.load(t, "gpu&once", nil)
	p.until(`probe.frames > 0`)
	p.run(`probe.gpuMillis = 2; probe.govern("")`)
	p.until(`probe.frames > 240`)
	recovery := func() []int {
		p.run(`probe.gpuMillis = 26`) // which fits a refresh at a scale of 0.75
		p.until(`view.width <= 120`)
		assert.Equal(t, 160, read[int](p, `hud.width`))
		p.run(`probe.gpuMillis = 2; probe.widths = [view.width]`)
		p.until(`view.width == 160`)
		return read[[]int](p, `probe.widths.slice(1)`)
	}
	assert.Equal(t, []int{160}, recovery(), "the timer shows that the full size fits")
	p.run(`probe.disjoint = true`)
	assert.Contains(t, recovery(), 136, "a disturbed timer is not believed, so each step is tried")
	assert.LessOrEqual(t, read[int](p, `probe.queries`), 4)
}

func (s *threeSite) testPosing(t *testing.T) {
	p := s.load(t, "measure&once", nil)
	require.Equal(t, "<nil>", result(p))
	require.Empty(t, read[[]string](p, `probe.errors`))
	require.True(t, read[bool](p, `probe.objects().length == 1000 && probe.objects()[999].position.x == probe.lastX`), "the poses arrive")

	costs := read[map[string]struct{ Micros, Allocations float64 }](p, `probe.costs`)
	ours := costs["Scene"]
	for _, name := range []string{"Scene", "Calls", "Cached"} {
		c := costs[name]
		t.Logf("%-6s %6.0f µs and %4.0f allocations a frame: %.1fx the scene's time", name, c.Micros, c.Allocations, c.Micros/ours.Micros)
	}
	assert.Zero(t, ours.Allocations)
	assert.GreaterOrEqual(t, costs["Calls"].Micros/ours.Micros, 30.0)
}
