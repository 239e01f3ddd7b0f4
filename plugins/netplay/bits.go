package netplay

import "math/bits"

// bitWriter packs numbers into as few bits as their size needs, lowest bit first.
type bitWriter struct {
	bytes []byte
	free  int // bits of the last byte
}

func (w *bitWriter) reset() { w.bytes, w.free = w.bytes[:0], 0 }

// fixed writes the lowest n bits of v.
func (w *bitWriter) fixed(v uint64, n int) {
	for n > 0 {
		if w.free == 0 {
			w.bytes, w.free = append(w.bytes, 0), 8
		}
		taken := min(n, w.free)
		w.bytes[len(w.bytes)-1] |= byte(v&(1<<taken-1)) << (8 - w.free)
		v, n, w.free = v>>taken, n-taken, w.free-taken
	}
}

// flag writes set, and returns it.
func (w *bitWriter) flag(set bool) bool {
	if set {
		w.fixed(1, 1)
	} else {
		w.fixed(0, 1)
	}
	return set
}

// number writes v in the exponential Golomb code of that order: 1+order bits if v is
// below 1<<order, and two more for each doubling.
func (w *bitWriter) number(v uint64, order int) {
	v += 1 << order
	length := bits.Len64(v) - 1
	w.fixed(0, length-order)
	w.fixed(1, 1)
	w.fixed(v, length)
}

func (w *bitWriter) signed(v int64, order int) { w.number(uint64(v<<1^v>>63), order) }

// bitReader reads what a [bitWriter] wrote. Past the end, or on a number that is too
// large, it sets failed, and from then on returns zeros.
type bitReader struct {
	bytes  []byte
	at     int
	failed bool
}

// maxNumberBits keeps sums of the numbers read far from overflow.
const maxNumberBits = 48

func (r *bitReader) fixed(n int) (v uint64) {
	if r.failed = r.failed || r.at+n > 8*len(r.bytes); r.failed {
		return 0
	}
	for done := 0; done < n; {
		taken := min(n-done, 8-r.at%8)
		v |= uint64(r.bytes[r.at/8]>>(r.at%8)) & (1<<taken - 1) << done
		done, r.at = done+taken, r.at+taken
	}
	return v
}

func (r *bitReader) flag() bool { return r.fixed(1) == 1 }

func (r *bitReader) number(order int) uint64 {
	length := order
	for !r.flag() && !r.failed {
		length++
		r.failed = length > maxNumberBits
	}
	if low := r.fixed(length); !r.failed {
		return 1<<length + low - 1<<order
	}
	return 0
}

func (r *bitReader) signed(order int) int64 {
	v := r.number(order)
	return int64(v>>1) ^ -int64(v&1)
}

// isDone reports whether all was read without failure, but for the last byte's padding.
func (r *bitReader) isDone() bool { return !r.failed && (r.at+7)/8 == len(r.bytes) }
