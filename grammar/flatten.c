#include "flatten.h"

// More of tree-sitter's C API.
typedef struct { const void *tree, *id; uint32_t context[3]; } TSTreeCursor;
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint16_t ts_node_symbol(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);

// Fills in a statement's descendants from the old nodes. The same text, in the same extent, always
// parses the same way. `from` only moves forward, since statements are met in order.
static bool copy_unchanged(FlatNode *node, const FlatNode *old, Previous previous, uint32_t *from) {
  if (node->end >= previous.start && node->start <= previous.new_end) return false;
  uint32_t shift = node->end < previous.start ? 0 : previous.new_end - previous.old_end;
  uint32_t start = node->start - shift, i = *from;
  while (i < previous.count && old[i].start < start) i += old[i].end < start ? old[i].size : 1;
  for (*from = i; i < previous.count && old[i].start == start; i++) {
    if (old[i].kind != node->kind || old[i].end + shift != node->end || old[i].size != node->size) continue;
    for (uint32_t k = 1; k < node->size; k++) {
      node[k] = old[i + k];
      node[k].start += shift;
      node[k].end += shift;
    }
    *from = i + node->size;
    return true;
  }
  return false;
}

void flow_flatten(TSNode root, FlatNode *nodes, const uint8_t *kinds, uint8_t last_statement,
                  const FlatNode *old, Previous previous) {
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  const FlatNode *end = nodes + ts_node_descendant_count(root);
  uint32_t from = 0;
  for (FlatNode *flat = nodes;;) {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    uint8_t symbol = (uint8_t)ts_node_symbol(node);
    *flat = (FlatNode){ts_node_start_byte(node), ts_node_end_byte(node), ts_node_descendant_count(node), kinds[symbol]};
    bool is_copied = old && flat->kind <= last_statement && copy_unchanged(flat, old, previous, &from);
    bool descend = flat->size > 1 && !is_copied;
    flat += descend ? 1 : flat->size;
    if (flat >= end) break;
    if (descend) {
      ts_tree_cursor_goto_first_child(&cursor);
    } else {
      while (!ts_tree_cursor_goto_next_sibling(&cursor) && ts_tree_cursor_goto_parent(&cursor)) {}
    }
  }
  ts_tree_cursor_delete(&cursor);
}
