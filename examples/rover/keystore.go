package rover

import (
	"fmt"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
)

// KeyStore keeps a player's keys from one run to the next.
type KeyStore interface {
	// Load hands what was saved, if anything, to set.
	Load(set func(input.Bindings) error) error
	Save(input.Bindings) error
}

// KeepKeys is the setting that keeps the player's keys in store. Without it they last for
// one run. A playback never touches the store. Safe from any goroutine.
func KeepKeys(store KeyStore) app.Setting {
	return shellPlugin.Configure(func(c *shellConfig) { c.Keys = store })
}

// start loads the keys. They go into a recording, so that it plays on any machine.
func (k *keysScreen) start(r *replay.Replay) error {
	k.toggle = k.in.NewLayer("shell").Bind("keys", openKeys...)
	if r.IsPlaying() {
		k.store = nil
	}
	if k.store != nil {
		if err := k.store.Load(k.in.SetBindings); err != nil {
			k.fault = err.Error()
			k.ctx.Logger().Warn("the stored keys have a problem", "problem", err)
		}
	}
	kept, err := replay.Keep(r, "rover.Keys", k.in.Bindings())
	if err == nil {
		err = k.in.SetBindings(kept)
	}
	k.refresh()
	return err
}

func (k *keysScreen) save() {
	if k.fault = ""; k.store == nil {
		return
	}
	if err := k.store.Save(k.in.Bindings()); err != nil {
		k.note, k.fault = "", fmt.Sprint("The keys will last for this run only: ", err)
	}
}
