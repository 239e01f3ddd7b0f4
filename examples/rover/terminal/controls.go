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
}

const help = "Up engine on/off   Left/Right steer   Down brake   P pause   Q quit"
