package netplay

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
)

// A packet is a byte for its kind, a body, and a seal: a CRC of both that starts from
// the two machines' nonces, so that it tells damage and other matches apart from our own.
//
// The body of an input or a goodbye is a stream of bits:
//
//	a run of the sender's inputs, from the first that was not acknowledged
//	how many of the receiver's inputs the sender holds
//	the sender's position, and its lead over the receiver
//	optionally, the hash of a confirmed state
//	for each player who is gone, how many inputs are held, and a run of those that the receiver lacks
const (
	kindHello   = 'h'
	kindInput   = 'i'
	kindGoodbye = 'g'

	sealSize  = 4
	maxPacket = 4096
	// Past fullPacket a run takes only its first step, so packets seldom exceed a datagram.
	fullPacket = 800
	// claimEvery is how many packets share one hash, which would otherwise be a third of each.
	claimEvery = 5
	// With more than slowLink steps unacknowledged, a few losses in a row would stall the
	// game, so one packet in doubleEvery is sent twice.
	slowLink, doubleEvery = 10, 3
)

// The orders of the codes, which suit the usual size of each number.
const (
	stepOrder     = 12
	nearOrder     = 3
	positionOrder = 9
)

func sealOf(data []byte, key uint32) uint32 { return crc32.Update(key, crc32.IEEETable, data) }

func keyOf(sender, receiver uint64) uint32 { return fold(3*sender + receiver) }

func fold(v uint64) uint32 { return uint32(v * 0x9e3779b97f4a7c15 >> 32) }

func isSealed(packet []byte, key uint32) bool {
	end := len(packet) - sealSize
	return binary.LittleEndian.Uint32(packet[end:]) == sealOf(packet[:end], key)
}

func bodyOf(packet []byte) []byte { return packet[1 : len(packet)-sealSize] }

func (t *table) isOurs(from int, packet []byte) bool {
	nonce := t.peers[from].nonce
	return nonce != 0 && isSealed(packet, keyOf(nonce, t.nonce))
}

// outbox holds packets from when they are written, under the lock, until they are sent.
type outbox struct {
	packets []envelope
	n       int
}

type envelope struct {
	bitWriter
	to   int
	send func(to int, packet []byte)
}

func (o *outbox) add(t *table, to int, kind byte) {
	if o.n == len(o.packets) {
		o.packets = append(o.packets, envelope{})
	}
	e, p := &o.packets[o.n], &t.peers[to]
	o.n, e.to, e.send = o.n+1, to, t.send
	e.reset()
	e.fixed(uint64(kind), 8)
	var key uint32
	if kind == kindHello {
		t.writeHello(&e.bitWriter, p)
	} else {
		key = keyOf(t.nonce, p.nonce)
		t.writeInput(&e.bitWriter, to, kind)
	}
	e.bytes = binary.LittleEndian.AppendUint32(e.bytes, sealOf(e.bytes, key))
}

func (o *outbox) flush() (bytes uint64) {
	packets := o.packets[:o.n]
	o.n = 0
	for i := range packets {
		e := &packets[i]
		e.send(e.to, e.bytes)
		bytes += uint64(len(e.bytes))
	}
	return bytes
}

// post writes the next packets for those who remain.
func (t *table) post(o *outbox) {
	t.rounds++
	for player, p := range t.remaining {
		if !p.playing {
			o.add(t, player, kindHello)
		}
		if p.agreed {
			o.add(t, player, kindInput)
			if t.rounds%doubleEvery == 0 && t.known.counts[t.me] > p.acked+slowLink {
				o.add(t, player, kindInput)
			}
		}
	}
}

// postGoodbyes tells each of the gone who may not know it, in that many copies.
func (t *table) postGoodbyes(o *outbox, copies int) {
	for player := range t.peers {
		if p := &t.peers[player]; p.unaware && p.nonce != 0 {
			for range copies {
				o.add(t, player, kindGoodbye)
			}
			p.unaware = false
		}
	}
}

func (t *table) writeInput(w *bitWriter, to int, kind byte) {
	p := &t.peers[to]
	base := t.writeRun(w, t.me, p.acked)
	w.signed(int64(t.known.counts[to]-base), nearOrder)
	w.signed(t.position-int64(base)*partsPerStep, positionOrder)
	w.signed(p.lead, positionOrder)
	// A goodbye tells nothing of other players: its sender may be the one who is cut off.
	isInput := kind == kindInput
	if w.flag(isInput && t.claim.step > 0 && t.rounds%claimEvery == 0) {
		w.signed(int64(t.claim.step-base), nearOrder)
		w.fixed(uint64(t.claim.hash), 32)
	}
	if !w.flag(isInput && t.gone != 0) {
		return
	}
	w.fixed(uint64(t.gone), len(t.peers))
	for player := range t.peers {
		if !t.gone.has(player) {
			continue
		}
		count := t.known.counts[player]
		w.number(count, stepOrder)
		if w.flag(p.gone.has(player) && p.holdings[player] < count) {
			t.writeRun(w, player, p.holdings[player])
		}
	}
}

