package grammar

// #include "flatten.h"
import "C"

import (
	"slices"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/flow-lsp/flow-lsp/grammar/ast"
	"github.com/flow-lsp/flow-lsp/internal/source"
)

// node is laid out as C's FlatNode. Its descendants are the size-1 nodes after it.
type node struct {
	start, end, size uint32
	kind             kind
}

func (n node) span() ast.Span { return ast.Span{Start: int(n.start), End: int(n.end)} }

// flatten lists a tree's nodes in preorder, in buffer. It takes one call to C, where a walk from Go
// would take several a node. Statements that the change did not touch are copied from old, which may be nil.
func flatten(tree *sitter.Tree, buffer, old []node, c source.Change) []node {
	root := unsafe.Pointer(tree.RootNode()) // a sitter.Node starts with its TSNode
	bare := *(*[4]uint64)(root)             // and C may not be given the Go pointer after that
	count := int(C.flow_count_nodes(unsafe.Pointer(&bare)))
	nodes := slices.Grow(buffer[:0], count)[:count]
	C.flow_flatten(unsafe.Pointer(&bare), flatNodes(nodes),
		(*C.uint8_t)(unsafe.Pointer(&symbolKinds()[0])), C.uint8_t(lastStatement), flatNodes(old),
		C.Previous{count: C.uint32_t(len(old)), start: C.uint32_t(c.Start), old_end: C.uint32_t(c.OldEnd), new_end: C.uint32_t(c.NewEnd)})
	return nodes
}

func flatNodes(nodes []node) *C.FlatNode {
	return (*C.FlatNode)(unsafe.Pointer(unsafe.SliceData(nodes)))
}
