package inspect

import (
	"crypto/sha256"
	_ "embed" // for the page's files
	"encoding/base64"
	"fmt"
	"strings"
)

var (
	//go:embed page/index.html
	markup string
	//go:embed page/style.css
	style string
	//go:embed page/dom.js
	domScript string
	//go:embed page/graph.js
	graphScript string
	//go:embed page/flame.js
	flameScript string
	//go:embed page/panels.js
	panelsScript string
	//go:embed page/main.js
	mainScript string
)

// page is the files as one document, so that it needs no second address and works at any path.
type page struct{ html, policy string }

func buildPage() page {
	// A browser hashes the text after it has made its line ends plain.
	plain := strings.NewReplacer("\r\n", "\n").Replace
	css, js := plain(style), plain(domScript+graphScript+flameScript+panelsScript+mainScript)
	return page{
		html: strings.NewReplacer("/* style */", css, "/* script */", js).Replace(markup),
		policy: fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; connect-src 'self'; img-src data:; "+
			"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'", hash(css), hash(js)),
	}
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
