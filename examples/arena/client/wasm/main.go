//go:build js && wasm

// Command wasm gives the page package client, as the object that web/game.js describes.
package main

import (
	"encoding/json"
	"syscall/js"
	"time"

	"github.com/tactus/tactus/examples/arena/client"
	"github.com/tactus/tactus/examples/arena/protocol"
)

func main() {
	var game *client.Game
	js.Global().Set("arenaGame", map[string]any{
		"begin": js.FuncOf(func(_ js.Value, args []js.Value) any {
			welcome, take, send := args[0], args[1], args[2]
			game = client.New(decode[protocol.Welcome](welcome),
				func() protocol.Input { return decode[protocol.Input](take.Invoke()) },
				func(in protocol.Input) { send.Invoke(encode(in)) })
			return nil
		}),
		"receive": js.FuncOf(func(_ js.Value, args []js.Value) any {
			game.Receive(duration(args[0]), decode[protocol.Snapshot](args[1]))
			return nil
		}),
		"frame": js.FuncOf(func(_ js.Value, args []js.Value) any {
			if picture, ok := game.Frame(duration(args[0])); ok {
				return encode(picture)
			}
			return nil
		}),
	})
	select {}
}

func duration(ms js.Value) time.Duration {
	return time.Duration(ms.Float() * float64(time.Millisecond))
}

// decode and encode panic, because only a fault in the page or its server can fail them.
func decode[T any](text js.Value) (value T) {
	if err := json.Unmarshal([]byte(text.String()), &value); err != nil {
		panic(err)
	}
	return value
}

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}
