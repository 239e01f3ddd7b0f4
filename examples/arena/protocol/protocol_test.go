package protocol_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/examples/arena/protocol"
)

func ExampleParseInput() {
	fmt.Println(protocol.ParseInput([]byte(`{"x":1,"y":-0.5,"dash":true}`)))
	fmt.Println(protocol.ParseInput([]byte(`{"x":9}`)))
	// Output:
	// {1 -0.5 true 0 0} <nil>
	// {0 0 false 0 0} x and y must be from -1 to 1
}

func ExampleSnapshot_Append() {
	shot := protocol.Snapshot{Step: 3, LeftMs: 950, Charge: 100, Scores: [][2]int{{7, 2}}, Bodies: [][6]int{{7, 0, 40, 90, 22, 0}}}
	fmt.Printf("%s\n", shot.Append(nil))
	// Output: {"type":"snapshot","step":3,"leftMs":950,"charge":100,"wind":0,"scores":[[7,2]],"bodies":[[7,0,40,90,22,0]]}
}

var notInputs = []string{
	"", " ", "null", "[]", "1", `"x"`, "{", `{"x":"1"}`, `{"x":1.01}`, `{"y":-2}`, `{"x":1e999}`, `{"x":NaN}`,
	`{"score":100}`, `{}{}`, `{} x`, `{}}`, "\xff",
}

func TestOnlyOneInputIsAnInput(t *testing.T) {
	for _, message := range notInputs {
		_, err := protocol.ParseInput([]byte(message))
		assert.Error(t, err, "%q", message)
	}
	in, err := protocol.ParseInput([]byte(" {\"y\": -1}\r\n"))
	require.NoError(t, err)
	assert.Equal(t, protocol.Input{Y: -1}, in)
}

func FuzzParseInput(f *testing.F) {
	for _, message := range append(notInputs, `{"x":1,"y":-0.5,"dash":true}`) {
		f.Add([]byte(message))
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		if in, err := protocol.ParseInput(message); err == nil {
			assert.True(t, json.Valid(message))
			assert.LessOrEqual(t, max(math.Abs(in.X), math.Abs(in.Y)), 1.0)
		}
	})
}

func TestASnapshotReadsBackAsItWas(t *testing.T) {
	for _, want := range []protocol.Snapshot{
		{Scores: [][2]int{}, Bodies: [][6]int{}},
		{Scores: [][2]int{}, Bodies: [][6]int{}, Heard: [2]int64{1 << 40, 2}, Ship: protocol.Ship{1, -2, 3, 4, 5, 6, 7, 8}},
		{Step: 1, LeftMs: 2, Charge: 3, Wind: -4, Scores: [][2]int{{1, 2}, {3, 4}}, Bodies: [][6]int{{1, 2, 3, 4, 5, 6}, {-1}}},
	} {
		var got protocol.Snapshot
		require.NoError(t, json.Unmarshal(want.Append(nil), &got))
		assert.Equal(t, want, got)
	}
}

func TestNamesAreShortAndPrintable(t *testing.T) {
	for _, name := range []string{"Zoë", "名前", "<b>&\"'", "👩\u200d🚀", strings.Repeat("é", 32)} {
		assert.True(t, protocol.IsPlayerName(name), "%q", name)
	}
	for _, name := range []string{"a\nb", "\x1b[2J", "a\u202eb", "a\u2028b", "\xff", "a\x00", strings.Repeat("a", 33)} {
		assert.False(t, protocol.IsPlayerName(name), "%q", name)
	}
	assert.True(t, protocol.IsRoomName("Blue_room-2"))
	for _, name := range []string{"a b", "é", "../x", "<b>", "\xff", strings.Repeat("a", 33)} {
		assert.False(t, protocol.IsRoomName(name), "%q", name)
	}
}
