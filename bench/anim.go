package main

import (
	_ "embed"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/scope"
)

func animBenchmarks() []benchmark {
	return []benchmark{
		{"tweens", "a frame of 10,000 running tweens", benchTweens},
		{"gsap", "the same beside GSAP (needs node and npm)", benchGSAP},
		{"springs", "a frame of 10,000 springs", benchSprings},
		{"tracks", "operations on 20,000 tracks, beside 2,000", benchManyTracks},
		{"scopes", "a frame with 10,000 open scopes that have nothing pending", benchScopes},
		{"budget", "2 s of work beside 4 ms frames at 60 fps, under Run", benchBudget},
	}
}

const (
	animations = 10_000
	animFrame  = 16 * time.Millisecond
	// 32 rounds of so many frames are over before any movement is.
	animFrames = 20
)

// tweenEases are the cheapest ease, a polynomial, and one that must be solved for.
var tweenEases = []struct {
	name string
	ease motion.Ease
	gsap string
}{
	{"linear", motion.Linear, "none"},
	{"cubic", motion.Bezier(1.0/3, 1, 2.0/3, 1), "power2.out"},
	{"CSS ease", motion.Standard, "0.25,0.1,0.25,1"},
}

func nthTween(i int, ease motion.Ease) motion.Tween {
	return motion.Tween{From: 0.5, To: 1e6 + float64(i), Duration: 100*time.Second + time.Duration(i)*time.Millisecond, Ease: ease}
}

// playing returns a contender whose operation is a frame of one playback for each variable.
func playing(track func(i int, value *float64) anim.Track) (run contender, stop func()) {
	a, stop := start(app.Config{Plugins: []app.Plugin{anim.Plugin}})
	animator, root := app.Require(a, anim.Plugin), app.Require(a, scope.Plugin)
	values := make([]float64, animations)
	var first *anim.Playback
	for i := range values {
		values[i] = 0.5
		if p := animator.Play(root, track(i, &values[i])); i == 0 {
			first = p
		}
	}
	return func() int {
		for range animFrames {
			a.Time.StepDuration(animFrame)
		}
		if first.Done() {
			panic("bench: the animations ended before the measuring did")
		}
		return animFrames
	}, stop
}

func playingTweens(ease motion.Ease) (run contender, stop func()) {
	return playing(func(i int, value *float64) anim.Track {
		tween := nthTween(i, ease)
		return anim.To(value, tween.To, tween.Duration, ease)
	})
}

func benchTweens(t *table) {
	for _, e := range tweenEases {
		ours, stop := playingTweens(e.ease)
		tweens, values := make([]motion.Tween, animations), make([]float64, animations)
		for i := range tweens {
			tweens[i] = nthTween(i, e.ease)
		}
		r := race(31, ours, repeat(animFrames, func() {
			for i := range tweens {
				w := &tweens[i]
				w.Elapsed = min(w.Elapsed+animFrame, w.Duration)
				values[i] = w.From + (w.To-w.From)*w.Ease.At(float64(w.Elapsed)/float64(w.Duration))
			}
		}))
		t.within("a frame, "+e.name, r[0], "a bare loop", r[1], 1.6)
		t.atMost("allocations a frame, "+e.name, allocations(ours), count(0))
		stop()
	}
}

const gsapPackage = "gsap@3.15.1"

//go:embed gsap.cjs
var gsapScript string

func benchGSAP(t *table) {
	withNode(t, gsapPackage, gsapScript, func(ask func(...any) int) {
		for _, e := range tweenEases {
			ours, stop := playingTweens(e.ease)
			r := race(31, ours, func() int { return ask(animFrames, e.gsap) })
			t.lower("a frame, "+e.name, r[0], gsapPackage, r[1], 3)
			stop()
		}
	})
}

func benchSprings(t *table) {
	const damping = 0.1 // so that they swing for minutes
	ours, stop := playing(func(i int, value *float64) anim.Track {
		return anim.SpringTo(value, float64(100+i), anim.Damping(damping))
	})
	defer stop()
	springs := make([]motion.Spring, animations)
	for i := range springs {
		springs[i] = motion.Spring{Value: 0.5, Target: float64(100 + i), Damping: damping}
	}
	r := race(31, ours, repeat(animFrames, func() {
		for i := range springs {
			springs[i].Advance(animFrame)
		}
	}))
	t.within("a frame", r[0], "a bare loop", r[1], 2)
	t.atMost("allocations a frame", allocations(ours), count(0))
}

func benchManyTracks(t *table) {
	a, stop := start(app.Config{Plugins: []app.Plugin{anim.Plugin}})
	defer stop()
	animator, root := app.Require(a, anim.Plugin), app.Require(a, scope.Plugin)
	tracks := make([]anim.Track, 20_000)
	for i := range tracks {
		tracks[i] = anim.To(new(float64), 1, time.Hour, motion.Linear)
	}
	compare := func(name string, play func(s *scope.Scope, tracks []anim.Track)) {
		of := func(n int) contender {
			return repeat(len(tracks)/n, func() { // so that both make as much garbage
				s := root.New("screen")
				play(s, tracks[:n])
				s.Close()
			})
		}
		r := race(11, of(len(tracks)), of(len(tracks)/10))
		t.within(name, r[0], "a tenth as many", r[1], 20)
	}
	compare("taking over a Parallel", func(s *scope.Scope, tracks []anim.Track) {
		animator.Play(s, anim.Parallel(tracks...))
		for _, track := range tracks {
			animator.Play(s, track)
		}
	})
	compare("closing delayed tracks", func(s *scope.Scope, tracks []anim.Track) {
		delayed := anim.Sequence(anim.Wait(time.Hour), tracks[0])
		for range tracks {
			animator.Play(s, delayed)
		}
	})
	compare("seeking in a Sequence", func(s *scope.Scope, tracks []anim.Track) {
		p := animator.Play(s, anim.Sequence(tracks...))
		p.Seek(time.Duration(len(tracks)) * time.Hour)
		p.Seek(0)
	})
	compare("five frames of a Stagger", func(s *scope.Scope, tracks []anim.Track) {
		animator.Play(s, anim.Stagger(time.Microsecond, tracks...))
		for range 5 {
			a.Time.StepDuration(animFrame)
		}
	})
	compare("FinishAll, a scope each", func(s *scope.Scope, tracks []anim.Track) {
		for _, track := range tracks {
			animator.Play(s.New("row"), track)
		}
		animator.FinishAll()
	})
	compare("replacing a Presence's keys", func(s *scope.Scope, tracks []anim.Track) {
		keys := make([]int, 2*len(tracks))
		for i := range keys {
			keys[i] = i
		}
		list := anim.NewPresence(animator, s, animFrame, motion.Linear, keys[:len(tracks)]...)
		list.Set(keys[len(tracks):])
		a.Time.StepDuration(animFrame)
		list.Items()
	})
}

func benchScopes(t *table) {
	frameWith := func(scopes int) (contender, func()) {
		a, stop := start(app.Config{Plugins: []app.Plugin{anim.Plugin}})
		for range scopes {
			app.Require(a, scope.Plugin).New("screen")
		}
		return repeat(50_000, func() { a.Time.Step(1) }), stop
	}
	many, stopMany := frameWith(10_000)
	defer stopMany()
	none, stopNone := frameWith(0)
	defer stopNone()
	r := race(31, many, none)
	t.within("a frame, 10,000 open", r[0], "with none", r[1], 1.2)
}
