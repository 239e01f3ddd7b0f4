//go:build !js

package ebitenhost

func (*host) watchPage() (stop func()) { return func() {} }
