package input

import "github.com/tactus/tactus/internal/seam"

// oldRules says which rules of earlier releases apply. Each is in force only while
// a recording of that release plays, which must end in the state that it did.
type oldRules struct{ playback *seam.Playback }

// The rules of format version 1.

func (o oldRules) durationsLeaveOutSleep() bool { return o.playback.Before(2) }

func (o oldRules) deadZoneHasNoMargin() bool { return o.playback.Before(2) }

func (o oldRules) hasNoPinch() bool { return o.playback.Before(2) }

func (o oldRules) padsAreNeverMerged() bool { return o.playback.Before(2) }

// The rules of versions 1 and 2.

func (o oldRules) wheelPressesNoKeys() bool { return o.playback.Before(3) }

// chordsAllowMoreModifiers also leaves AltGr as the two modifiers that Windows sends.
func (o oldRules) chordsAllowMoreModifiers() bool { return o.playback.Before(3) }

func (o oldRules) directionsNeverResume() bool { return o.playback.Before(3) }

func (o oldRules) axesJumpTheCentre() bool { return o.playback.Before(3) }

func (o oldRules) pressesWaitForGood() bool { return o.playback.Before(3) }

func (o oldRules) anyTwoFingersPinch() bool { return o.playback.Before(3) }

func (o oldRules) fingersTapLikeMice() bool { return o.playback.Before(3) }

func (o oldRules) gesturesIgnoreLayers() bool { return o.playback.Before(3) }

// tellsAllPadKeysApart holds for as long as any key is bound by pad.
func (o oldRules) tellsAllPadKeysApart() bool { return o.playback.Before(3) }
