//go:build js && wasm

package roverweb

import (
	"encoding/json"
	"fmt"
	"syscall/js"

	"github.com/tactus/tactus/plugins/input"
)

const keysItem = "tactus-rover-keys"

// localKeys is a [rover.KeyStore] in the browser's local storage.
type localKeys struct{}

func (localKeys) Load(set func(input.Bindings) error) error {
	item, err := callStorage("getItem", keysItem)
	if !item.Truthy() {
		return err
	}
	var b input.Bindings
	if err := json.Unmarshal([]byte(item.String()), &b); err != nil {
		return fmt.Errorf("the stored keys are damaged, and your next change replaces them: %w", err)
	}
	return set(b)
}

func (localKeys) Save(b input.Bindings) error {
	text, err := json.Marshal(b)
	if err == nil {
		_, err = callStorage("setItem", keysItem, string(text))
	}
	return err
}

// callStorage fails where storage is full or blocked. Then even naming it throws, which Go
// can catch only from a call.
func callStorage(method string, args ...any) (result js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("the browser refuses to store the keys (%v)", thrown)
		}
	}()
	return js.Global().Get("Reflect").Call("get", js.Global(), "localStorage").Call(method, args...), nil
}
