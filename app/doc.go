// Package app is the container of a tactus program: it builds plugins in
// dependency order, starts and stops them, and carries their events and
// failures. It knows nothing of frames. Most programs create it through
// tactus.New, which adds the default plugins.
//
// # Plugins
//
// [Define] declares a plugin: a name, a constructor and what it depends on.
// [DefineWith] adds a config struct, which users edit with [Def.Configure]. A
// definition holds no state, so it lives in a package variable and serves any
// number of apps. The constructor gets its dependencies through [Require], and
// its result is what Require gives to others.
//
// # Start and stop
//
// A constructor only wires things up, because no stop hook runs when [New]
// fails. Acquire files, sockets and goroutines in [Context.OnStart] and release
// them in [Context.OnStop]. Plugins start in order and stop in exact reverse,
// and a failed start stops what had started.
//
// # Goroutines
//
// One goroutine owns an app: the one that starts it and runs its frames. Every
// hook, listener and OnError runs there, so plugins need no locks. Each
// function says whether it is for the owner only or safe from any goroutine.
package app
