package timeplugin_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func newStartedApp(settings ...app.Setting) *tactus.App {
	a, err := tactus.New(app.Config{Settings: settings})
	if err == nil {
		err = a.Start(context.Background())
	}
	if err != nil {
		log.Fatal(err)
	}
	return a
}

func ExampleLoop_Step() {
	a := newStartedApp()
	a.Time.OnFrame(timeplugin.Animate, func(f timeplugin.Frame) { fmt.Println(f.Number, f.Delta, f.Elapsed) })
	a.Time.Step(16)
	a.Time.SetScale(0.5)
	a.Time.Step(16)
	// Output:
	// 1 16ms 16ms
	// 2 8ms 24ms
}

// Another goroutine reads state that only the owner may touch.
func ExampleCall() {
	a, err := tactus.New(app.Config{})
	if err != nil {
		log.Fatal(err)
	}
	players := []string{"red", "blue"}
	ctx := context.Background()
	go func() {
		defer a.Quit()
		n, err := timeplugin.Call(ctx, a.Time, func() (int, error) { return len(players), nil })
		fmt.Println(n, err)
	}()
	if err := a.Run(ctx); err != nil {
		log.Fatal(err)
	}
	// Output: 2 <nil>
}

func ExampleLoop_Limit() {
	a := newStartedApp()
	a.Time.OnRate(func(c timeplugin.RateChange) { fmt.Println(c.From, "to", c.To, "for", c.Reason) })
	lift, err := a.Time.Limit("battery", 30)
	if err != nil {
		log.Fatal(err)
	}
	lift()
	// Output:
	// 60 to 30 for limit
	// 30 to 60 for limit
}

// A UI that draws only when something has changed.
func ExampleLoop_Attach() {
	onDemand := timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
		c.SleepWhenIdle, c.IdleAfter = true, 0
	})
	a := newStartedApp(onDemand)
	driver, err := a.Time.Attach(timeplugin.Host{Wake: func() { fmt.Println("tick, please") }})
	if err != nil {
		log.Fatal(err)
	}
	defer driver.Detach()

	ran, next := driver.Tick(time.Now())
	fmt.Println("ran:", ran, "asleep:", next.IsZero())
	a.Time.Wake()
	// Output:
	// ran: true asleep: true
	// tick, please
}

// However many changes ask for it, the layout is done once, before it is drawn.
func ExampleLoop_OnDemand() {
	a := newStartedApp()
	relayout, _ := a.Time.OnDemand(timeplugin.Layout, func(f timeplugin.Frame) { fmt.Println("layout in frame", f.Number) })
	a.Time.Once(timeplugin.Input, func(timeplugin.Frame) {
		relayout()
		relayout()
	})
	a.Time.Step(16)
	a.Time.Step(16)
	// Output: layout in frame 1
}

func ExampleInbox() {
	a := newStartedApp()
	chat := timeplugin.NewInbox(a, "chat", 2, func(line string) { fmt.Println("got", line) })
	for _, line := range []string{"one", "two", "three"} { // on any goroutine
		if err := chat.Send(line); errors.Is(err, timeplugin.ErrInboxFull) {
			fmt.Println("no room for", line)
		}
	}
	a.Time.Step(16)
	// Output:
	// no room for three
	// got one
	// got two
}
