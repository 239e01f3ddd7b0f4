// Package inspect serves a live page about a running app: its frames against their
// budget, a flame chart of any one of them, why the loop is awake, and the app's
// plugins, callbacks, scopes, schedule and games. The page can pause the app, step it,
// scale its time, save a trace, and scrub a game that has the rewind plugin. When the
// loop hangs, the page names the callback.
//
// Add [Plugin], and set Config.Addr to a loopback address such as "127.0.0.1:0". As
// the app starts, the plugin logs the page's [Inspector.URL]. Without an address it
// does not listen, and the [Inspector] is an http.Handler for a server of yours.
//
// A request needs the random token of the URL, a Host that is localhost or a loopback
// address, and no Origin but the page's own. To reach another machine, forward the port
// with ssh -L. The page shows names and a game's state, but no config and no input.
//
// From the time that it listens, or first serves, the inspector has the profiler record
// names. An open page runs no frame, and the loop never waits for it.
package inspect
