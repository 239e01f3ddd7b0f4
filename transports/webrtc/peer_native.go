//go:build !js

package webrtc

import (
	"io"
	"net"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	pion "github.com/pion/webrtc/v4"
)

func newPeerConnection(cfg Config) (*pion.PeerConnection, error) {
	// pion would log to the standard error, which may be the game's screen.
	settings := pion.SettingEngine{LoggerFactory: &logging.DefaultLoggerFactory{Writer: io.Discard}}
	if cfg.LoopbackOnly {
		settings.SetIncludeLoopbackCandidate(true)
		settings.SetIPFilter(net.IP.IsLoopback)
		settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	}
	return pion.NewAPI(pion.WithSettingEngine(settings)).NewPeerConnection(pion.Configuration{ICEServers: cfg.ICEServers})
}
