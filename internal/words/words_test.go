package words

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEnumNamesValuesOutOfRangeByNumber(t *testing.T) {
	assert.Equal(t, "on", Enum("Switch", 1, "off", "on"))
	assert.Equal(t, "Switch(2)", Enum("Switch", 2, "off", "on"))
	assert.Equal(t, "Switch(-1)", Enum("Switch", -1, "off", "on"))
}

func TestEachSlipCostsOne(t *testing.T) {
	for typed, want := range map[string]int{"floor": 0, "flor": 1, "flooor": 1, "fluor": 1, "lfoor": 1, "lfor": 2, "": 5} {
		assert.Equal(t, want, Distance(typed, "floor"), typed)
	}
}
