//go:build !unix

package terminal

import "context"

func notifyHangup(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithCancel(ctx)
}

func holdOutput() (release func() error) { return holdLog() }
