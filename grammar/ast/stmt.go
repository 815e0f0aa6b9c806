package ast

// Stmt is a statement.
type Stmt interface {
	Node
	stmt()
}

// Flow is `flow { … }`.
type Flow struct {
	Span
	Body *Block
}

// In is `in platform { … }`.
type In struct {
	Span
	Platform Name
	Body     *Block
}

// If is `if condition { … } else …`.
type If struct {
	Span
	Cond Expr
	Then *Block
	// Else is a [*Block] or an [*If]; optional.
	Else Node
}

// For is `for $item in list { … }`.
type For struct {
	Span
	Item *Variable
	List Expr
	Body *Block
}

// While is `while condition max N { … }`.
type While struct {
	Span
	Cond Expr
	Max  *Limit // optional
	Body *Block
}

// When is `when confirm accept { … }`, which answers a dialog.
type When struct {
	Span
	// Dialog is alert, confirm or prompt.
	Dialog Name
	// Answer is accept or dismiss.
	Answer  Name
	With    Expr   // optional
	Timeout *Limit // optional
	Body    *Block
}

// Break is `break`.
type Break struct{ Span }

// Terminate is `terminate` or `terminate(value)`.
type Terminate struct {
	Span
	Value Expr // optional
}

// Assign is `$name = value`. In a valid flow its Target is a [*Variable].
type Assign struct {
	Span
	Target Expr
	Value  Expr
}

// Store is `store key value`.
type Store struct {
	Span
	Key   Name
	Value Expr
}

// Action is a step on an element of the page.
type Action struct {
	Span
	// Verb is click, download, fill, select, upload or screenshot.
	Verb Name
	// Selector is nil only for a screenshot of the whole page.
	Selector *Selector
	// Value is set for fill, select and upload.
	Value   Expr
	Typing  bool
	UsingAI bool
	Timeout *Limit // optional
}

// Wait is `wait condition`.
type Wait struct {
	Span
	Cond    Expr
	Timeout *Limit // optional
}

// Assert is `assert condition`.
type Assert struct {
	Span
	Cond Expr
}

// SolveCaptcha is `solve_captcha`.
type SolveCaptcha struct{ Span }

// BadStmt is text that is no statement, with any blocks that followed it.
type BadStmt struct {
	Span
	Blocks []*Block
}

func (*Flow) stmt()         {}
func (*In) stmt()           {}
func (*If) stmt()           {}
func (*For) stmt()          {}
func (*While) stmt()        {}
func (*When) stmt()         {}
func (*Break) stmt()        {}
func (*Terminate) stmt()    {}
func (*Assign) stmt()       {}
func (*Store) stmt()        {}
func (*Action) stmt()       {}
func (*Wait) stmt()         {}
func (*Assert) stmt()       {}
func (*SolveCaptcha) stmt() {}
func (*BadStmt) stmt()      {}
