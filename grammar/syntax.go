package grammar

import (
	"slices"
	"sort"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/flow-lsp/flow-lsp/internal/source"
)

// syntax is a text with its tree-sitter tree, kept up to date incrementally.
type syntax struct {
	text         string
	tree         *sitter.Tree
	nodes, spare []node
}

func (s *syntax) update(text string) {
	old, oldNodes := s.tree, s.nodes
	var c change
	if old != nil {
		if text == s.text {
			return
		}
		defer old.Close()
		c = diff(s.text, text)
		c.start = s.firstAffected(c.start)
		old.Edit(sitter.EditInput{StartIndex: uint32(c.start), OldEndIndex: uint32(c.oldEnd), NewEndIndex: uint32(c.newEnd)})
	}
	s.text, s.tree = text, parseTree(text, old)
	s.nodes, s.spare = flatten(s.tree, s.spare, oldNodes, c), oldNodes
}

func (s *syntax) clone() syntax {
	return syntax{text: s.text, tree: s.tree.Copy(), nodes: slices.Clone(s.nodes)}
}

func (s *syntax) close() {
	if s.tree != nil {
		s.tree.Close()
	}
	*s = syntax{}
}

// lookaheadTokens is more than the scanner reads ahead, apart from on one line.
const lookaheadTokens = 5

// firstAffected returns where parsing must start again after an edit at offset. Tree-sitter knows how far
// each token looked ahead, but not that a node ends where it does because of the token after it.
func (s *syntax) firstAffected(offset int) int {
	return s.tokensBefore(source.LineStart(s.text, s.tokensBefore(offset)))
}

func (s *syntax) tokensBefore(offset int) int {
	i := sort.Search(len(s.nodes), func(i int) bool { return int(s.nodes[i].start) >= offset })
	for seen := 0; i > 0; {
		i--
		if n := s.nodes[i]; n.size == 1 && n.start < n.end && n.kind < firstExtra {
			if seen++; seen == lookaheadTokens {
				return int(n.start)
			}
		}
	}
	return 0
}

// diff returns the one change that turns before into after.
func diff(before, after string) change {
	const stride = 256 // whole strings compare far faster than single bytes
	start, shorter := 0, min(len(before), len(after))
	for start+stride <= shorter && before[start:start+stride] == after[start:start+stride] {
		start += stride
	}
	for start < shorter && before[start] == after[start] {
		start++
	}
	c := change{start, len(before), len(after)}
	for min(c.oldEnd, c.newEnd)-stride >= start && before[c.oldEnd-stride:c.oldEnd] == after[c.newEnd-stride:c.newEnd] {
		c.oldEnd, c.newEnd = c.oldEnd-stride, c.newEnd-stride
	}
	for min(c.oldEnd, c.newEnd) > start && before[c.oldEnd-1] == after[c.newEnd-1] {
		c.oldEnd, c.newEnd = c.oldEnd-1, c.newEnd-1
	}
	return c
}
