package rover

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
)

type memoryStore struct {
	keys    input.Bindings
	saveErr error
}

func (m *memoryStore) Load(set func(input.Bindings) error) error { return set(m.keys) }

func (m *memoryStore) Save(b input.Bindings) error {
	if m.saveErr == nil {
		m.keys = b
	}
	return m.saveErr
}

func keeping(store KeyStore, surface Surface) app.Config {
	cfg := Config(surface)
	cfg.Settings = append(cfg.Settings, KeepKeys(store))
	return cfg
}

func (r *rig) pressEach(keys ...input.Key) {
	for _, key := range keys {
		r.Press(key)
	}
}

func (s *sketch) String() string { return strings.Join(s.texts, " ") }

func TestANewKeySurvivesARestart(t *testing.T) {
	var out sketch
	store := new(memoryStore)
	r := start(t, keeping(store, &out))
	r.pressEach(input.KeyK, input.Enter)
	assert.Contains(t, out.texts, "press a key")
	r.pressEach(input.KeyI, input.Escape)
	assert.Equal(t, Title, r.State().Screen, "no key of the screen reaches the game")
	assert.Equal(t, []input.Key{input.GamepadSouth, input.GamepadRightTrigger, input.KeyI}, store.keys[Thrust])

	r = start(t, keeping(store, &out))
	r.Press(input.ArrowUp)
	assert.Contains(t, out.texts, "Press I to start")
	r.Press(input.KeyI)
	assert.Equal(t, Driving, r.State().Screen)

	r.pressEach(input.KeyK, input.ArrowUp, input.ArrowUp, input.Enter)
	r = start(t, keeping(store, &out))
	assert.Equal(t, r.Input.DefaultBindings(), r.Input.Bindings())
}

func TestAKeyIsTakenFromTheActionThatHadIt(t *testing.T) {
	var out sketch
	r := start(t, Config(&out))
	r.pressEach(input.KeyK, input.Enter, input.KeyK)
	assert.Contains(t, out.texts, "K opens this screen. Press another key.")
	r.Press(input.KeyM)
	assert.Subset(t, out.texts, []string{"M was taken from Mute.", "none"})
	r.pressEach(input.Enter, input.GamepadWest, input.Enter, input.Escape)
	assert.Equal(t, []input.Key{input.KeyM, input.GamepadWest}, r.Input.Bindings()[Thrust])
	assert.Empty(t, r.Input.Bindings()["mute"])
	assert.Contains(t, out.texts, "KEYS", "Escape ends only the wait for a key")
}

func TestTheKeysScreenHoldsTheGameAndTakesClicks(t *testing.T) {
	r := start(t, Config(nil))
	require.NoError(t, r.Input.Resize(Width, Height, 1))
	r.Hold(time.Second, input.ArrowUp)
	r.Press(input.KeyK)
	held := r.State()
	click := func(row int) { r.Tap(Width/2, usual.rowY(row)) }
	click(1)
	r.Press(input.KeyB)
	r.Advance(time.Second)
	click(doneRow)
	assert.Equal(t, held, r.State())
	r.Hold(time.Second, input.KeyB)
	assert.Positive(t, r.State().Velocity.Y, "B reverses")
	assert.False(t, r.State().pointer.shown)
}

func TestTheScreenTellsOfTheStoresProblemsInPlainText(t *testing.T) {
	var out sketch
	store := &memoryStore{keys: input.Bindings{Thrust: {"i"}, Brake: {"D\u00f6wn"}}, saveErr: errors.New("the disk\x1b is gone")}
	r := start(t, keeping(store, &out))
	r.Frames(1)
	assert.Subset(t, out.texts, []string{"Your keys have a problem: K shows it", "Press I to start"})
	r.Press(input.KeyK)
	assert.Contains(t, out.String(), `for "brake", there is no key "D?wn"`)
	r.pressEach(input.Enter, input.KeyO)
	assert.Contains(t, out.String(), "The keys will last for this run only: the disk? is gone")
	assert.Contains(t, r.Input.Bindings()[Thrust], input.KeyO)
}

func TestARecordingPlaysWithItsOwnKeysAndLeavesTheWatchersAlone(t *testing.T) {
	var file bytes.Buffer
	r := start(t, replay.RecordTo(keeping(&memoryStore{keys: input.Bindings{Thrust: {input.KeyI}}}, nil), &file))
	r.Hold(time.Second, input.KeyI)
	r.pressEach(input.KeyK, input.Enter, input.KeyO, input.Escape)
	r.Hold(time.Second, input.KeyO, input.ArrowLeft)
	require.NoError(t, r.Stop(t.Context()))

	watchers := &memoryStore{keys: input.Bindings{Thrust: {input.KeyU}}}
	played, _, err := replay.Play(t.Context(), &file, keeping(watchers, nil))
	require.NoError(t, err)
	assert.Equal(t, r.State(), app.Require(played, Game).State())
	assert.Equal(t, input.Bindings{Thrust: {input.KeyU}}, watchers.keys)
}
