package game

import (
	"fmt"

	"github.com/tactus/tactus/plugins/input"
)

// maxPlayers is the number of gamepads that the input plugin tells apart.
const maxPlayers = 16

// Player is one player's input in a step. Its methods are those of [Frame], for that
// player's keys alone.
type Player struct {
	stage *stage
	n     int
}

// Player returns the input of player n, counted from 0. On one machine that is gamepad
// n and the keys given by [Setup.GiveKeys]; in a match it is all the input of that
// player's machine. It panics unless n is below [Game.Players], or 0. Owner only.
func (f Frame) Player(n int) Player {
	f.stage.mustBePlayer("Player", n)
	return Player{f.stage, n}
}

func (st *stage) mustBePlayer(call string, n int) {
	if n < 0 || n >= max(st.players, 1) {
		panic(fmt.Sprintf("tactus: %s(%d) in a game whose Players is %d; count from 0, or raise Game.Players", call, n, st.players))
	}
}

func (p Player) action(name string) *input.Action {
	a := p.stage.reader.Action(name)
	if p.stage.players <= 1 {
		return a
	}
	return p.stage.input.OfPlayer(a, p.n)
}

// Present reports whether the player is in the game. It is false from the step at
// which they left a match, the same step on every machine. Owner only.
func (p Player) Present() bool { return p.stage.absent>>p.n&1 == 0 }

// Pressed reports whether the named action became held since the last Update. Owner only.
func (p Player) Pressed(action string) bool { return p.stage.reader.Pressed(p.action(action)) }

// Released reports whether it ceased to be held since the last Update. Owner only.
func (p Player) Released(action string) bool { return p.stage.reader.Released(p.action(action)) }

// Held reports whether it is held now. Owner only.
func (p Player) Held(action string) bool { return p.action(action).Held() }

// Value returns its analog value. Owner only.
func (p Player) Value(action string) float64 { return p.action(action).Value() }

// Vector returns the direction of the named stick. Owner only.
func (p Player) Vector(action string) input.Vector { return p.action(action).Vector() }

// GiveKeys makes these keys a player's part of the keyboard. Bind them to actions as
// usual. Keys that were given to nobody are player 0's, as is the mouse, and a gamepad's
// are those of the player with its index. It panics where [Frame.Player] does. Owner only.
func (s Setup) GiveKeys(player int, keys ...input.Key) { s.stage.giveKeys(player, keys) }

// GiveKeys is [Setup.GiveKeys], for a screen that rebinds. Owner only.
func (f Frame) GiveKeys(player int, keys ...input.Key) { f.stage.giveKeys(player, keys) }

func (st *stage) giveKeys(player int, keys []input.Key) {
	st.mustBePlayer("GiveKeys", player)
	st.input.GiveKeys(player, keys)
}

// BindPointer makes an action whose Vector is the pointer's position, in logical
// units. It is how a position reaches Update in a match, where each player has a pointer
// of their own. On one machine the pointer is player 0's. Owner only.
func (s Setup) BindPointer(action string) { s.stage.input.BindPointer(action) }
