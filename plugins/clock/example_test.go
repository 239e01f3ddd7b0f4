package clockplugin_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	clockplugin "github.com/tactus/tactus/plugins/clock"
)

func Example() {
	a, err := tactus.New(app.Config{})
	if err != nil {
		log.Fatal(err)
	}
	a.Clock.OnDue(func(clockplugin.Due) { fmt.Println("the crop is ready") })
	a.Clock.SetMoment(a.Clock.FrameTime().Add(2 * time.Hour))

	a.Clock.Advance(2 * time.Hour) // a cheat, or a test
	// Output: the crop is ready
}
