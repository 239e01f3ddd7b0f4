package desktop

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/tactus/tactus/config"
	"github.com/tactus/tactus/plugins/input"
)

// keysFile is a [rover.KeyStore] that players may edit.
type keysFile struct {
	path     string
	mistaken bool // so it holds lines that a save would lose
}

func (f *keysFile) Load(set func(input.Bindings) error) error {
	err := config.LoadBindings(f.path, set)
	if f.mistaken = err != nil; f.mistaken { // the screen has no room for a long path
		return errors.New(strings.ReplaceAll(err.Error(), f.path, filepath.Base(f.path)))
	}
	return nil
}

func (f *keysFile) Save(b input.Bindings) error {
	if info, err := os.Stat(f.path); err == nil && info.Mode().IsRegular() && f.mistaken {
		if err := os.Rename(f.path, f.path+".bak"); err != nil {
			return err
		}
	}
	f.mistaken = false
	return config.SaveBindings(f.path, b)
}
