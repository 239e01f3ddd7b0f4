package snapshot_test

import (
	"io"
	"math"
	"math/big"
	"math/rand/v2"
	"net/netip"
	"os"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/internal/snapshot"
)

func copyOf[S any](v S) (copied S) {
	snapshot.For[S]().Copy(&copied, &v)
	return copied
}

func hashOf[S any](v S) uint64 { return snapshot.For[S]().Hash(&v) }

func diffOf[S any](a, b S) []snapshot.Difference { return snapshot.For[S]().Diff(&a, &b, 0) }

type unit struct {
	name   string
	hp     int
	target *unit
	bag    []int16
}

type world struct {
	Units     []unit
	Scores    map[string]int
	Hero, Pet *unit
	Any       any
}

func newWorld() world {
	hero := &unit{name: "hero", hp: 9, bag: []int16{1, 2}}
	hero.target = hero
	return world{Units: []unit{{hp: 1, target: hero}, {hp: 2}}, Scores: map[string]int{"a": 1, "b": 2}, Hero: hero, Pet: hero, Any: unit{bag: []int16{3}}}
}

func TestAShotCanBeRestoredTwice(t *testing.T) {
	typ, live := snapshot.For[world](), newWorld()
	var shot snapshot.Shot[world]
	typ.Take(&shot, &live)
	for range 2 {
		live.Units[0].hp, live.Scores["c"], live.Hero.bag[0], live.Any.(unit).bag[0] = 7, 7, 7, 7
		typ.Copy(&live, shot.Value())
		assert.Equal(t, newWorld(), live)
		assert.Same(t, live.Hero, live.Pet)
		assert.Same(t, live.Hero, live.Hero.target)
		assert.Same(t, live.Hero, live.Units[0].target)
	}
}

func TestWhatWasRestoredIsNeverOverwritten(t *testing.T) {
	typ, live := snapshot.For[world](), newWorld()
	var shot snapshot.Shot[world]
	var first, second world
	typ.Take(&shot, &live)
	typ.Copy(&first, shot.Value())
	live.Hero.hp, live.Scores["a"] = 0, 0
	typ.Take(&shot, &live)
	typ.Copy(&second, shot.Value())
	assert.Equal(t, newWorld(), first)
	assert.Equal(t, live, second)
}

type tangle struct {
	Selected *unit
	HP       *int
	Units    []unit
	Rows     [][]*int
	Cells    []*int
	Window   *[2]*int
	Text     *strings.Builder
}

func newTangle() tangle {
	v := tangle{Units: make([]unit, 3, 5), Cells: []*int{new(0), new(1), new(2), new(3)}, Text: new(strings.Builder)}
	v.Selected, v.HP, v.Window = &v.Units[1], &v.Units[2].hp, (*[2]*int)(v.Cells[1:])
	v.Rows = [][]*int{v.Cells[2:], v.Cells[:2:2], v.Cells[1:3:3]}
	v.Text.WriteString("it points to itself")
	return v
}

func TestPointersIntoSlicesAndOverlappingSlicesStaySo(t *testing.T) {
	original := newTangle()
	v := copyOf(original)
	assert.Equal(t, original, v)
	assert.Same(t, &v.Units[1], v.Selected)
	assert.Same(t, &v.Units[2].hp, v.HP)
	assert.Same(t, &v.Cells[2], &v.Rows[0][0])
	assert.Same(t, &v.Cells[1], &v.Rows[1][1])
	assert.Same(t, &v.Cells[1], &v.Rows[2][0])
	assert.Same(t, &v.Cells[2], &v.Window[1])
	assert.Equal(t, []int{5, 2}, []int{cap(v.Units), cap(v.Rows[1])})
	v.Text.WriteString(", or it would panic")
	v.Selected.hp, *v.Cells[3] = 7, 7
	assert.Equal(t, newTangle(), original)
}

