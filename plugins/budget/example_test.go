package budget_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/budget"
)

func Example() {
	a, err := tactus.New(app.Config{Plugins: []app.Plugin{budget.Plugin}})
	if err != nil {
		log.Fatal(err)
	}

	n, primes := int64(0), 0
	app.Require(a, budget.Plugin).Add(func() (done bool) {
		for end := n + 20; n < end; n++ { // a small piece
			if big.NewInt(n).ProbablyPrime(0) {
				primes++
			}
		}
		if done = n == 1000; done {
			fmt.Println(primes, "primes")
			a.Quit()
		}
		return done
	}, budget.At(budget.Background))

	if err := a.Run(context.Background()); err != nil {
		log.Fatal(err)
	}
	// Output: 168 primes
}
