package main

import (
	"time"

	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/hosts/terminal"
)

// Steering would stop the thrust key's repeats, so thrust is latched until the
// brake. A tap must turn the rover a little, not half way round.
var holds = map[string]terminal.Hold{
	rover.Thrust: {Policy: terminal.Latch, Group: "pedals"},
	rover.Brake:  {Policy: terminal.Timed, Group: "pedals"},
	rover.Left:   {Policy: terminal.Timed, Group: "wheel", First: 130 * time.Millisecond},
	rover.Right:  {Policy: terminal.Timed, Group: "wheel", First: 130 * time.Millisecond},
	rover.Rewind: {Policy: terminal.Timed},
}

const (
	playingHelp  = "Thrust stays on until you press it again, or brake   K keys   Q quit"
	watchingHelp = "Space pause   Left/Right step   Up/Down speed   PgUp/PgDn jump   Q quit"
)
