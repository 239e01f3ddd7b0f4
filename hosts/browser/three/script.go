//go:build js && wasm

package three

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"syscall/js"
)

//go:embed stage.js
var stageSource string

// loadScript runs stage.js, and returns its openStage. A Content Security Policy
// that allows either an inline script or eval lets it run.
func loadScript() (open js.Value, err error) {
	inline := "document.currentScript.openStage = (() => {" + stageSource + "\nreturn openStage})()"
	if open = allowed(func() js.Value { return runInline(inline).Get("openStage") }); open.Truthy() {
		return open, nil
	}
	if open = allowed(func() js.Value { return js.Global().Get("Function").New(stageSource + "\nreturn openStage").Invoke() }); open.Truthy() {
		return open, nil
	}
	hash := sha256.Sum256([]byte(inline))
	return open, fmt.Errorf("the page's Content Security Policy blocks the plugin's script; give the import map a nonce, or add 'sha256-%s' to script-src",
		base64.StdEncoding.EncodeToString(hash[:]))
}

// runInline runs source as a script element with the page's own nonce, which its
// import map needs as well, and returns the element.
func runInline(source string) js.Value {
	document := js.Global().Get("document")
	element := document.Call("createElement", "script")
	if trusted := document.Call("querySelector", "script[nonce]"); trusted.Truthy() {
		element.Set("nonce", trusted.Get("nonce"))
	}
	element.Call("append", source)
	document.Get("head").Call("append", element)
	element.Call("remove")
	return element
}

// allowed returns the result of call, or undefined if the page refuses it with an exception.
func allowed(call func() js.Value) js.Value {
	defer func() {
		switch thrown := recover().(type) {
		case nil, js.Error:
		default:
			panic(thrown)
		}
	}()
	return call()
}
