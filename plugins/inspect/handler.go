package inspect

import (
	"crypto/subtle"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strconv"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
)

const (
	// maxTraces bounds the copies of the recording that stalled readers can hold.
	maxTraces = 4
	// maxFrames is the most that one answer holds, and more than the graph shows.
	maxFrames = 2000
)

// ServeHTTP answers a request of the page. It refuses one that lacks the token, names
// a Host other than localhost or a loopback address, or comes from another Origin. Safe
// from any goroutine.
func (i *Inspector) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("Referrer-Policy", "strict-origin") // keeps the token to the page, and still lets it send its Origin
	header.Set("X-Content-Type-Options", "nosniff")
	if refusal := i.refusal(r); refusal != "" {
		http.Error(w, refusal, http.StatusForbidden)
		return
	}
	i.recordNames()

	query := r.URL.Query()
	switch r.Method + " " + query.Get("get") {
	case "GET ", "HEAD ":
		p := i.page()
		header.Set("Content-Type", "text/html; charset=utf-8")
		header.Set("Content-Security-Policy", p.policy)
		_, _ = io.WriteString(w, p.html) // a reader that has gone cannot be told
	case "GET status":
		i.serveStatus(w, r, query)
	case "GET frame":
		i.serveFrame(w, query)
	case "GET trace":
		i.serveTrace(w)
	case "POST ":
		i.serveOrder(w, r, query)
	default:
		http.Error(w, "The inspector knows no such request.", http.StatusBadRequest)
	}
}

// refusal says why r is refused, or is empty. The Host keeps out a site whose name has
// been pointed at this machine, and the Origin any other page in the user's browser.
func (i *Inspector) refusal(r *http.Request) string {
	origin := r.Header.Get("Origin")
	switch {
	case !isLoopback((&url.URL{Host: r.Host}).Hostname()):
		return "The inspector answers only as localhost or a loopback address. From another machine, forward its port with ssh -L."
	case origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host:
		return "The inspector answers only its own page."
	case subtle.ConstantTimeCompare([]byte(r.URL.Query().Get("token")), []byte(i.token)) != 1:
		return "The token in this address is missing or wrong.\n\nEach run of the app has a new one. Open the address that the app logged when it started."
	}
	return ""
}

// status is what the page asks for a few times a second.
type status struct {
	Frames []seam.KeptFrame
	Survey *survey // nil until the owner has answered
	Hang   *hang
	Silent bool // the owner does not answer, though it runs no callback
}

func (i *Inspector) serveStatus(w http.ResponseWriter, r *http.Request, query url.Values) {
	if i.ctx.State() > app.Started {
		http.Error(w, "The app has ended.", http.StatusGone)
		return
	}
	var s status
	if latest, overdue := i.surveyor.ask(r.Context(), query["open"]); overdue {
		s.Survey, s.Hang = latest, i.findHang()
		s.Silent = s.Hang == nil
	} else {
		s.Survey = latest
	}
	after, _ := strconv.ParseUint(query.Get("after"), 10, 64) // from the start, if there is none
	s.Frames = seam.Of(i.profiler).Frames(after, maxFrames)
	writeJSON(w, s)
}

func (i *Inspector) serveFrame(w http.ResponseWriter, query url.Values) {
	number, _ := strconv.ParseUint(query.Get("number"), 10, 64) // there is no frame 0
	var chart *flameChart
	if slices, kept := seam.Of(i.profiler).Slices(number); kept {
		chart = newFlameChart(slices)
	}
	writeJSON(w, chart)
}

func (i *Inspector) serveTrace(w http.ResponseWriter) {
	select {
	case i.traces <- struct{}{}:
		defer func() { <-i.traces }()
	default:
		http.Error(w, "Other traces are still being sent. Try again when they are done.", http.StatusTooManyRequests)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Disposition", `attachment; filename="trace.json"`)
	_ = i.profiler.WriteTrace(w) // it fails only if the reader has gone
}

func writeJSON(w http.ResponseWriter, v any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(v) // it fails only if the reader has gone
}
