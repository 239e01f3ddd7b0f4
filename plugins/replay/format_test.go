package replay_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"math/bits"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/tactustest"
)

// testdata/v1.replay holds every kind of record and event. It is never recorded
// again: it stands for the files that users have kept.
func versionOne(tb testing.TB) []byte {
	tb.Helper()
	recording, err := os.ReadFile("testdata/v1.replay")
	require.NoError(tb, err)
	return recording
}

func TestAVersionOneFilePlaysForGood(t *testing.T) {
	want, err := os.ReadFile("testdata/v1.txt")
	require.NoError(t, err)
	a := tactustest.Replay(t, "testdata/v1.replay", diaryConfig())
	assert.Equal(t, string(want), strings.Join(app.Require(a, diaryPlugin).lines, ""))
}

func TestAFileCutAnywherePlaysUpToItsLastWholeFrame(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	recording := versionOne(t)
	whole, all, err := playDiary(t, recording)
	require.NoError(t, err)
	require.False(t, all.CutShort)

	var most uint64
	for size := range recording {
		for _, zeros := range []int{0, 4096} {
			d, result, err := playDiary(t, slices.Concat(recording[:size], make([]byte, zeros)))
			if d == nil {
				require.Error(t, err)
				require.Less(t, size, 64)
				continue
			}
			require.NoError(t, err, size)
			require.True(t, result.CutShort, size)
			require.Equal(t, whole.lines[:len(d.lines)], d.lines)
			require.GreaterOrEqual(t, result.Frames+1, most)
			most = max(most, result.Frames)
		}
	}
	assert.Equal(t, all.Frames, most)
}

func TestNoFlippedBitPlaysAsIfAllWereWell(t *testing.T) {
	recording := versionOne(t)
	for i := range recording {
		damaged := slices.Clone(recording)
		damaged[i] ^= 1 << (i % 8)
		_, result, err := playDiary(t, damaged)
		require.True(t, err != nil || result.CutShort, "byte %d", i)
		require.NotErrorAs(t, err, new(*replay.DivergedError), "byte %d", i)
	}
}

// The records below are made from the description in docs/replay.md.
const header = "tactus replay 1\n"

func sealed(kind byte, body []byte) string {
	out := append(binary.AppendUvarint([]byte{kind}, uint64(len(body))), body...)
	return string(binary.LittleEndian.AppendUint32(out, crc32.ChecksumIEEE(out)))
}

func record(kind byte, fields ...any) string {
	var body []byte
	for _, field := range fields {
		switch v := field.(type) {
		case int:
			body = binary.AppendUvarint(body, uint64(v))
		case float64:
			body = binary.AppendUvarint(body, bits.ReverseBytes64(math.Float64bits(v)))
		case string:
			body = append(binary.AppendUvarint(body, uint64(len(v))), v...)
		}
	}
	return sealed(kind, body)
}

func frameAt(uptime int) string { return record(6, uptime, 0, 0, 16, 16, 1.0, 0) }

func TestBadFilesGetAClearRefusal(t *testing.T) {
	begin := header + record(1, 0, 0, 0)
	event := record(3, 0, "Space", 0, 0, 0, 0.0, 0.0, 0.0)
	for _, c := range []struct{ file, want string }{
		{"", "cut short before its start"},
		{"tactus rep", "cut short before its start"},
		{header, "cut short before its start"},
		{"\x89PNG\r\n", "not a recording"},
		{"tactus replay 0\n", "not a recording"},
		{"tactus replay one\n", "not a recording"},
		{"tactus replay 4\nanything", "format version 4, and this build reads up to version 3"},
		{header + frameAt(0), "lacks its start"},
		{begin + "\x05\x81\x80\x40", "at byte 25: a record is oversized; the most is 1048576 bytes"},
		{begin + "\x05" + strings.Repeat("\xff", 20), "oversized"},
		{begin + record(77), "kind 77 is malformed"},
		{begin + record(6, 0), "kind 6 is malformed"},
		{begin + record(7, 0, 0, 0, 0, 0), "kind 7 is malformed"},
		{begin + record(6, 0, 0, 0, -1, 16, 1.0, 0), "malformed"},
		{begin + record(6, 0, 0, 0, 16, 16, math.NaN(), 0), "malformed"},
		{begin + record(5, 200, 1), "malformed"},
		{begin + frameAt(9) + frameAt(8), "time runs backwards"},
		{begin + record(1, 0, 0, 0), "out of place"},
		{begin + record(8, 1), "out of place"},
		{begin + record(4, 1, "user") + frameAt(0), "do not belong to it"},
		{begin + "\x00\x00" + frameAt(0), "overwritten with zeros"},
		{begin + strings.Repeat(event, 1<<17+1), "takes in over"},
		{begin + strings.Repeat(record(5, "notes", strings.Repeat("x", 1e6)), 18), "takes in over"},
		{begin + record(3, 4, "", 0, 0, 0, math.Inf(1), 0.0, 0.0) + frameAt(0), "must be finite, and within ±1e9 (in frame 1 of the recording)"},
		{begin + record(5, "\x1b[2J", "1") + frameAt(0), `channel "\x1b[2J", which the app lacks`},
		{begin + record(5, "notes", "{") + record(7, 0, 0, 0, 0), "does not decode from JSON"},
	} {
		_, _, err := playDiary(t, []byte(c.file))
		require.ErrorContains(t, err, c.want)
	}
}

func TestAFailingReaderIsNoCutFile(t *testing.T) {
	broken := errors.New("bad sector")
	for _, size := range []int{0, 300} {
		file := io.MultiReader(bytes.NewReader(versionOne(t)[:size]), iotest.ErrReader(broken))
		_, result, err := replay.Play(t.Context(), file, diaryConfig())
		require.ErrorIs(t, err, broken)
		assert.False(t, result.CutShort)
	}
	_, _, err := replay.PlayFile(t.Context(), "testdata/absent.replay", diaryConfig())
	require.ErrorIs(t, err, os.ErrNotExist)
}

// reseal mends the CRCs, or the fuzzer would never get past them.
func reseal(file []byte) []byte {
	file = slices.Clone(file)
	for at := len(header); at+1 < len(file); {
		size, n := binary.Uvarint(file[at+1:])
		if n <= 0 || size > uint64(len(file)) || at+1+n+int(size)+crc32.Size > len(file) {
			break
		}
		end := at + 1 + n + int(size)
		binary.LittleEndian.PutUint32(file[end:], crc32.ChecksumIEEE(file[at:end]))
		at = end + crc32.Size
	}
	return file
}

func FuzzPlay(f *testing.F) {
	f.Add(versionOne(f))
	f.Add([]byte(header + record(1, 0, 0, 0) + record(4, 1, "user") + record(7, 5, 0, 0, 1) + frameAt(9) + record(9, 9, 0, 0)))
	f.Fuzz(func(t *testing.T, file []byte) {
		for _, file := range [][]byte{file, reseal(file)} {
			d, result, err := playDiary(t, file)
			require.NotErrorAs(t, err, new(*app.PanicError))
			if d == nil {
				require.Error(t, err)
			} else {
				require.Equal(t, d.frames, result.Frames)
			}
		}
	})
}
