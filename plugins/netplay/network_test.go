package netplay_test

import (
	"encoding/binary"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/plugins/netplay"
)

func TestTheNetworkDelaysLosesAndRepeatsAsItsLinkSays(t *testing.T) {
	const sent = 20000
	deliver := func(seed uint64, link netplay.Link) (arrived []int, delays []int) {
		n, now := netplay.NewNetwork(seed, link), 0
		n.Listen(1, func(_ int, packet []byte) error {
			number := int(binary.BigEndian.Uint32(packet))
			arrived, delays = append(arrived, number), append(delays, now-number)
			return nil
		})
		send, packet := n.Sender(0), make([]byte, 4)
		for now < sent+100 {
			if binary.BigEndian.PutUint32(packet, uint32(now)); now < sent {
				send(1, packet)
			}
			now++
			n.Advance(time.Millisecond)
		}
		return arrived, delays
	}

	link := netplay.Link{Latency: 20 * time.Millisecond, Jitter: 5 * time.Millisecond, Loss: 0.2, Burst: 4, Duplicates: 0.1}
	arrived, delays := deliver(1, link)
	again, _ := deliver(1, link)
	other, _ := deliver(2, link)
	assert.True(t, slices.Equal(arrived, again) && !slices.Equal(arrived, other) && !slices.IsSorted(arrived))
	assert.Equal(t, []int{16, 25}, []int{slices.Min(delays), slices.Max(delays)})

	distinct, bursts := slices.Compact(slices.Sorted(slices.Values(arrived))), 0
	for i := 1; i < len(distinct); i++ {
		bursts += min(distinct[i]-distinct[i-1]-1, 1)
	}
	lost := float64(sent - len(distinct))
	assert.InDelta(t, 0.2, lost/sent, 0.02)
	assert.InDelta(t, 4, lost/float64(bursts), 0.4)
	assert.InDelta(t, 1.1, float64(len(arrived))/float64(len(distinct)), 0.01)
	assert.Panics(t, func() { netplay.NewNetwork(1, netplay.Link{Loss: 5}) })
}
