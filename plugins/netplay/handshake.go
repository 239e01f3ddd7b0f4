package netplay

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/tactus/tactus/internal/seam"
)

// protocol is the version of the packets. Every version begins a hello with its kind and
// this number, and seals it alike, so that any two can tell that they differ.
const protocol = 1

// terms is what the machines of a match must agree on, as text, in the order of termNames.
type terms [len(termNames)]string

var termNames = [...]string{"the rate", "the number of players", "the list of actions", "the seed", "the hash of the first state"}

func termsOf(rules seam.Rules, l layout, seed, firstState uint64) terms {
	names := make([]string, len(l))
	for i, a := range l {
		kind := [...]string{seam.ActionStick: " (stick)", seam.ActionPosition: " (position)"}[a.Kind]
		names[i] = strings.ReplaceAll(a.Name, "\n", `\n`) + kind
	}
	const most = 800 // so that a hello fits any datagram
	actions := strings.Join(names, ", ")
	if len(actions) > most {
		actions = fmt.Sprintf("%s… (%08x)", actions[:most], crc32.ChecksumIEEE([]byte(actions)))
	}
	return terms{fmt.Sprint(rules.Hz, " Hz"), strconv.Itoa(rules.Players), actions, strconv.FormatUint(seed, 10), fmt.Sprintf("%016x", firstState)}
}

// A hello holds the protocol, the sender's player, its nonce, the nonce that it last heard
// from the receiver, and then its terms, a line for each.
const helloHead = 1 + 1 + 8 + 8

func (t *table) writeHello(w *bitWriter, to *peer) {
	w.fixed(protocol, 8)
	w.fixed(uint64(t.me), 8)
	w.fixed(t.nonce, 64)
	w.fixed(to.nonce, 64)
	for _, term := range t.terms {
		w.bytes = append(append(w.bytes, term...), '\n')
	}
}

func (t *table) receiveHello(from int, body []byte) error {
	p := &t.peers[from]
	switch {
	case t.gone.has(from):
		return nil
	case len(body) > 0 && body[0] != protocol && !p.agreed:
		return t.disagree(from, fmt.Sprintf("the protocol is version %d here and %d there", protocol, body[0]), sameBuild)
	case len(body) < helloHead || body[0] != protocol:
		return errMalformed
	}
	nonce, echo := binary.LittleEndian.Uint64(body[2:]), binary.LittleEndian.Uint64(body[10:])
	if p.agreed {
		if nonce != p.nonce {
			return errAnotherMatch
		}
		p.heard = true
		return nil
	}
	// Only the echo shows that a hello is no straggler from an earlier match, whose terms may differ.
	if p.nonce = nonce; echo != t.nonce {
		return nil
	}
	theirs := strings.SplitN(string(body[helloHead:]), "\n", len(termNames)+1)
	if len(theirs) <= len(termNames) {
		return errMalformed
	}
	if int(body[1]) != from {
		return t.disagree(from, fmt.Sprintf("its Me is %d", body[1]), "give each machine its own Me, by which the transport knows it")
	}
	var differences []string
	for i, ours := range t.terms {
		if ours != theirs[i] {
			differences = append(differences, fmt.Sprintf("%s is %q here and %q there", termNames[i], ours, theirs[i]))
		}
	}
	if last := len(t.terms) - 1; len(differences) == 1 && t.terms[last] != theirs[last] {
		return t.disagree(from, differences[0], "run the same build, and if Begin starts the match, replace in Game.NewMatch all that came from Setup.Seed")
	}
	if differences != nil {
		return t.disagree(from, strings.Join(differences, "; "), sameBuild)
	}
	p.agreed, p.heard = true, true
	return nil
}

const sameBuild = "run the same build with the same seed on every machine"

// disagree keeps the match from starting. Hellos go on, so that the peer learns of it too.
func (t *table) disagree(from int, differences, remedy string) error {
	err := errors.New("player " + strconv.Itoa(from) + " plays another game: " + differences + "; " + remedy)
	if t.mismatch == nil {
		t.mismatch = err
	}
	return err
}
