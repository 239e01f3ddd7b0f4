package terminal

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAHeldLogKeepsItsStartAndCountsTheRest(t *testing.T) {
	var held heldLog
	fmt.Fprintln(&held, "first")
	assert.Equal(t, "first\n", held.String())
	fmt.Fprintln(&held, strings.Repeat("x", maxHeldLog))
	fmt.Fprintln(&held, "last")
	assert.Equal(t, "first\ntactus: 2 more log entries did not fit in 16 MiB; log to a file instead\n", held.String())
}