func TestPointersToTheRootFollowIt(t *testing.T) {
	type root struct {
		self *root
		n    int
		part *int
	}
	for _, overlapping := range []bool{false, true} {
		var from, to root
		if from.self = &from; overlapping {
			from.part = &from.n
		}
		snapshot.For[root]().Copy(&to, &from)
		assert.Same(t, &to, to.self)
		assert.Equal(t, overlapping, to.part == &to.n)
	}
}

func TestPointersWorkAsKeys(t *testing.T) {
	type boxed struct {
		u *unit
		n int
	}
	type state struct {
		Threat map[*unit]int
		Boxed  map[any]int
		Units  []*unit
	}
	build := func(last int) state {
		v := state{Threat: map[*unit]int{}, Boxed: map[any]int{}}
		for i := range 20 {
			u := &unit{hp: i / 2}
			v.Threat[u], v.Boxed[boxed{u, 1}], v.Threat[&unit{}] = i, i, min(i, last)
			v.Units = append(v.Units, u)
		}
		return v
	}
	v := copyOf(build(19))
	for i, u := range v.Units {
		assert.Equal(t, []int{i, i}, []int{v.Threat[u], v.Boxed[boxed{u, 1}]})
	}
	assert.Equal(t, hashOf(build(19)), hashOf(v))
	assert.Empty(t, diffOf(build(19), v))
	assert.NotEqual(t, hashOf(build(18)), hashOf(v))
	assert.Equal(t, "Threat", diffOf(build(18), v)[0].Path)
}

