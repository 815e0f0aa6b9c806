#include <stdbool.h>
#include <stdint.h>

// One visible node. Its descendants are the size-1 nodes after it.
typedef struct {
  uint32_t start, end, size;
  uint8_t kind;
} FlatNode;

// The nodes of the text before an edit, which replaced [start, old_end) with [start, new_end).
typedef struct {
  uint32_t count, start, old_end, new_end;
} Previous;

// From tree-sitter's C API, which its Go module links in. The pointers are C's own, and so are hidden from Go.
typedef struct { uint32_t context[4]; uintptr_t id, tree; } TSNode;
uint32_t ts_node_descendant_count(TSNode);

// Writes the nodes under root in preorder. `kinds` maps a symbol to its kind. Nodes up to the kind
// `last_statement` are copied from `old` where the edit left them alone.
void flow_flatten(TSNode root, FlatNode *nodes, const uint8_t *kinds, uint8_t last_statement,
                  const FlatNode *old, Previous previous);
