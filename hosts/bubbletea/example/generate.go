package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"
)

// generate makes up a web shop's log, the same each time. Two thirds of the way
// through, its database has an outage.
func generate(lines int) string {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	at := time.Date(2026, time.March, 14, 9, 0, 0, 0, time.UTC)

	var text strings.Builder
	for i := range lines {
		at = at.Add(time.Duration(random.ExpFloat64() * float64(40*time.Millisecond)))
		fromOutage := (float64(i)/float64(lines) - 0.66) / 0.13
		trouble := 0.02 + 0.2*math.Exp(-fromOutage*fromOutage)
		id, ms := 10_000+random.IntN(90_000), 2+int(random.ExpFloat64()*30)

		var level, service, message string
		switch dice := random.Float64(); {
		case dice < trouble/2:
			level, service = "ERROR", pick("checkout", "payments", "orders")
			message = fmt.Sprintf("%s: timeout after %dms order=%d", pick("charge card", "reserve stock", "save order", "load basket"), 3000+ms, id)
		case dice < trouble:
			level, service = "WARN", pick("gateway", "search", "orders")
			message = fmt.Sprintf("retrying db-%d after a timeout attempt=%d backoff=%dms", 1+id%3, 1+ms%4, 50*ms)
		case dice > 0.96:
			level, service = "WARN", pick("gateway", "auth")
			message = fmt.Sprintf("%s user=%d", pick("rate limit almost reached", "token expires within the hour"), id)
		case dice > 0.78:
			level, service = "DEBUG", "cache"
			message = fmt.Sprintf("%s key=%s:%d ttl=%ds", pick("hit", "hit", "miss", "evict"), pick("product", "session", "price"), id, 10*ms)
		case dice > 0.68:
			level, service = "INFO", "payments"
			message = fmt.Sprintf("charged %d.%02d %s order=%d", 3*ms, id%100, pick("EUR", "USD", "GBP"), id)
		default:
			level, service = "INFO", pick("gateway", "gateway", "search", "orders")
			message = fmt.Sprintf("%s /api/%s/%d status=200 took=%dms", pick("GET", "GET", "POST"), pick("products", "baskets", "reviews"), id, ms)
		}
		fmt.Fprintf(&text, "%s %-5s %-8s %s trace=%016x\n", at.Format("15:04:05.000"), level, service, message, random.Uint64())
	}
	return text.String()
}
