//go:build !js

package rooms_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/tactus/tactus/transports/webrtc"
	"github.com/tactus/tactus/transports/webrtc/rooms"
)

func ExampleServer() {
	lobby := &rooms.Server{MaxConnections: 200, MaxWait: time.Millisecond}
	defer lobby.Close()
	mux := http.NewServeMux()
	mux.Handle("GET /rooms", lobby)
	site := httptest.NewServer(mux)
	defer site.Close()

	_, err := webrtc.Join(context.Background(), webrtc.Config{Server: site.URL + "/rooms", Room: "lonely"})
	fmt.Println(err)
	// Output: webrtc: the other players did not come in time
}