// writeRun writes a player's inputs after those that the receiver holds, and returns
// the step before the first.
func (t *table) writeRun(w *bitWriter, player int, held uint64) (base uint64) {
	in, count := t.known.inputs[player], t.known.counts[player]
	base = max(held, count-min(count, maxUnacked-1))
	w.number(base, stepOrder)
	for step := base + 1; w.flag(step <= count && (step == base+1 || len(w.bytes) < fullPacket)); step++ {
		t.layout.write(w, in.at(step), in.at(step-1))
	}
	return base
}

// report is a packet of input as it was read. Its new inputs lie past the table's counts.
type report struct {
	counts, holdings [maxPlayers]uint64
	gone             playerSet
	acked            uint64
	position, lead   int64
	claim            claim
	isStale          bool // too old to be decoded
}

func (t *table) receiveInput(from int, kind byte, body []byte) error {
	p := &t.peers[from]
	switch {
	case kind != kindInput && kind != kindGoodbye:
		return errMalformed
	case t.gone.has(from):
		p.unaware = p.unaware || kind == kindInput
		return nil
	}
	var got report
	err := t.read(&got, from, &bitReader{bytes: body})
	if kind == kindGoodbye && !errors.Is(err, errMalformed) {
		t.gone.add(from) // even if the sender has long played on without us
		got.isStale, err = got.isStale || err != nil, nil
	}
	if err != nil || got.isStale {
		return err
	}
	// A peer sends input only once it has found the terms equal.
	p.agreed, p.playing, p.heard, p.acked = true, true, true, max(p.acked, got.acked)
	if got.position >= p.position {
		p.position, p.theirs, p.moved = got.position, got.lead, true
	}
	if got.claim.step > p.claim.step {
		p.claim = got.claim
	}
	p.gone |= got.gone
	for player := range t.peers {
		if got.gone.has(player) {
			t.drop(player)
		}
		if !t.known.left.has(player) {
			t.known.counts[player] = max(t.known.counts[player], got.counts[player])
		}
		p.holdings[player] = max(p.holdings[player], got.holdings[player])
	}
	return nil
}

func (t *table) read(got *report, from int, r *bitReader) error {
	own := t.known.counts[t.me]
	base, err := t.readRun(got, from, r)
	if err != nil || got.isStale {
		return err
	}
	got.acked = base + uint64(r.signed(nearOrder))
	got.position, got.lead = int64(base)*partsPerStep+r.signed(positionOrder), r.signed(positionOrder)
	if r.flag() {
		got.claim = claim{step: base + uint64(r.signed(nearOrder)), hash: uint32(r.fixed(32))}
	}
	if r.flag() {
		got.gone = playerSet(r.fixed(len(t.peers)))
	}
	if got.gone.has(from) || got.gone.has(t.me) {
		return errMalformed
	}
	for player := range t.peers {
		if !got.gone.has(player) {
			continue
		}
		if got.holdings[player] = r.number(stepOrder); got.holdings[player] > own+maxLead {
			return errTooFarAhead
		}
		if r.flag() {
			if _, err := t.readRun(got, player, r); err != nil || got.isStale {
				return err
			}
		}
	}
	switch {
	case !r.isDone():
		return errMalformed
	case max(got.acked, got.claim.step) > own || got.position > int64(own+maxLead)*partsPerStep:
		return errTooFarAhead
	}
	return nil
}

func (t *table) readRun(got *report, player int, r *bitReader) (base uint64, err error) {
	in, count := t.known.inputs[player], t.known.counts[player]
	base = r.number(stepOrder)
	if base > count {
		return 0, errTooFarAhead
	}
	if got.isStale = !r.failed && base+maxUnacked <= count; got.isStale {
		return 0, nil
	}
	horizon := min(t.known.counts[t.me]+maxLead, count+maxUnacked)
	for step := base + 1; r.flag(); step++ {
		into := t.scratch
		if step > horizon {
			return 0, errTooFarAhead
		} else if step > count {
			into = in.at(step)
		}
		t.layout.read(r, into, in.at(step-1))
		got.counts[player] = step
	}
	return base, nil
}
