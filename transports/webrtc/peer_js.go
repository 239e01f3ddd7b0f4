package webrtc

import (
	"syscall/js"

	pion "github.com/pion/webrtc/v4"
)

func newPeerConnection(cfg Config) (*pion.PeerConnection, error) {
	if !js.Global().Get("RTCPeerConnection").Truthy() {
		return nil, errNoWebRTC
	}
	return pion.NewPeerConnection(pion.Configuration{ICEServers: cfg.ICEServers})
}
