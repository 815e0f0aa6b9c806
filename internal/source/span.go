// Package source holds text with its positions. Everything else counts in
// byte offsets; only this package turns them into lines and columns.
package source

// Span is the bytes from Start up to, but not including, End.
type Span struct{ Start, End int }

// Range returns s, so that whatever embeds a Span can say where it is.
func (s Span) Range() Span { return s }

// Contains reports whether other lies within s.
func (s Span) Contains(other Span) bool { return s.Start <= other.Start && other.End <= s.End }

// Touches reports whether a cursor at offset is in s or at either end of it.
func (s Span) Touches(offset int) bool { return s.Start <= offset && offset <= s.End }

// Edit replaces a span of text.
type Edit struct {
	Span
	Text string
}

// MaxSize is the most bytes that a file of ours may have.
const MaxSize = 10 << 20
