package grammar

// #include <stdlib.h>
// #include "oneshot.h"
import "C"

import (
	"slices"
	"sync"
	"unicode/utf8"
	"unsafe"
)

var prepareTable = sync.OnceFunc(func() { C.flow_prepare_table() })

// parseOnce gives, in buffer, the nodes that flatten would, with no tree to edit later. It fails on text that is not UTF-8.
func parseOnce(text string, buffer []node) (nodes []node, ok bool) {
	if !utf8.ValidString(text) {
		return buffer, false
	}
	prepareTable()
	var count C.uint32_t
	parsed := C.flow_parse_once((*C.char)(unsafe.Pointer(unsafe.StringData(text))), C.uint32_t(len(text)),
		(*C.uint8_t)(unsafe.Pointer(&symbolKinds()[0])), &count)
	if parsed == nil {
		return buffer, false
	}
	defer C.free(unsafe.Pointer(parsed))

	// In preorder, a node comes after all that ended before it began, and after its ancestors.
	nodes = slices.Grow(buffer[:0], int(count))[:count]
	ancestors := make([]int, 0, 64)
	for i, n := range slices.Backward(unsafe.Slice((*node)(unsafe.Pointer(parsed)), count)) {
		for len(ancestors) > 0 && ancestors[len(ancestors)-1] > i {
			ancestors = ancestors[:len(ancestors)-1]
		}
		first := i + 1 - int(n.size)
		nodes[first+len(ancestors)] = n
		ancestors = append(ancestors, first)
	}
	return nodes, true
}
