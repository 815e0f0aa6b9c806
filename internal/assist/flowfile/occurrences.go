package flowfile

import (
	"slices"
	"strings"

	"github.com/flow-lsp/flow-lsp/grammar/ast"
	"github.com/flow-lsp/flow-lsp/internal/assist"
	"github.com/flow-lsp/flow-lsp/internal/assist/configfile"
	"github.com/flow-lsp/flow-lsp/internal/project"
	"github.com/flow-lsp/flow-lsp/internal/semantics"
	"github.com/flow-lsp/flow-lsp/internal/source"
)

// Occurrences lists the flow's locals, platforms, store keys, and the fields of all that has known ones.
func (f *File) Occurrences() []assist.Occurrence { return f.occurrences() }

// indexer gathers occurrences.
type indexer struct {
	*File
	found []assist.Occurrence
	// sameField joins the fields of literals and templates that one read may mean, by their offsets.
	sameField map[int]int
}

func (f *File) findOccurrences() []assist.Occurrence {
	x := &indexer{File: f, sameField: map[int]int{}}
	for _, local := range f.info().Locals {
		for _, write := range local.Writes {
			x.addVariable(write, local, true)
		}
	}
	for _, use := range f.info().Uses {
		if !semantics.IsNamespace(use.Name) {
			x.addVariable(use.Variable, use.Local, false)
		}
	}
	ast.Inspect(f.tree, x.visit)
	for i, o := range x.found {
		if o.Kind == assist.Field {
			x.found[i].Anchor = x.representative(o.Anchor)
		}
	}
	slices.SortFunc(x.found, func(a, b assist.Occurrence) int { return a.Start - b.Start })
	return x.found
}

func (x *indexer) add(name ast.Name, symbol assist.Symbol, isWrite bool) {
	if name.Text == "" {
		return
	}
	if symbol.Name = name.Text; x.text[name.Start] == '"' {
		name.Start, name.End = name.Start+1, name.End-1
	}
	x.found = append(x.found, assist.Occurrence{Span: name.Span, Symbol: symbol, IsWrite: isWrite})
}

func (x *indexer) addVariable(v *ast.Variable, local *semantics.Local, isWrite bool) {
	symbol := assist.Symbol{Kind: assist.Local}
	if local != nil && len(local.Writes) > 0 {
		symbol.Anchor = local.Writes[0].End
	}
	x.add(ast.Name{Span: source.Span{Start: v.End - len(v.Name), End: v.End}, Text: v.Name}, symbol, isWrite)
}

func (x *indexer) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.In:
		x.add(n.Platform, assist.Symbol{Kind: assist.Platform}, false)
	case *ast.Store:
		x.add(n.Key, assist.Symbol{Kind: assist.StoreKey}, true)
	case *ast.Object:
		anchors := map[string]int{}
		for _, entry := range n.Entries {
			x.addField(entry.Key, anchors)
		}
	case *ast.Template:
		anchors := map[string]int{}
		for _, part := range n.Parts {
			if name := (source.Span{Start: part.Start + 1, End: part.Start + 1 + len(part.Text)}); part.Field {
				x.addField(ast.Name{Span: name, Text: part.Text}, anchors)
			}
		}
	}
	if object, name, ok := semantics.Member(n); ok {
		x.addMember(x.info().TypeOf(object), name)
	}
	return true
}

// addField adds a field of a literal or a template. One that repeats a name there is the same field.
func (x *indexer) addField(name ast.Name, anchors map[string]int) {
	if first, isRepeat := anchors[name.Text]; isRepeat {
		x.join(name.Start, first)
	}
	anchors[name.Text] = name.Start
	x.add(name, assist.Symbol{Kind: assist.Field, Anchor: name.Start}, true)
}

func (x *indexer) join(a, b int) { x.sameField[x.representative(a)] = x.representative(b) }

func (x *indexer) addMember(t semantics.Type, name ast.Name) {
	var symbol *assist.Symbol
	for _, shape := range t.Shapes {
		field, isKnown := shape.Field(name.Text)
		switch kind := kindOfField(shape); {
		case kind == assist.Field && field.At.End == 0:
		case kind == assist.Field && symbol != nil:
			x.join(field.At.Start, symbol.Anchor)
		case kind == assist.Field:
			symbol = &assist.Symbol{Kind: kind, Anchor: field.At.Start}
		case kind == assist.Secret:
			x.add(name, assist.Symbol{Kind: kind, Owner: semantics.PlatformOf(shape)}, false)
			return
		case isKnown || shape.Origin() == semantics.FromStoreStatements:
			x.add(name, assist.Symbol{Kind: kind, Owner: owner(shape, field)}, false)
			return
		}
	}
	if symbol != nil {
		x.add(name, *symbol, false)
	}
}

// owner writes the path to what holds a setting or a property of a schema.
func owner(shape semantics.Shape, field semantics.Field) string {
	if shape.Origin() == semantics.FromStoreStatements || len(field.Path) < 2 {
		return ""
	}
	if shape.Origin() == semantics.FromSettings {
		return "." + strings.Join(field.Path[:len(field.Path)-1], ".")
	}
	return strings.Join(field.Path[:len(field.Path)-1], pathSeparator)
}

const pathSeparator = "\x00"

func (x *indexer) representative(offset int) int {
	for {
		next, isJoined := x.sameField[offset]
		if !isJoined || next == offset {
			return offset
		}
		offset = next
	}
}

func kindOfField(shape semantics.Shape) assist.Kind {
	switch shape.Origin() {
	case semantics.FromSecrets:
		return assist.Secret
	case semantics.FromSettings:
		return assist.Setting
	case semantics.FromParamsSchema:
		return assist.Param
	case semantics.FromStoreSchema, semantics.FromStoreStatements:
		return assist.StoreKey
	}
	return assist.Field
}

// Declaration finds a symbol in the configuration or in a schema.
func (f *File) Declaration(symbol assist.Symbol) *assist.Location {
	var file *project.File
	switch {
	case symbol.IsShared():
		if file = f.project.ConfigFile; file != nil {
			for _, o := range configfile.Open(file.Path, file.Text).Occurrences() {
				if o.Symbol == symbol {
					return &assist.Location{Path: file.Path, Text: file.Text, Span: o.Span}
				}
			}
		}
		return nil
	case symbol.Kind == assist.Param:
		file = f.project.ParamsFile
	case symbol.Kind == assist.StoreKey:
		file = f.project.StoreFile
	}
	if entry, ok := f.propertyOf(file, symbol); ok {
		return &assist.Location{Path: file.Path, Text: file.Text, Span: entry.Key.Inner()}
	}
	return nil
}
