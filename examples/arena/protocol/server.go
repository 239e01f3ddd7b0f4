package protocol

import (
	"strconv"
	"time"
)

// Welcome is the first message to a player.
type Welcome struct {
	Type     string  `json:"type"`
	Room     string  `json:"room"`
	Public   bool    `json:"public,omitempty"` // the room has a number, not a name that a player chose
	You      int     `json:"you"`              // the ID of the player's body
	Width    float64 `json:"width"`
	Height   float64 `json:"height"`
	Gravity  float64 `json:"gravity"`
	CellSize float64 `json:"cellSize"`
	Sight    float64 `json:"sight"`
	// InputRate is the most messages a second that the client may send.
	InputRate int `json:"inputRate"`
}

// Ticket lets a player come back. Whoever has the token has the seat, so it is
// for that player alone.
type Ticket struct {
	Type  string `json:"type"`
	Token string `json:"token"`
	// GraceMs is how long the seat is kept once the connection is found lost.
	GraceMs int `json:"graceMs"`
}

// Shutdown says that the server stops after this match.
type Shutdown struct {
	Type string `json:"type"`
	// Early is set if it cannot wait for the match to end.
	Early bool `json:"early"`
}

// Roster names the players in a room.
type Roster struct {
	Type  string         `json:"type"`
	Names map[int]string `json:"names"` // by ID
	// Away has, by ID, the players whose seats are kept for them.
	Away map[int]Score `json:"away,omitempty"`
}

// Snapshot is a room as one player sees it. It is complete, so a client needs no
// earlier one.
type Snapshot struct {
	// Step counts the room's steps, 60 to a second.
	Step int `json:"step"`
	// LeftMs is the time left in the match, or until the server stops if that is less.
	LeftMs int `json:"leftMs"`
	// Charge is how ready the player's dash is, from 0 to 100.
	Charge int `json:"charge"`
	// Wind is the push of the gust that blows, to the right.
	Wind int `json:"wind"`
	// Scores has a row of ID and score for each player in the room.
	Scores [][2]int `json:"scores"`
	// Bodies has a row for each body in sight: ID, kind (0 player, 1 orb, 2 bumper),
	// x, y, radius, and 1 while it dashes.
	Bodies [][6]int `json:"bodies"`
	// Heard is the SentMs of the latest input, and the room's step when that arrived.
	Heard [2]int64 `json:"heard,omitzero"`
	// Ship comes with Heard.
	Ship Ship `json:"ship,omitzero"`
}

// Append appends s to b as a message. Snapshots are nearly all of the traffic, so
// this is written out by hand, and allocates nothing once b is large enough.
func (s *Snapshot) Append(b []byte) []byte {
	b = appendInt(append(b, `{"type":"snapshot","step":`...), s.Step)
	b = appendInt(append(b, `,"leftMs":`...), s.LeftMs)
	b = appendInt(append(b, `,"charge":`...), s.Charge)
	b = appendInt(append(b, `,"wind":`...), s.Wind)
	if s.Heard[0] != 0 {
		b = strconv.AppendInt(append(b, `,"heard":[`...), s.Heard[0], 10)
		b = strconv.AppendInt(append(b, ','), s.Heard[1], 10)
		b = appendRow(append(b, `],"ship":`...), 0, s.Ship[:])
	}
	b = append(b, `,"scores":[`...)
	for i := range s.Scores {
		b = appendRow(b, i, s.Scores[i][:])
	}
	b = append(b, `],"bodies":[`...)
	for i := range s.Bodies {
		b = appendRow(b, i, s.Bodies[i][:])
	}
	return append(b, "]}"...)
}

func appendInt(b []byte, n int) []byte { return strconv.AppendInt(b, int64(n), 10) }

func appendRow(b []byte, index int, row []int) []byte {
	if index > 0 {
		b = append(b, ',')
	}
	separator := byte('[')
	for _, n := range row {
		b, separator = appendInt(append(b, separator), n), ','
	}
	return append(b, ']')
}

// Result is how a match ended. It is also a line of the results file.
type Result struct {
	Type    string    `json:"type"`
	Room    string    `json:"room"`
	Started time.Time `json:"started"`
	Ended   time.Time `json:"ended"`
	// Outcome is "finished", "abandoned", "interrupted" or "failed".
	Outcome string `json:"outcome"`
	// Scores has the best first.
	Scores []Score `json:"scores"`
}

// Score is one player's part in a match.
type Score struct {
	Name  string `json:"name"`
	Score int    `json:"score"`
	// Left is set for a player who left before the end, or stayed away too long.
	Left bool `json:"left,omitempty"`
}
