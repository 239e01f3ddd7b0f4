package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
)

const (
	maxSize  = 1 << 20
	maxDepth = 100
	// Aliases may make a text of n bytes as large as aliasFactor*n + aliasAllowance.
	aliasFactor    = 4
	aliasAllowance = 256 << 10
)

// locator says where a line of a source is, as "app.yaml:12".
type locator func(line int) string

// parse returns the one value that a YAML text holds, or nil if it has none.
// The result is safe to walk with its aliases followed.
func parse(text []byte, where locator) (*yaml.Node, error) {
	loader, err := yaml.NewLoader(bytes.NewReader(joinSurrogates(text)), yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(maxDepth))))
	if err != nil {
		return nil, err
	}
	e := expansion{where: where, limit: aliasFactor*len(text) + aliasAllowance, sizes: make(map[*yaml.Node]int)}
	var found *yaml.Node
	for {
		var document yaml.Node
		if err := loader.Load(&document); errors.Is(err, io.EOF) {
			return found, nil
		} else if err != nil {
			return nil, syntaxError(err, text, where)
		}
		if len(document.Content) == 0 || isNull(document.Content[0]) {
			continue
		}
		if found != nil {
			return nil, fmt.Errorf("%s: a second document starts here; remove the --- and join the two", where(document.Line))
		}
		found = document.Content[0]
		if _, err := e.size(found); err != nil {
			return nil, err
		}
	}
}

// An escaped backslash is matched so that it cannot start a pair.
var surrogatePair = regexp.MustCompile(`\\\\|\\u(?i:d[89ab]..)\\u(?i:d[c-f]..)`)

// joinSurrogates respells the one part of JSON that the YAML parser refuses: a
// character escaped as two halves, as Python writes an emoji.
func joinSurrogates(text []byte) []byte {
	if !json.Valid(bytes.TrimPrefix(text, []byte("\ufeff"))) {
		return text
	}
	return surrogatePair.ReplaceAllFunc(text, func(escape []byte) []byte {
		var char string
		if string(escape) == `\\` || json.Unmarshal(fmt.Appendf(nil, `"%s"`, escape), &char) != nil {
			return escape
		}
		return fmt.Appendf(nil, `\U%08X`, []rune(char)[0])
	})
}

func syntaxError(err error, text []byte, where locator) error {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return fmt.Errorf("%s: this is not valid YAML: %s", where(1), plain(err.Error()))
	}
	if fault.Stage == yaml.ReaderStage {
		line := 1 + bytes.Count(text[:min(fault.Mark.Index, len(text))], []byte("\n"))
		return fmt.Errorf("%s: this is not plain text (%s); save it as UTF-8", where(line), fault.Message)
	}
	if strings.Contains(fault.Message, "incompatible YAML document") {
		return fmt.Errorf("%s: this %%YAML line names a version that the parser refuses; remove it, and the rest is read the same", where(fault.Mark.Line))
	}
	message := plain(fault.Message)
	if from := fault.ContextMark.Line; from > 0 && from != fault.Mark.Line {
		message += fmt.Sprintf(", %s from line %d", fault.ContextMsg, from)
	}
	if strings.Contains(message, "cannot start any token") {
		message += "; indent with spaces, not tabs, and quote a value that starts with @, % or `"
	}
	if strings.Contains(message, "expected alphabetic or numeric character") {
		message += "; quote a value that starts with * or &, such as a cron expression"
	}
	return fmt.Errorf("%s: this is not valid YAML: %s", where(max(fault.Mark.Line, 1)), message)
}

// expansion measures what a document would be with its aliases written out, in
// time proportional to the document as it is.
type expansion struct {
	where locator
	limit int
	sizes map[*yaml.Node]int // of the anchored nodes that have been measured
}

func (e expansion) size(n *yaml.Node) (int, error) {
	if n.Kind == yaml.AliasNode {
		size, measured := e.sizes[n.Alias]
		if !measured {
			return 0, fmt.Errorf("%s: the alias %s is inside its own anchor, or in another document; write the value out", e.where(n.Line), quote(n.Value))
		}
		return size, nil
	}
	total := 1 + len(n.Value)
	for _, child := range n.Content {
		size, err := e.size(child)
		if err != nil {
			return 0, err
		}
		if total += size; total > e.limit {
			return 0, fmt.Errorf("%s: aliases expand out of proportion to the text, past %d KiB; use fewer of them", e.where(child.Line), e.limit>>10)
		}
	}
	if n.Anchor != "" {
		e.sizes[n] = total
	}
	return total, nil
}

func resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

// hasForeignTag finds a tag such as !env or !include, whose meaning would be
// lost if the value were taken as it stands.
func hasForeignTag(n *yaml.Node) bool {
	switch n.Tag {
	case "!", "!!str", "!!int", "!!float", "!!bool", "!!null", "!!timestamp", "!!seq", "!!map":
		return false
	default:
		return n.Style&yaml.TaggedStyle != 0
	}
}

// describe completes "key is ...".
func describe(n *yaml.Node) string {
	switch {
	case n.Kind == yaml.MappingNode:
		return "a block of keys"
	case n.Kind == yaml.SequenceNode:
		return "a list"
	case isNull(n):
		return "empty"
	default:
		return quote(n.Value)
	}
}

func textNode(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
}

func nullNode() *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Value: "null"} }
