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
	// A sitter.Node starts with its TSNode. That is copied, as C may not be given the Go pointer after it.
	root := *(*C.TSNode)(unsafe.Pointer(tree.RootNode()))
	count := int(C.ts_node_descendant_count(root))
	nodes := slices.Grow(buffer[:0], count)[:count]
	previous := C.Previous{count: C.uint32_t(len(old)), start: C.uint32_t(c.Start), old_end: C.uint32_t(c.OldEnd), new_end: C.uint32_t(c.NewEnd)}
	flat, oldFlat, kinds := flatNodes(nodes), flatNodes(old), (*C.uint8_t)(unsafe.Pointer(&symbolKinds()[0]))
	C.flow_flatten(root, flat, kinds, C.uint8_t(lastStatement), oldFlat, previous)
	return nodes
}

func flatNodes(nodes []node) *C.FlatNode {
	return (*C.FlatNode)(unsafe.Pointer(unsafe.SliceData(nodes)))
}
