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

uint32_t flow_count_nodes(const void *root);

// Writes the nodes under root in preorder. `kinds` maps a symbol to its kind. Nodes up to the kind
// `last_statement` are copied from `old` where the edit left them alone.
void flow_flatten(const void *root, FlatNode *nodes, const uint8_t *kinds, uint8_t last_statement,
                  const FlatNode *old, Previous previous);
