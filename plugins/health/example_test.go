package health_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/samber/do/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/health"
)

type Database struct{ err error }

func (db *Database) HealthCheck(context.Context) error { return db.err }

func openDatabase(do.Injector) (*Database, error) { return new(Database), nil }

func Example() {
	a, err := tactus.New(app.Config{
		Plugins:  []app.Plugin{health.Plugin},
		Services: func(i do.Injector) { do.Provide(i, openDatabase) },
		Settings: []app.Setting{health.Watch[*Database]()},
	})
	if err != nil {
		log.Fatal(err)
	}

	monitor := app.Require(a, health.Plugin)
	ready := func(w http.ResponseWriter, _ *http.Request) {
		if monitor.Ready() != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}

	probe := func() {
		response := httptest.NewRecorder()
		ready(response, nil)
		fmt.Println(response.Code)
	}
	probe()
	err = a.RunWith(context.Background(), func(context.Context) error {
		probe()
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	probe()
	// Output:
	// 503
	// 200
	// 503
}

func ExampleConfig() {
	a, err := tactus.New(app.Config{
		Plugins: []app.Plugin{health.Plugin},
		Services: func(i do.Injector) {
			do.ProvideNamedValue(i, "scores", &Database{err: errors.New("connection refused")})
		},
		Settings: []app.Setting{health.Plugin.Configure(func(c *health.Config) {
			c.Services, c.StartTimeout = []string{"scores"}, 200*time.Millisecond
		})},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(a.Start(context.Background()))
	// Output:
	// tactus: plugin "health": start: not every service became healthy: the StartTimeout of 200ms passed: context deadline exceeded
	// service scores: connection refused
}
