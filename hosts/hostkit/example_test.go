package hostkit_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/hostkit"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// The smallest host ticks whenever its waker says so.
func Example() {
	a, err := tactus.New(app.Config{})
	if err != nil {
		log.Fatal(err)
	}
	a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) {
		fmt.Println("a frame")
		a.Quit()
	})
	err = a.RunWith(context.Background(), func(context.Context) error {
		waker := hostkit.NewWaker()
		driver, err := a.Time.Attach(timeplugin.Host{Wake: waker.Wake})
		if err != nil {
			return err
		}
		defer driver.Detach()
		for !hostkit.HasQuit(a) {
			_, next := driver.Tick(time.Now())
			waker.WakeAt(next)
			<-waker.Woken()
		}
		return nil
	})
	fmt.Println(err)
	// Output:
	// a frame
	// <nil>
}
