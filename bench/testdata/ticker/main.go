// Command ticker is the baseline of the size benchmark: a loop without tactus.
package main

import (
	"fmt"
	"time"
)

func main() {
	for now := range time.Tick(time.Second / 60) {
		fmt.Println(now)
	}
}
