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
// its result is what Require gives to others. A dependency marked [Optional] is
// used only if the app has it anyway, which [Lookup] tells.
//
// # Start and stop
//
// A constructor only wires things up, because no stop hook runs when [New]
// fails. Acquire files, sockets and goroutines in [Context.OnStart] and release
// them in [Context.OnStop]. Plugins start in order and stop in exact reverse,
// and a failed start stops what had started. A start hook that adds the stop hook
// itself, right after acquiring, is safe against a context that ends meanwhile.
//
// [App.RunWith] wraps a loop in Start and Stop. Stop is bounded by its context,
// plus about two seconds for code that runs on other goroutines.
//
// # Services
//
// What belongs to the program rather than to a plugin, such as a database, is
// registered in [Config.Services] and fetched with [Service]. Services are shut
// down after the last plugin, dependants first.
//
// # Events and failures
//
// A plugin tells others what happened through an [Event]. When it calls user
// code in any other way, it does so through [Context.Guard], so that a panic goes
// to [Config.OnError] and the app goes on. A callback that never returns cannot
// be survived, but [Context.DetectHangs] and RunWith log its stack.
//
// # Goroutines
//
// One goroutine owns an app: the one that starts it and runs its frames. Every
// hook, listener and OnError runs there, so plugins need no locks. Each
// function says whether it is for the owner only or safe from any goroutine.
package app
