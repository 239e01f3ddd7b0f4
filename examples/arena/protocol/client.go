// Package protocol is what an arena and its clients say to each other: JSON, one
// object to a text message.
//
// A client connects to /ws?name=NAME&room=ROOM and sends only [Input]. The server
// sends one [Welcome], a [Roster] whenever the players change, 20 [Snapshot]s a
// second, and a [Result] when the match ends. If the server begins to stop, it
// sends a [Shutdown]. Each has a "type" of its name in lower case.
//
// A client that adds &token=new gets a [Ticket] after its Welcome. If its
// connection ends with any close code but 1000, it may connect again with its
// token, and has its seat and score back, or the Result if the match has ended. It
// offers the token as a websocket subprotocol, "token.TOKEN", beside [Subprotocol].
// A token in the URL is refused, because proxies log that.
//
// Everything here is safe from any goroutine.
package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The limits on what a client sends.
const (
	MaxInputBytes = 256
	MaxNameLength = 32 // of a player or a room, in characters
)

// StepHz is a room's steps a second.
const StepHz = 60

// Subprotocol is the one that the server picks from those that a client offers.
const Subprotocol = "arena"

// NewToken is sent in place of a token, to ask for one.
const NewToken = "new"

// Input is what a player wants. The server alone decides what comes of it.
type Input struct {
	// X and Y, from -1 to 1, steer until the next input. Y grows downwards.
	X float64 `json:"x"`
	Y float64 `json:"y"`
	// Dash asks for one dash.
	Dash bool `json:"dash,omitempty"`
	// Step, if it is still to come, is the step at which the input takes effect.
	Step int `json:"step,omitempty"`
	// SentMs is the time on the client's own clock. A client that sets it gets
	// Heard and Ship in its snapshots.
	SentMs int64 `json:"sentMs,omitempty"`
}

// ParseInput reads a message that holds one Input and nothing else.
func ParseInput(message []byte) (Input, error) {
	decoder := json.NewDecoder(bytes.NewReader(message))
	decoder.DisallowUnknownFields()
	var in *Input // stays nil for "null"
	if err := decoder.Decode(&in); err != nil {
		return Input{}, err
	}
	switch {
	case in == nil || len(bytes.TrimSpace(message[decoder.InputOffset():])) > 0:
		return Input{}, errors.New("the message is not one JSON object")
	case math.Abs(in.X) > 1 || math.Abs(in.Y) > 1:
		return Input{}, errors.New("x and y must be from -1 to 1")
	}
	return *in, nil
}

// IsPlayerName reports whether name is short and printable. That keeps out line
// breaks, terminal escapes and marks that reverse the text around them. Markup is
// allowed, so whatever shows a name must show it as text.
func IsPlayerName(name string) bool {
	return utf8.ValidString(name) && utf8.RuneCountInString(name) <= MaxNameLength &&
		!strings.ContainsFunc(name, func(r rune) bool {
			const nonJoiner, joiner = '\u200c', '\u200d' // Persian and emoji need them
			return !unicode.IsGraphic(r) && r != nonJoiner && r != joiner
		})
}

// IsRoomName reports whether name is short, and only ASCII letters, digits, "-" and "_".
func IsRoomName(name string) bool {
	return len(name) <= MaxNameLength && !strings.ContainsFunc(name, func(r rune) bool {
		return r > unicode.MaxASCII || (!unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_')
	})
}
