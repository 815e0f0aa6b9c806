// Package ast is the syntax tree of a flow: plain structs, placed by byte offsets.
//
// A tree is complete even when its text is not. A required expression that is
// absent is a [*BadExpr], and any other required part is empty rather than nil;
// only fields marked optional can be nil. Trees share nodes, so treat them as read-only.
package ast

import "github.com/flow-lsp/flow-lsp/internal/source"

// Span is the bytes from Start up to, but not including, End. Its methods are Range, which makes it a [Node],
// Contains(other Span), and Touches(offset int), which counts both ends.
type Span = source.Span

// Edit replaces the [Span] that it embeds with its Text.
type Edit = source.Edit

// Node is any part of the tree.
type Node interface{ Range() Span }

// File is one parsed text.
type File struct {
	Span
	Text string
	// Stmts is the top level, which in a valid file is exactly one [*Flow].
	Stmts    []Stmt
	Comments []Span
	// Mistakes are the places where the text is not the language, in order.
	Mistakes []Mistake
}

// Source returns the text of a node.
func (f *File) Source(n Node) string {
	span := n.Range()
	return f.Text[span.Start:span.End]
}

// Flow returns the file's first flow, or nil.
func (f *File) Flow() *Flow {
	for _, stmt := range f.Stmts {
		if flow, ok := stmt.(*Flow); ok {
			return flow
		}
	}
	return nil
}

// Mistake is a place where the parser had to guess what was meant.
type Mistake struct {
	Span
	// Code is the diagnostic's code, such as "syntax-error" or "missing-braces".
	Code    string
	Message string
	// Guessed is the part of the tree that may not be what the author meant. It is empty when nothing is in doubt.
	Guessed Span
	// Remedy says what Edits do. Both are empty when the parser knows no correction.
	Remedy string
	Edits  []Edit
	// Certain means that the edits are the only sensible reading.
	Certain bool
}

// Name is a bare word: a platform, a store key, a field or a keyword.
type Name struct {
	Span
	Text string
}

// Block is statements between braces.
type Block struct {
	Span
	Stmts []Stmt
}

// Limit is `timeout N` or `max N`. In a valid flow its Value is a whole [*Number].
type Limit struct {
	Span
	Value Expr
}

// Selector says which elements of a page are meant.
type Selector struct {
	Span
	Frames     []*String
	Strategies []*Strategy
}

// Strategy is one way to find elements.
type Strategy struct {
	Span
	// Kind is css, xpath, text or role.
	Kind  Name
	Value *String
	// Name is a role's accessible name; optional.
	Name *String
}
