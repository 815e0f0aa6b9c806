package ast

// Inspect calls visit for n and, each time visit returns true, for that node's children.
func Inspect(n Node, visit func(Node) bool) {
	var step func(Node)
	step = func(n Node) {
		if visit(n) {
			Children(n, step)
		}
	}
	step(n)
}

// Children calls visit for each child of n, in the order of the source. A [Name] is not a child.
func Children(n Node, visit func(Node)) {
	switch n := n.(type) {
	case *File:
		each(n.Stmts, visit)
	case *Block:
		each(n.Stmts, visit)
	case *Limit:
		visit(n.Value)
	case *Selector:
		each(n.Frames, visit)
		each(n.Strategies, visit)
	case *Strategy:
		visit(n.Value)
		optional(n.Name, visit)
	case *Entry:
		visit(n.Value)
	case *Flow:
		visit(n.Body)
	case *In:
		visit(n.Body)
	case *If:
		visit(n.Cond)
		visit(n.Then)
		optional(n.Else, visit)
	case *For:
		visit(n.Item)
		visit(n.List)
		visit(n.Body)
	case *While:
		visit(n.Cond)
		optional(n.Max, visit)
		visit(n.Body)
	case *When:
		optional(n.With, visit)
		optional(n.Timeout, visit)
		visit(n.Body)
	case *Terminate:
		optional(n.Value, visit)
	case *Assign:
		visit(n.Target)
		visit(n.Value)
	case *Store:
		visit(n.Value)
	case *Action:
		optional(n.Selector, visit)
		optional(n.Value, visit)
		optional(n.Timeout, visit)
	case *Wait:
		visit(n.Cond)
		optional(n.Timeout, visit)
	case *Assert:
		visit(n.Cond)
	case *BadStmt:
		each(n.Blocks, visit)
	case *String:
		for i := range n.Parts {
			optional(n.Parts[i].Hole, visit)
		}
	case *Paren:
		visit(n.X)
	case *List:
		each(n.Items, visit)
	case *Object:
		each(n.Entries, visit)
	case *Field:
		visit(n.X)
	case *Index:
		visit(n.X)
		visit(n.Index)
	case *Negate:
		visit(n.X)
	case *Not:
		visit(n.X)
	case *Binary:
		visit(n.X)
		visit(n.Y)
	case *Now:
		each(n.Args, visit)
	case *Presence:
		visit(n.Selector)
	case *Contains:
		optional(n.CaseSensitive, visit)
		visit(n.Selector)
		visit(n.Text)
	case *Extract:
		visit(n.Selector)
		optional(n.Attribute, visit)
		optional(n.Format, visit)
		optional(n.Timeout, visit)
		optional(n.Default, visit)
	case *Ask:
		visit(n.Prompt)
		each(n.Context, visit)
	case *Fragment:
		visit(n.Selector)
	}
}

func each[N Node](nodes []N, visit func(Node)) {
	for _, n := range nodes {
		visit(n)
	}
}

func optional[N interface {
	comparable
	Node
}](n N, visit func(Node)) {
	var absent N
	if n != absent {
		visit(n)
	}
}
