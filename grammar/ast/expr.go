package ast

// Expr is an expression.
type Expr interface {
	Node
	expr()
}

// String is a quoted text, which may have holes.
type String struct {
	Span
	Parts []Part
}

// Part is a run of text, one escape, or one hole. Only in a run of text do the
// bytes of Text match those of the source.
type Part struct {
	Span
	// Text has its escape decoded. It is empty for a hole.
	Text string
	Hole Expr // optional
}

// Constant returns the string's text, if it has no hole.
func (s *String) Constant() (text string, ok bool) {
	if len(s.Parts) == 1 {
		return s.Parts[0].Text, s.Parts[0].Hole == nil
	}
	var joined []byte
	for _, part := range s.Parts {
		if part.Hole != nil {
			return "", false
		}
		joined = append(joined, part.Text...)
	}
	return string(joined), true
}

// Template is the string after `format`.
type Template struct {
	Span
	Parts []TemplatePart
}

// TemplatePart is decoded text or, if Field is set, what stands between a field's braces.
type TemplatePart struct {
	Span
	Text  string
	Field bool
}

// Number is a number literal. It is never negative: `-1` is a [*Negate].
type Number struct {
	Span
	Value float64
}

// Bool is `true` or `false`.
type Bool struct {
	Span
	Value bool
}

// Null is `null`.
type Null struct{ Span }

// Variable is a local or a namespace such as `$params`.
type Variable struct {
	Span
	// Name has no `$`.
	Name string
}

// Paren is an expression in parentheses.
type Paren struct {
	Span
	X Expr
}

// List is `[a, b]`.
type List struct {
	Span
	Items []Expr
}

// Object is `{ key: value }`.
type Object struct {
	Span
	Entries []*Entry
}

// Entry is a key of an object or an argument of `now`, with its value.
type Entry struct {
	Span
	// Key has a quoted key's decoded text, and spans its quotes.
	Key   Name
	Value Expr
}

// Field is `x.name`.
type Field struct {
	Span
	X    Expr
	Name Name
}

// Index is `x[index]`.
type Index struct {
	Span
	X     Expr
	Index Expr
}

// Negate is `-x`.
type Negate struct {
	Span
	X Expr
}

// Not is `not (x)`.
type Not struct {
	Span
	X Expr
}

// Binary is an operator between two values.
type Binary struct {
	Span
	X Expr
	// Op is one of: or and == != < <= > >= + - * / %
	Op Name
	Y  Expr
}

// Now is `now(…)`.
type Now struct {
	Span
	Args []*Entry
}

// Presence is `visible { … }` or `exists { … }`.
type Presence struct {
	Span
	// Visible is false for `exists`.
	Visible  bool
	Selector *Selector
}

// Contains is `element_contains { … } text`.
type Contains struct {
	Span
	CaseSensitive Expr // optional
	Selector      *Selector
	Text          Expr
}

// Extract is `extract { … }` or `extract_all { … }`.
type Extract struct {
	Span
	All       bool
	Selector  *Selector
	Attribute *String   // optional
	Format    *Template // optional
	Timeout   *Limit    // optional
	Default   Expr      // optional
}

// Ask is `decide "…" with (…)` or `infer "…" with (…)`.
type Ask struct {
	Span
	// Verb is decide or infer.
	Verb   Name
	Prompt *String
	// With spans from `with` to the closing parenthesis, and is empty if there is no `with`.
	With Span
	// Context has `$page` as a [*Variable].
	Context []Expr
}

// Fragment is `fragment { … }`, a part of the page as context for the model.
type Fragment struct {
	Span
	Selector *Selector
}

// BadExpr stands where an expression is absent or unreadable.
type BadExpr struct{ Span }

func (*String) expr()   {}
func (*Number) expr()   {}
func (*Bool) expr()     {}
func (*Null) expr()     {}
func (*Variable) expr() {}
func (*Paren) expr()    {}
func (*List) expr()     {}
func (*Object) expr()   {}
func (*Field) expr()    {}
func (*Index) expr()    {}
func (*Negate) expr()   {}
func (*Not) expr()      {}
func (*Binary) expr()   {}
func (*Now) expr()      {}
func (*Presence) expr() {}
func (*Contains) expr() {}
func (*Extract) expr()  {}
func (*Ask) expr()      {}
func (*Fragment) expr() {}
func (*BadExpr) expr()  {}
