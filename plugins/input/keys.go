package input

// Key is a key, button or axis. For a keyboard it is a value of the W3C's
// KeyboardEvent.code, which names a place and not the letter printed there.
type Key string

// The letters, named for their place on a US keyboard.
const (
	KeyA Key = "KeyA"
	KeyB Key = "KeyB"
	KeyC Key = "KeyC"
	KeyD Key = "KeyD"
	KeyE Key = "KeyE"
	KeyF Key = "KeyF"
	KeyG Key = "KeyG"
	KeyH Key = "KeyH"
	KeyI Key = "KeyI"
	KeyJ Key = "KeyJ"
	KeyK Key = "KeyK"
	KeyL Key = "KeyL"
	KeyM Key = "KeyM"
	KeyN Key = "KeyN"
	KeyO Key = "KeyO"
	KeyP Key = "KeyP"
	KeyQ Key = "KeyQ"
	KeyR Key = "KeyR"
	KeyS Key = "KeyS"
	KeyT Key = "KeyT"
	KeyU Key = "KeyU"
	KeyV Key = "KeyV"
	KeyW Key = "KeyW"
	KeyX Key = "KeyX"
	KeyY Key = "KeyY"
	KeyZ Key = "KeyZ"
)

// The rest of the main block.
const (
	Digit0        Key = "Digit0"
	Digit1        Key = "Digit1"
	Digit2        Key = "Digit2"
	Digit3        Key = "Digit3"
	Digit4        Key = "Digit4"
	Digit5        Key = "Digit5"
	Digit6        Key = "Digit6"
	Digit7        Key = "Digit7"
	Digit8        Key = "Digit8"
	Digit9        Key = "Digit9"
	Backquote     Key = "Backquote"
	Minus         Key = "Minus"
	Equal         Key = "Equal"
	BracketLeft   Key = "BracketLeft"
	BracketRight  Key = "BracketRight"
	Backslash     Key = "Backslash"
	Semicolon     Key = "Semicolon"
	Quote         Key = "Quote"
	Comma         Key = "Comma"
	Period        Key = "Period"
	Slash         Key = "Slash"
	IntlBackslash Key = "IntlBackslash"
	IntlRo        Key = "IntlRo"
	IntlYen       Key = "IntlYen"
	Space         Key = "Space"
	Enter         Key = "Enter"
	Tab           Key = "Tab"
	Backspace     Key = "Backspace"
	CapsLock      Key = "CapsLock"
	ShiftLeft     Key = "ShiftLeft"
	ShiftRight    Key = "ShiftRight"
	ControlLeft   Key = "ControlLeft"
	ControlRight  Key = "ControlRight"
	AltLeft       Key = "AltLeft"
	AltRight      Key = "AltRight"
	MetaLeft      Key = "MetaLeft"
	MetaRight     Key = "MetaRight"
	ContextMenu   Key = "ContextMenu"
)

// The arrows, and the keys above them.
const (
	ArrowLeft  Key = "ArrowLeft"
	ArrowRight Key = "ArrowRight"
	ArrowUp    Key = "ArrowUp"
	ArrowDown  Key = "ArrowDown"
	Insert     Key = "Insert"
	Delete     Key = "Delete"
	Home       Key = "Home"
	End        Key = "End"
	PageUp     Key = "PageUp"
	PageDown   Key = "PageDown"
)

// The top row.
const (
	Escape      Key = "Escape"
	F1          Key = "F1"
	F2          Key = "F2"
	F3          Key = "F3"
	F4          Key = "F4"
	F5          Key = "F5"
	F6          Key = "F6"
	F7          Key = "F7"
	F8          Key = "F8"
	F9          Key = "F9"
	F10         Key = "F10"
	F11         Key = "F11"
	F12         Key = "F12"
	PrintScreen Key = "PrintScreen"
	ScrollLock  Key = "ScrollLock"
	Pause       Key = "Pause"
)

// The number pad.
const (
	NumLock        Key = "NumLock"
	Numpad0        Key = "Numpad0"
	Numpad1        Key = "Numpad1"
	Numpad2        Key = "Numpad2"
	Numpad3        Key = "Numpad3"
	Numpad4        Key = "Numpad4"
	Numpad5        Key = "Numpad5"
	Numpad6        Key = "Numpad6"
	Numpad7        Key = "Numpad7"
	Numpad8        Key = "Numpad8"
	Numpad9        Key = "Numpad9"
	NumpadAdd      Key = "NumpadAdd"
	NumpadSubtract Key = "NumpadSubtract"
	NumpadMultiply Key = "NumpadMultiply"
	NumpadDivide   Key = "NumpadDivide"
	NumpadDecimal  Key = "NumpadDecimal"
	NumpadEnter    Key = "NumpadEnter"
	NumpadEqual    Key = "NumpadEqual"
	NumpadComma    Key = "NumpadComma"
)

// A mouse's buttons, which [Input.PointerDown] and [Input.PointerUp] drive.
const (
	MouseLeft    Key = "MouseLeft"
	MouseRight   Key = "MouseRight"
	MouseMiddle  Key = "MouseMiddle"
	MouseBack    Key = "MouseBack"
	MouseForward Key = "MouseForward"
)

// The wheel's directions. Each notch is a press and a release, and so is each
// stretch of scrolling on a touchpad.
const (
	WheelUp    Key = "WheelUp"
	WheelDown  Key = "WheelDown"
	WheelLeft  Key = "WheelLeft"
	WheelRight Key = "WheelRight"
)

// A gamepad's buttons, in the order of the W3C's standard layout. The triggers
// are analog.
const (
	GamepadSouth        Key = "GamepadSouth"
	GamepadEast         Key = "GamepadEast"
	GamepadWest         Key = "GamepadWest"
	GamepadNorth        Key = "GamepadNorth"
	GamepadLeftBumper   Key = "GamepadLeftBumper"
	GamepadRightBumper  Key = "GamepadRightBumper"
	GamepadLeftTrigger  Key = "GamepadLeftTrigger"
	GamepadRightTrigger Key = "GamepadRightTrigger"
	GamepadSelect       Key = "GamepadSelect"
	GamepadStart        Key = "GamepadStart"
	GamepadLeftStick    Key = "GamepadLeftStick"
	GamepadRightStick   Key = "GamepadRightStick"
	GamepadUp           Key = "GamepadUp"
	GamepadDown         Key = "GamepadDown"
	GamepadLeft         Key = "GamepadLeft"
	GamepadRight        Key = "GamepadRight"
	GamepadHome         Key = "GamepadHome"
)

// A gamepad's axes, in the order of the standard layout. Right and down are
// positive.
const (
	GamepadLeftX  Key = "GamepadLeftX"
	GamepadLeftY  Key = "GamepadLeftY"
	GamepadRightX Key = "GamepadRightX"
	GamepadRightY Key = "GamepadRightY"
)
