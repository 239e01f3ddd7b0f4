package netplay

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/internal/seam"
)

// midMatch returns player 0's match of three, which holds 300 of everybody's inputs, and
// player 1's table, which is ten inputs further and knows that player 2 is gone.
func midMatch(l layout) (*Match, *table) {
	var tables [2]*table
	for me := range tables {
		t := newTable(me, 3, l, terms{}, nil)
		t.nonce, t.known.counts = uint64(me+1), [maxPlayers]uint64{300, 300, 300}
		for player := range t.peers {
			t.peers[player] = peer{nonce: uint64(player + 1), agreed: true, acked: 295}
		}
		tables[me] = t
	}
	sender, random := tables[1], rand.New(rand.NewPCG(1, 2))
	sender.known.counts, sender.gone, sender.claim = [maxPlayers]uint64{300, 310, 305}, 1<<2, claim{285, 99}
	sender.peers[0].gone, sender.peers[0].holdings[2] = 1<<2, 300
	for step := uint64(301); step <= 310; step++ {
		for _, in := range sender.known.inputs[1:3] {
			for i := range l {
				_, limit := l.scaleOf(i)
				side := int32(limit) * (int32(step%2)*2 - 1)
				in.at(step)[i] = control{x: side, y: -side, presses: 255, releases: uint8(random.UintN(256)), held: random.IntN(2) == 0}
			}
		}
	}
	return &Match{playback: new(seam.Playback), players: 3, current: tables[0]}, sender
}

var smallLayout = layout{{Name: "aim", Kind: seam.ActionPosition}, {Name: "fire"}, {Name: "move", Kind: seam.ActionStick}}

func packetOf(t *table, kind byte) []byte {
	var out outbox
	out.add(t, 0, kind)
	return out.packets[0].bytes
}

// resealed returns a packet that passes for player 1's, whatever its body.
func resealed(packet []byte) []byte {
	data, key := slices.Clone(packet[:len(packet)-sealSize]), keyOf(2, 1)
	if data[0] == kindHello {
		key = 0
	}
	return binary.LittleEndian.AppendUint32(data, sealOf(data, key))
}

func TestTheLargestInputArrivesWholeInBoundedPackets(t *testing.T) {
	m, sender := midMatch(slices.Repeat(smallLayout[:1], maxActions))
	for range 11 {
		require.NoError(t, m.Receive(1, packetOf(sender, kindInput)))
		sender.peers[0].acked, sender.peers[0].holdings[2] = m.current.known.counts[1], m.current.known.counts[2]
	}
	require.Equal(t, sender.known.counts, m.current.known.counts)
	for step := uint64(290); step <= 305; step++ {
		assert.Equal(t, sender.known.inputs[1].at(step+5), m.current.known.inputs[1].at(step+5))
		assert.Equal(t, sender.known.inputs[2].at(step), m.current.known.inputs[2].at(step))
	}
}

func TestBadPacketsAreRefusedAndCountedAndChangeNothing(t *testing.T) {
	m, sender := midMatch(smallLayout)
	good, refused := packetOf(sender, kindInput), uint64(0)
	refuse := func(from int, packet []byte, want error) {
		t.Helper()
		refused++
		require.ErrorIs(t, m.Receive(from, packet), want)
	}
	refuse(-1, good, errNoSuchPlayer)
	refuse(3, good, errNoSuchPlayer)
	refuse(0, good, errOwnPlayer)
	refuse(2, good, errAnotherMatch)
	refuse(1, nil, errMalformed)
	refuse(1, make([]byte, maxPacket+1), errTooLong)
	refuse(1, resealed(append(slices.Clone(good), 0)), errMalformed)
	refuse(1, resealed(good[:len(good)/2]), errMalformed)
	refuse(1, resealed(append([]byte{'?'}, good[1:]...)), errMalformed)
	for bit := range 8 * len(good) {
		damaged := slices.Clone(good)
		damaged[bit/8] ^= 1 << (bit % 8)
		refuse(1, damaged, errAnotherMatch)
	}

	sender.nonce = 77
	refuse(1, packetOf(sender, kindInput), errAnotherMatch)
	refuse(1, packetOf(sender, kindHello), errAnotherMatch)
	sender.nonce, sender.layout, sender.peers[0].acked = 2, smallLayout, 301
	refuse(1, packetOf(sender, kindInput), errTooFarAhead)
	clear(sender.known.inputs[1])
	sender.peers[0].acked, sender.known.counts[1] = 300, 300+maxLead+1
	refuse(1, packetOf(sender, kindInput), errTooFarAhead)

	assert.Equal(t, refused, m.Stats().Refused)
	assert.Equal(t, []any{[maxPlayers]uint64{300, 300, 300}, playerSet(0)}, []any{m.current.known.counts, m.current.gone})
	assert.NoError(t, m.Receive(1, good))
}

func TestAHelloNamesAnotherProtocolOrPlayer(t *testing.T) {
	for at, want := range map[int]string{1: "the protocol is version 1 here and 2 there", 2: "its Me is 2"} {
		m, sender := midMatch(smallLayout)
		m.current.peers[1].agreed = false
		hello := packetOf(sender, kindHello)
		hello[at]++
		assert.ErrorContains(t, m.Receive(1, resealed(hello)), want)
		assert.ErrorContains(t, m.current.mismatch, want)
	}
}

// FuzzReceive seals each packet, since the reader would otherwise never see it.
func FuzzReceive(f *testing.F) {
	_, sender := midMatch(smallLayout)
	for _, kind := range []byte{kindHello, kindInput, kindGoodbye} {
		f.Add(packetOf(sender, kind), kind != kindHello)
	}
	f.Fuzz(func(t *testing.T, packet []byte, agreed bool) {
		m, _ := midMatch(smallLayout)
		table := m.current
		if table.peers[1].agreed = agreed; len(packet) > sealSize {
			packet = resealed(packet)
		}
		if before := table.known.counts; m.Receive(1, packet) != nil {
			require.Equal(t, []any{before, playerSet(0)}, []any{table.known.counts, table.gone})
		}
		require.False(t, table.gone.has(0))
		for player, count := range table.known.counts[:3] {
			require.True(t, count >= 300 && count <= 300+maxLead && (player > 0 || count == 300))
			for step := count - maxUnacked; step <= count; step++ {
				for i, c := range table.known.inputs[player].at(step) {
					_, limit := smallLayout.scaleOf(i)
					require.True(t, max(c.x, -c.x, c.y, -c.y) <= int32(limit) && (step > 300 || c == control{}))
				}
			}
		}
		table.settleLeaving()
		table.moveTo(300 * partsPerStep)
		table.post(new(outbox))
	})
}
