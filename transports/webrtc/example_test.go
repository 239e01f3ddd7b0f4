//go:build !js

package webrtc_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"sync"

	"github.com/tactus/tactus/transports/webrtc"
	"github.com/tactus/tactus/transports/webrtc/rooms"
)

// Two peers meet, and one greets the other. A game gives Me, Seed and Send to netplay's
// Config instead, and its Match.Receive to Listen, as examples/duel does.
func Example() {
	server := httptest.NewServer(&rooms.Server{})
	defer server.Close()

	var players [2]*webrtc.Conn
	var joining sync.WaitGroup
	for range players {
		joining.Go(func() {
			conn, err := webrtc.Join(context.Background(), webrtc.Config{Server: server.URL, Room: "ours", LoopbackOnly: true})
			if err != nil {
				panic(err)
			}
			players[conn.Me()] = conn
		})
	}
	joining.Wait()
	defer players[0].Close()
	defer players[1].Close()

	heard := make(chan string, 2) // a packet may come by both paths
	players[1].Listen(func(from int, packet []byte) error {
		heard <- fmt.Sprintf("player %d says %s", from, packet)
		return nil
	})
	players[0].Send(1, []byte("hello"))
	fmt.Println(<-heard)
	// Output: player 0 says hello
}
