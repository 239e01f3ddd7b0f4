// Package guard turns a panic in user code into an error.
package guard

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
)

// ErrExited stands for the result of user code that called runtime.Goexit.
var ErrExited = errors.New("tactus: the function ended its goroutine instead of returning")

// PanicError is a recovered panic. Users see it as app.PanicError.
type PanicError struct {
	Value any    // what was passed to panic
	Stack []byte // the stack of the goroutine that panicked
}

func (e *PanicError) Error() string { return fmt.Sprintf("panic: %v\n\n%s", e.Value, e.Stack) }

// Unwrap returns the panic's value if that is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}

// Recovered wraps the result of recover. Call it from the deferred function,
// where the stack still shows the panic.
func Recovered(value any) error { return &PanicError{Value: value, Stack: debug.Stack()} }

// Catch stores a panic in *err. It works only as "defer guard.Catch(&err)".
func Catch(err *error) {
	if value := recover(); value != nil {
		*err = Recovered(value)
	}
}

// Run calls fn and returns its panic, if any.
func Run(fn func()) (err error) {
	defer Catch(&err)
	fn()
	return nil
}

// Try calls fn and returns its error or its panic.
func Try(fn func() error) (err error) {
	defer Catch(&err)
	return fn()
}

// FuncName names a function as "package.Function". It uses reflection, so it
// belongs on failure paths and behind caches.
func FuncName(fn any) string {
	name := runtime.FuncForPC(reflect.ValueOf(fn).Pointer()).Name()
	return strings.TrimSuffix(name[strings.LastIndexByte(name, '/')+1:], "-fm")
}
