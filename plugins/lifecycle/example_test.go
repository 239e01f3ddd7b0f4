package lifecycle_test

import (
	"fmt"
	"log"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/lifecycle"
)

func Example() {
	a, err := tactus.New(app.Config{})
	if err != nil {
		log.Fatal(err)
	}
	a.Lifecycle.Push("menu")
	a.Lifecycle.Push(lifecycle.Background)
	a.Lifecycle.Pop(lifecycle.Background)
	fmt.Println(a.Time.IsPaused(), a.Lifecycle.Reasons())
	// Output: true [menu]
}