func TestALongChainNeedsNoDeepStack(t *testing.T) {
	type link struct {
		next any
		n    int
	}
	var head any
	for n := range 100_000 {
		if head = (link{head, n}); n%2 == 0 {
			head = new(head.(link))
		}
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	copied := copyOf(head)
	assert.Equal(t, hashOf(head), hashOf(copied))
	assert.Empty(t, diffOf(head, copied))
	runtime.ReadMemStats(&after)
	assert.Less(t, after.StackInuse, before.StackInuse+1<<20)
}

func TestSlicesAndMapsMayContainThemselves(t *testing.T) {
	list, table := make([]any, 2), map[int]any{}
	list[0], list[1], table[0] = list, table, table
	v := copyOf(list)
	assert.Same(t, &v[0], &v[0].([]any)[0])
	assert.NotSame(t, &list[0], &v[0])
	assert.Equal(t, hashOf(list), hashOf(v))
	v[1].(map[int]any)[0].(map[int]any)[1] = true
	assert.Equal(t, []snapshot.Difference{{Path: "[1][1]", A: "nothing", B: "bool(true)"}}, diffOf(list, v))
}

type image struct {
	mu     sync.Mutex
	pixels int
}

type sprite struct {
	image *image
	Frame int
}

type holder struct {
	Do     func()
	Queue  chan int
	Cache  []int `tactus:"shared"`
	Sprite *sprite
	File   *os.File
	Out    io.Writer
	Zone   *time.Location
	Type   reflect.Type
}

func TestWhatIsNotStateIsSharedAndNotHashed(t *testing.T) {
	a := holder{func() {}, make(chan int), []int{1}, &sprite{image: new(image)}, os.Stdin, os.Stdout, time.Local, reflect.TypeFor[int]()}
	b := copyOf(a)
	assert.True(t, b.Do != nil && a.Queue == b.Queue && &a.Cache[0] == &b.Cache[0] && a.Sprite.image == b.Sprite.image)
	assert.True(t, a.File == b.File && a.Out == b.Out && a.Zone == b.Zone && a.Type == b.Type)
	assert.NotSame(t, a.Sprite, b.Sprite, "what only points to a resource is state")

	other := holder{Sprite: &sprite{image: &image{pixels: 1}}, Out: os.Stderr, Type: reflect.TypeFor[bool]()}
	other.Sprite.image.mu.Lock()
	assert.Equal(t, hashOf(a), hashOf(other))
	assert.Empty(t, diffOf(a, other))
	assert.Equal(t, []string{"Sprite", "Out", "Type"}, snapshot.For[holder]().Fields())
	require.NoError(t, snapshot.For[holder]().Check(&a))
}

func TestTheStateItselfMayHoldALock(t *testing.T) {
	original := &image{pixels: 1}
	assert.NotSame(t, original, copyOf(original))
	assert.NotEqual(t, hashOf(original), hashOf(&image{pixels: 2}))
}

func TestErrorsAndUniqueHandlesKeepTheirIdentity(t *testing.T) {
	type state struct {
		Err  error
		Peer netip.Addr
	}
	a := state{io.EOF, netip.MustParseAddr("fe80::1%eth0")}
	assert.True(t, a == copyOf(a))
	assert.NotEqual(t, hashOf(a), hashOf(state{io.ErrUnexpectedEOF, a.Peer}))
	assert.NotEqual(t, hashOf(a), hashOf(state{a.Err, a.Peer.WithZone("eth1")}))
}

func TestCheckNamesWhatCannotBeCopied(t *testing.T) {
	type part struct{ Raw unsafe.Pointer }
	type state struct {
		Parts map[string][]any
		Count atomic.Int64
	}
	typ := snapshot.For[state]()
	require.NoError(t, typ.Check(&state{Parts: map[string][]any{"a": {1, newTangle()}}}))
	var inexact *snapshot.InexactError
	require.ErrorAs(t, typ.Check(&state{Parts: map[string][]any{"a": {1, part{}}}}), &inexact)
	assert.Equal(t, `Parts["a"][1].Raw`, inexact.Path)

	type cached struct{ Seen sync.Map }
	require.ErrorContains(t, snapshot.For[cached]().Check(new(cached)), "the state's Seen cannot be copied, because it is a sync.Map")
	require.ErrorContains(t, snapshot.For[any]().Check(new(any(new(image)))), "the state cannot be copied")
}

func TestGeneratorsGoOnAlike(t *testing.T) {
	original := []*rand.Rand{rand.New(rand.NewPCG(1, 2)), rand.New(rand.NewChaCha8([32]byte{1}))}
	before, copied := hashOf(original), copyOf(original)
	for i := range 100 {
		require.Equal(t, original[i%2].Uint64(), copied[i%2].Uint64())
	}
	assert.Equal(t, hashOf(original), hashOf(copied))
	assert.NotEqual(t, before, hashOf(original))
}

func TestWhatCountsAsEqual(t *testing.T) {
	now, one := time.Now(), new(1)
	for i, c := range []struct {
		a, b  any
		equal bool
	}{
		{math.NaN(), math.Float64frombits(0xfff8 << 48), true},
		{map[float64]int{math.NaN(): 1}, map[float64]int{math.NaN(): 1}, true},
		{now, now.Round(0).In(time.FixedZone("", 3600)), true},
		{make([]int, 1, 9), make([]int, 1), true},
		{now, now.Add(1), false},
		{0.0, math.Copysign(0, -1), false},
		{[]int(nil), []int{}, false},
		{map[int]int(nil), map[int]int{}, false},
		{map[int]int{1: 2, 2: 1}, map[int]int{1: 1, 2: 2}, false},
		{[]string{"ab", ""}, []string{"a", "b"}, false},
		{[]float64{1, 2}, []float64{-1, -2}, false},
		{int32(1), int64(1), false},
		{(*int)(nil), nil, false},
		{[]*int{one, nil}, []*int{nil, one}, false},
		{big.NewInt(1 << 40), big.NewInt(1 << 41), false},
	} {
		assert.Equal(t, c.equal, hashOf(c.a) == hashOf(c.b), "hash of case %d", i)
		assert.Equal(t, c.equal, len(diffOf(c.a, c.b)) == 0, "diff of case %d", i)
	}
	assert.NotEqual(t, hashOf([]*int{one, one}), hashOf([]*int{one, new(1)}), "one target is not two")
}

func TestDiffGivesPathsAndBothValues(t *testing.T) {
	a, b := newWorld(), newWorld()
	b.Units[1].hp, b.Hero.name, b.Any = 5, "Hero\n", 1.5
	b.Units = append(b.Units, unit{})
	b.Scores = map[string]int{"b": 3, "c": 4}
	want := []snapshot.Difference{
		{"Units[0].target.name", `"hero"`, `"Hero\n"`},
		{"Units[1].hp", "2", "5"},
		{"Units[2]", "nothing", "a snapshot_test.unit"},
		{`Scores["a"]`, "1", "nothing"},
		{`Scores["b"]`, "2", "3"},
		{`Scores["c"]`, "nothing", "4"},
		{"Any", "a snapshot_test.unit", "float64(1.5)"},
	}
	assert.Equal(t, want, diffOf(a, b))
	assert.Equal(t, want[:2], snapshot.For[world]().Diff(&a, &b, 2))
	assert.Equal(t, []snapshot.Difference{{"[9]", "1s", "2s"}, {"[10]", "1s", "0s"}},
		diffOf(map[int]time.Duration{9: 1e9, 10: 1e9}, map[int]time.Duration{9: 2e9, 10: 0}))
}

func TestAFieldsHashDependsOnThatFieldAlone(t *testing.T) {
	type state struct {
		Score int
		Kids  []*state
	}
	typ, v := snapshot.For[*state](), new(state)
	v.Kids = []*state{v}
	before := typ.HashFields(&v, nil)
	v.Score++
	after := typ.HashFields(&v, nil)
	assert.Equal(t, []string{"Score", "Kids"}, typ.Fields())
	assert.NotEqual(t, before[0], after[0])
	assert.Equal(t, before[1], after[1])
	assert.Len(t, typ.HashFields(new(*state), nil), 2)
}

func TestNothingIsAllocatedOnceWarm(t *testing.T) {
	type state struct {
		world
		ByName map[string]*unit
		Tangle tangle
	}
	for _, live := range []state{{world: newWorld(), ByName: map[string]*unit{"a": {}, "b": {}}}, {Tangle: newTangle()}} {
		typ := snapshot.For[state]()
		var shot snapshot.Shot[state]
		var memory snapshot.Memory
		var sums []uint64
		assert.Zero(t, testing.AllocsPerRun(20, func() {
			typ.Take(&shot, &live)
			typ.RestoreInto(&live, &shot, &memory)
			sums = append(typ.HashFields(&live, sums[:0]), typ.Hash(&live))
		}))
	}
}

func TestSizeCountsWhatIsKeptAlive(t *testing.T) {
	type state struct {
		Cells []int64
		Log   string
	}
	var shot snapshot.Shot[state]
	snapshot.For[state]().Take(&shot, &state{make([]int64, 1000), strings.Repeat("x", 500)})
	assert.InDelta(t, 8500, shot.Size(), 64)
}

// Recordings hold hashes, so these values hold on every platform and for good.
func TestGoldenHashes(t *testing.T) {
	type numbers struct {
		a bool
		b int8
		c int16
		d int32
		e int
		f int64
		g uint
		h uint16
		i float32
		j float64
		k complex128
		l [3]uint8
		m [2][2]int
	}
	chacha := rand.NewChaCha8([32]byte{7})
	chacha.Uint64()
	huge, _ := new(big.Int).SetString("123456789012345678901234567", 10)
	assert.Equal(t, []uint64{0xa72ac1c867445b6d, 0xdb93d5703106f32a, 0x509fbd02a0139fcf, 0x814c5fe49f0a1cba, 0x80b869f28972a6b}, []uint64{
		hashOf(numbers{true, -1, -2, -3, -4, -5, 6, 7, 0.1, math.NaN(), 1i, [3]uint8{1, 2, 3}, [2][2]int{{-1}, {2}}}),
		hashOf(newWorld()),
		hashOf(newTangle()),
		hashOf(map[string][]*int{"a long key, over eight bytes": {new(1)}, "b": nil, "c": {}}),
		hashOf([]any{time.Unix(1e9, 5), rand.NewPCG(1, 2), chacha, huge, io.EOF}),
	})
}
