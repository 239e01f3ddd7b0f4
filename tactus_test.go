package tactus_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/tactustest"
)

func TestDefaultsIdleAfterTwoSeconds(t *testing.T) {
	a := tactustest.Start(t, app.Config{})
	assert.InDelta(t, 360, a.Display(60).Run(10*time.Second), 1)
}
