// Package predict hides the network's delay from the player of a game whose server
// decides everything.
//
// A [Predictor] runs the player's own input at once, replays it over each state that
// the server sends, and eases the difference away. A [Buffer] shows everything else a
// little in the past, between two of the server's states. Both follow the server's
// tick by [Pace], and keep as much slack as the connection's jitter calls for.
//
// The package has no socket, no app and no clock. Every time is a parameter, read from
// any one monotonic clock of the client's. A state is copied by assignment, so the
// functions that you supply must not change what their arguments point to. Nothing
// allocates once warm.
//
// examples/arena is a whole game on this package. For a game between peers, see
// plugins/netplay.
package predict
