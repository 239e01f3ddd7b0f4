package scene

import (
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAPictureHoldsWhatWasPutAndKeptObjectsKeepTheirSlots(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	s, lastSlots := New(), map[ID]int{}
	for range 500 {
		s.Begin()
		want, order, inOrder := map[ID]Vec{}, []ID{}, random.IntN(2) == 0
		for n := range random.IntN(20) {
			if !inOrder {
				n = random.IntN(20)
			}
			id := ID{"thing", n}
			if _, again := want[id]; !again {
				order = append(order, id)
			}
			want[id] = Vec{X: random.Float64()}
			s.Put(id, Object{Position: want[id]})
		}

		got, slots, taken := []ID{}, map[ID]int{}, map[int]bool{}
		for e := range s.All() {
			require.Equal(t, want[e.ID], e.Object.Position)
			require.False(t, taken[e.Slot])
			require.Less(t, e.Slot, 20, "free slots are used again")
			if slot, kept := lastSlots[e.ID]; kept {
				require.Equal(t, slot, e.Slot)
			}
			got, slots[e.ID], taken[e.Slot] = append(got, e.ID), e.Slot, true
		}
		require.Equal(t, order, got)
		require.Equal(t, len(want), s.Len())
		for n := range 20 {
			at, put := want[ID{"thing", n}]
			o, ok := s.Get(ID{"thing", n})
			require.Equal(t, put, ok)
			require.Equal(t, at, o.Position)
		}
		lastSlots = slots
	}
	assert.NoError(t, s.Faults())
}

func TestUnsetFieldsAreFilledIn(t *testing.T) {
	s := New("b.glb", "a.glb", "b.glb")
	s.Put(ID{}, Object{})
	s.SetCamera(Camera{})
	o, _ := s.Get(ID{})
	assert.Equal(t, Object{Shape: Box, Scale: Vec{1, 1, 1}, Color: color.NRGBA{255, 255, 255, 255}}, o)
	assert.Equal(t, Camera{FieldOfView: 50, Near: 0.1, Far: 1000}, s.Camera())
	assert.Equal(t, []string{"a.glb", "b.glb"}, s.Models())
	assert.PanicsWithValue(t, "tactus: Put on a zero Scene; make one with scene.New", func() { new(Scene).Put(ID{}, o) })
}

func TestATweenToNothingNeverPops(t *testing.T) {
	s, black := New(), color.NRGBA{A: 255}
	for k, alpha := range map[float64]uint8{1.25: 255, 1: 255, 0.5: 128, 0.001: 0, 0: 0, -0.25: 0} {
		s.Begin()
		s.Put(ID{N: 1}, Object{}.Scaled(k).Faded(k))
		s.Put(ID{N: 2}, Object{Scale: Vec{2, 4, 8}, Color: black}.Faded(k).Scaled(k).Scaled(0.5))
		plain, _ := s.Get(ID{N: 1})
		assert.Equal(t, Vec{k, k, k}, plain.Scale)
		assert.Equal(t, color.NRGBA{255, 255, 255, alpha}, plain.Color)

		dark, _ := s.Get(ID{N: 2})
		s.Put(ID{N: 2}, dark)
		dark, _ = s.Get(ID{N: 2})
		assert.Equal(t, Vec{k, 2 * k, 4 * k}, dark.Scale)
		assert.Equal(t, color.NRGBA{A: alpha}, dark.Color)
	}
	assert.NoError(t, s.Faults())
}

func TestABadObjectIsSkippedAndToldOnce(t *testing.T) {
	for want, bad := range map[string]Object{
		"its Position is not finite":                   {Position: Vec{Y: math.NaN()}},
		"its Rotation is not finite":                   {Rotation: Vec{Z: math.Inf(-1)}},
		"its Scale is not finite":                      {Scale: Vec{X: 1e300}},
		"its Glow is not finite":                       {Glow: math.NaN()},
		"its Shape is 3; use Box, Sphere or Plane":     {Shape: 3},
		`its model "shop.glb" is not one of ["a.glb"]`: {Model: "shop.glb"},
	} {
		s := New("a.glb")
		draw := func(o Object) {
			s.Begin()
			s.Put(ID{"mine", 1}, o)
			s.Put(ID{"mine", 2}, o)
			s.Put(ID{Name: "ship"}, Object{Model: "a.glb"})
		}
		draw(Object{})
		draw(bad)
		assert.Equal(t, 1, s.Len(), want)
		err := s.Faults()
		require.ErrorContains(t, err, `object "mine" 1 is skipped: `+want)
		assert.NotContains(t, err.Error(), "\n")

		draw(Object{})
		assert.Equal(t, 3, s.Len(), want)
		assert.Zero(t, testing.AllocsPerRun(5, func() { draw(bad) }), want)
		assert.NoError(t, s.Faults(), want)
	}
}

func TestABadCameraOrLightingLeavesTheLast(t *testing.T) {
	nan := Vec{X: math.NaN()}
	for want, set := range map[string]func(*Scene){
		"LookAt is not finite": func(s *Scene) { s.SetCamera(Camera{LookAt: nan}) },
		"FieldOfView":          func(s *Scene) { s.SetCamera(Camera{FieldOfView: 180}) },
		"above Near":           func(s *Scene) { s.SetCamera(Camera{Near: 2000}) },
		"Fog":                  func(s *Scene) { s.SetLighting(Lighting{Fog: -1}) },
		"must be finite":       func(s *Scene) { s.SetLighting(Lighting{Lamps: [4]Lamp{3: {Position: nan}}}) },
	} {
		s := New()
		set(s)
		require.ErrorContains(t, s.Faults(), want)
		set(s)
		require.NoError(t, s.Faults())
		assert.Equal(t, New().Camera(), s.Camera())
		assert.Equal(t, New().Lighting(), s.Lighting())
	}
}

func TestObjectsAndFaultsHaveLimits(t *testing.T) {
	s := New()
	for picture := range 4 {
		s.Begin()
		for n := range MaxObjects + 5 {
			s.Put(ID{fmt.Sprint(picture), n}, Object{})
		}
		require.Equal(t, MaxObjects, s.Len(), "the last picture's objects take no room")
	}
	assert.Len(t, s.entries, 2*MaxObjects)
	require.EqualError(t, s.Faults(), "tactus: scene: objects are skipped: a picture holds at most 10,000; put fewer, and start each picture with Begin")

	s.Put(ID{"3", 0}, Object{Glow: 1})
	o, _ := s.Get(ID{"3", 0})
	assert.Equal(t, 1.0, o.Glow, "a full picture's objects can be replaced")

	for n := range 500 {
		s.Put(ID{}, Object{Model: fmt.Sprint(n)})
	}
	assert.Len(t, strings.Split(s.Faults().Error(), "\n"), maxFaults-1)
}

func TestAWarmSceneAllocatesNothing(t *testing.T) {
	s, first, seen := New("a.glb"), 0, 0
	draw := func() {
		s.Begin()
		first = 10 - first // some come and go
		for n := range 1000 {
			s.Put(ID{"thing", first + n}, Object{Model: "a.glb"})
		}
		seen = 0
		for range s.All() {
			seen++
		}
	}
	draw()
	draw()
	assert.Zero(t, testing.AllocsPerRun(20, draw))
	assert.Equal(t, 1000, seen)
}

func TestProject(t *testing.T) {
	level := Camera{Position: Vec{Z: 10}, FieldOfView: 90}
	for _, c := range []struct {
		camera Camera
		point  Vec
		x, y   float64
	}{
		{level, Vec{}, 200, 100},
		{level, Vec{10, 10, 0}, 300, 0},
		{level, Vec{10, -10, -10}, 250, 150},
		{Camera{Position: Vec{X: 10}, FieldOfView: 90}, Vec{Z: -5}, 250, 100},
		{Camera{Position: Vec{Y: 10}, FieldOfView: 90}, Vec{5, 0, 5}, 250, 150},
	} {
		x, y, inFront := c.camera.Project(c.point, 400, 200)
		assert.True(t, inFront)
		assert.InDeltaSlice(t, []float64{c.x, c.y}, []float64{x, y}, 1e-9, c)
	}
	_, _, inFront := level.Project(Vec{Z: 11}, 400, 200)
	assert.False(t, inFront)
}
