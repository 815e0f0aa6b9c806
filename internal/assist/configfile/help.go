package configfile

import (
	"slices"
	"strings"

	"github.com/flow-lsp/flow-lsp/internal/assist"
	"github.com/flow-lsp/flow-lsp/internal/config"
	"github.com/flow-lsp/flow-lsp/internal/finding"
	"github.com/flow-lsp/flow-lsp/internal/source"
	"github.com/flow-lsp/flow-lsp/internal/yamlkeys"
	"github.com/flow-lsp/flow-lsp/internal/yamltree"
)

// Hover documents the key at an offset.
func (f *File) Hover(offset int) *assist.Hover {
	key := config.Root()
	for node := f.root; ; {
		i := slices.IndexFunc(node.All(), func(e yamltree.Entry) bool { return e.Key.Touches(offset) || e.Value.Touches(offset) })
		if i < 0 {
			return nil
		}
		entry := node.All()[i]
		if key = key.Key(entry.Key.Text); key == nil {
			return nil
		}
		if entry.Key.Touches(offset) {
			return &assist.Hover{Span: entry.Key.Span, Markdown: describe(entry.Key.Text, key)}
		}
		node = entry.Value
	}
}

func describe(name string, key *yamlkeys.Key) string {
	example, values := "", ""
	if key.Example != "" {
		example = assist.Code("yaml", name+": "+key.Example)
	}
	if len(key.Values) > 0 {
		values = "One of " + finding.List(key.Values, "or") + "."
	}
	return assist.Paragraphs(key.Doc, values, example)
}

// Complete offers the keys or the values that fit at an offset. It goes by the lines, as half-typed YAML does not parse.
func (f *File) Complete(offset int) (items []assist.Completion) {
	line := f.text[source.LineStart(f.text, offset):offset]
	if strings.Contains(" "+line, " #") {
		return assist.CompleteCodes(line, offset)
	}
	at := assist.YAMLCursorAt(f.text, offset)
	key := config.Root()
	for _, step := range at.Path {
		if step == assist.YAMLItem {
			key = key.Each
		} else {
			key = key.Key(step)
		}
		if key == nil {
			return nil
		}
	}
	if at.InValue {
		values := key.Values
		if key.Type == yamlkeys.Flag {
			values = []string{"true", "false"}
		}
		for _, value := range values {
			items = append(items, assist.Completion{Span: at.Word, Label: value, Kind: assist.Constant})
		}
		return items
	}
	for _, child := range key.Keys {
		if !slices.Contains(at.Siblings, child.Name) {
			items = append(items, at.KeyCompletion(child.Name, describe(child.Name, child), child.Type == yamlkeys.Mapping))
		}
	}
	return items
}
