package replay_test

import (
	"encoding/json"
	"io"
	"math"
	"math/rand"
	"reflect"
	"strings"
	"testing"
	"testing/quick"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/tactustest"
)

type parcel struct {
	Text    string
	Bytes   []byte
	Numbers [2]float32
	Inner   *struct{ List *[]int8 }
	Table   map[int16][]uint64
	Sparse  []bool  `json:"sparse,omitempty"`
	Zero    float64 `json:",omitempty"`
	Dropped int     `json:"-"`
}

// sendsAlike checks that each value arrives, or is refused, as it is in a recorded app.
func sendsAlike[T any](t *testing.T, values ...T) {
	t.Helper()
	var (
		arrived  [2][]T
		refusals [2][]error
	)
	for i, cfg := range []app.Config{replay.RecordTo(app.Config{}, io.Discard), {Plugins: []app.Plugin{replay.Plugin}}} {
		a := tactustest.Start(t, cfg)
		channel := replay.NewChannel(app.Require(a, replay.Plugin), "values", func(v T) { arrived[i] = append(arrived[i], v) })
		for _, v := range values {
			refusals[i] = append(refusals[i], channel.Send(v))
			a.Frames(1)
		}
	}
	require.Equal(t, arrived[0], arrived[1])
	for i, err := range refusals[0] {
		require.Equal(t, err == nil, refusals[1][i] == nil, "value %d: %v", i, err)
	}
}

func TestAMessageIsTheSameWhetherOrNotItIsRecorded(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	parcels := []parcel{{}, {Sparse: []bool{}, Bytes: []byte{}}, {Text: "\xff"}, {Inner: &struct{ List *[]int8 }{new([]int8)}}}
	for range 100 {
		v, ok := quick.Value(reflect.TypeFor[parcel](), random)
		require.True(t, ok)
		parcels = append(parcels, v.Interface().(parcel))
	}
	sendsAlike(t, parcels...)
	sendsAlike(t, math.NaN(), math.Inf(1), 0.1)
	sendsAlike(t, strings.Repeat("a", 999_000), strings.Repeat("<", 200_000))
	sendsAlike(t, make([]byte, 740_000), make([]byte, 760_000))
	sendsAlike[any](t, 1, map[string]any{"a": nil})
	sendsAlike(t, time.Date(2030, 1, 1, 0, 0, 0, 0, time.FixedZone("X", 3600)))
	sendsAlike(t, json.RawMessage(` [1, 2]`))
}

func TestAMessageThatIsNotRecordedCostsACopy(t *testing.T) {
	type unit struct {
		Name string
		X, Y float64
	}
	a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{replay.Plugin}})
	var got []unit
	channel := replay.NewChannel(app.Require(a, replay.Plugin), "units", func(units []unit) { got = units })
	units := make([]unit, 1000)
	assert.LessOrEqual(t, testing.AllocsPerRun(10, func() { _ = channel.Send(units) }), 8.0)
	units[0].X = 1
	a.Frames(1)
	assert.Equal(t, make([]unit, 1000), got, "the sender keeps its own")
}
