package assets

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"path/filepath"
	"strings"
)

// maxLinks ends a circle of symbolic links.
const maxLinks = 40

var errLeavesRoot = fmt.Errorf("the path leaves the root; give one inside Config.FS, with slashes: %w", fs.ErrPermission)

func errTooLarge(maxBytes int64) error {
	return fmt.Errorf("it is larger than %d bytes; shrink it or raise MaxBytes", maxBytes)
}

func open(fsys fs.FS, name string) (fs.File, error) {
	if fsys == nil {
		return nil, errors.New("there is no file system; set FS with assets.Plugin.Configure")
	}
	name, err := resolve(fsys, name)
	if err != nil {
		return nil, withoutPath(err)
	}
	file, err := fsys.Open(name)
	return file, withoutPath(err)
}

// statedSize returns 0 for a file that does not tell its size.
func statedSize(file fs.File) int64 {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	return max(info.Size(), 0)
}

// read takes size only as a hint, because a file can grow and an archive can lie.
func read(file fs.File, size, maxBytes int64) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, min(size, math.MaxInt32-bytes.MinRead)+bytes.MinRead))
	n, err := data.ReadFrom(io.LimitReader(file, min(maxBytes, math.MaxInt64-1)+1))
	if err != nil {
		return nil, withoutPath(err)
	}
	if n > maxBytes {
		return nil, errTooLarge(maxBytes)
	}
	return data.Bytes(), nil
}

// resolve returns name with no dots or symbolic links in it. It follows links
// itself, because os.DirFS follows them out of its root.
func resolve(fsys fs.FS, name string) (string, error) {
	links, _ := fsys.(fs.ReadLinkFS)
	for range maxLinks {
		if name = path.Clean(name); !fs.ValidPath(name) || strings.Contains(name, `\`) {
			return "", errLeavesRoot
		}
		link, rest := firstLink(links, name)
		if link == "" {
			return name, nil
		}
		target, err := links.ReadLink(link)
		if err != nil {
			return "", err
		}
		if target = filepath.ToSlash(target); path.IsAbs(target) || filepath.VolumeName(target) != "" {
			return "", errLeavesRoot
		}
		name = path.Join(path.Dir(link), target, rest)
	}
	return "", fmt.Errorf("the path goes through more than %d symbolic links", maxLinks)
}

// firstLink splits name after its first element that is a link, if one is.
func firstLink(fsys fs.ReadLinkFS, name string) (link, rest string) {
	for fsys != nil && name != "" {
		var element string
		element, name, _ = strings.Cut(name, "/")
		link = path.Join(link, element)
		if info, err := fsys.Lstat(link); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return link, name
		}
	}
	return "", ""
}

// withoutPath keeps the reason alone, since a result carries its path already.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
