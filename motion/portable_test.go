package motion

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestThePortableFunctionsAgreeWithPackageMath(t *testing.T) {
	for x := -40.0; x < 40; x += 0.0137 {
		require.InEpsilon(t, math.Exp(x), exp(x), 1e-14, x)
		require.InDelta(t, x, log(math.Exp(x)), 2e-14, x)
		sin, cos := sincos(x)
		require.InDelta(t, math.Sin(2*math.Pi*x), sin, 1e-13, x)
		require.InDelta(t, math.Cos(2*math.Pi*x), cos, 1e-13, x)
	}
	require.Zero(t, exp(math.Inf(-1)))
	require.Equal(t, math.Inf(1), exp(1000))
}
