// Runs the generated parser's tables, lexer and scanner straight into flat nodes. Most of tree-sitter's
// time goes into what only editing needs: a shared tree, forking and recovery. The grammar has no
// conflicts and accepts every text, so a plain LR loop gives the same nodes; a test compares the two.

#include <stdlib.h>
#include <string.h>

#include "oneshot.h"
#include "src/tree_sitter/parser.h"

const TSLanguage *tree_sitter_flow(void);

// The parse table, unpacked to a row for each state.
static uint16_t *table;

void flow_prepare_table(void) {
  const TSLanguage *language = tree_sitter_flow();
  uint32_t width = language->symbol_count;
  if (!(table = calloc(language->state_count * width, sizeof *table))) return;
  memcpy(table, language->parse_table, language->large_state_count * width * sizeof *table);
  for (uint32_t state = language->large_state_count; state < language->state_count; state++) {
    const uint16_t *data = &language->small_parse_table[language->small_parse_table_map[state - language->large_state_count]];
    for (uint16_t groups = *data++; groups > 0; groups--) {
      uint16_t value = *data++;
      for (uint16_t symbols = *data++; symbols > 0; symbols--) table[state * width + *data++] = value;
    }
  }
}

#define UNMARKED UINT32_MAX

typedef struct {
  TSLexer api;
  const uint8_t *text;
  uint32_t length;
  // The lookahead is the bytes from `at` up to `after`; the token those from `start` up to `end`.
  uint32_t at, after, start, end;
} Lexer;

static inline void move_to(Lexer *l, uint32_t at) {
  l->at = at;
  int32_t c = at < l->length ? l->text[at++] : 0;
  if (c >= 0x80) {
    int more = c >= 0xF0 ? 3 : c >= 0xE0 ? 2 : 1;
    for (c &= 0x3F >> more; more > 0; more--) c = c << 6 | (l->text[at++] & 0x3F);
  }
  l->api.lookahead = c;
  l->after = at;
}

static void advance(TSLexer *api, bool skip) {
  Lexer *l = (Lexer *)api;
  move_to(l, l->after);
  if (skip) l->start = l->at;
}

static void mark_end(TSLexer *api) { ((Lexer *)api)->end = ((Lexer *)api)->at; }
static bool eof(const TSLexer *api) { return ((const Lexer *)api)->at == ((const Lexer *)api)->length; }

static inline void begin_token(Lexer *l, uint32_t at) {
  move_to(l, at);
  l->start = at;
  l->end = UNMARKED;
  if (at == 0 && l->api.lookahead == 0xFEFF) advance(&l->api, true);
}

// Reads the token after the last one: the scanner's if it makes one, and otherwise the lexer's.
static bool next_token(Lexer *l, const TSLanguage *language, TSStateId state) {
  TSLexMode mode = ((const TSLexMode *)language->lex_modes)[state];
  const bool *fits = &language->external_scanner.states[mode.external_lex_state * language->external_token_count];
  uint32_t from = l->end;
  begin_token(l, from);
  if (mode.external_lex_state && language->external_scanner.scan(NULL, &l->api, fits)) {
    l->api.result_symbol = language->external_scanner.symbol_map[l->api.result_symbol];
  } else {
    begin_token(l, from);
    if (!language->lex_fn(&l->api, mode.lex_state)) return false;
  }
  if (l->end == UNMARKED) l->end = l->at;
  if (l->start > l->end) l->start = l->end;
  return true;
}

// A token or a finished rule. Its visible nodes start at `first`.
typedef struct {
  uint32_t start, end, first;
  TSStateId state;
  bool is_extra;
} Item;

typedef struct {
  const TSLanguage *language;
  const uint8_t *kinds;
  Item *stack;
  FlatNode *nodes;
  uint32_t depth, count, stack_room, node_room;
} Parser;

// Makes room for what one action can add.
static inline bool reserve(Parser *p) {
  if (p->depth == p->stack_room) {
    Item *grown = realloc(p->stack, (p->stack_room = 2 * p->stack_room + 64) * sizeof *grown);
    if (!grown) return false;
    p->stack = grown;
  }
  if (p->count == p->node_room) {
    FlatNode *grown = realloc(p->nodes, (size_t)(p->node_room = 2 * p->node_room + 1024) * sizeof *grown);
    if (!grown) return false;
    p->nodes = grown;
  }
  return true;
}

// Adds the node of an item, if its symbol has one, before those from `at` on. It returns how many it added.
static inline uint32_t add_node(Parser *p, TSSymbol symbol, const Item *item, uint32_t at) {
  if (!p->language->symbol_metadata[symbol].visible) return 0;
  if (at < p->count) memmove(&p->nodes[at + 1], &p->nodes[at], (p->count - at) * sizeof *p->nodes);
  p->nodes[at] = (FlatNode){item->start, item->end, at - item->first + 1, p->kinds[(uint8_t)p->language->public_symbol_map[symbol]]};
  p->count++;
  return 1;
}

// Replaces a rule's parts with the rule. Extras, such as comments, are inside it only if they are between its parts.
static void reduce(Parser *p, TSSymbol symbol, uint32_t parts) {
  uint32_t trailing = p->depth;
  while (parts > 0 && p->stack[trailing - 1].is_extra) trailing--;
  uint32_t from = trailing;
  while (parts > 0) parts -= !p->stack[--from].is_extra;
  const Item *before = &p->stack[from - 1];
  Item rule = {
    .start = from < trailing ? p->stack[from].start : before->end,
    .end = p->stack[trailing - 1].end,
    .first = from < trailing ? p->stack[from].first : p->count,
    .state = table[before->state * p->language->symbol_count + symbol],
  };
  uint32_t added = add_node(p, symbol, &rule, trailing < p->depth ? p->stack[trailing].first : p->count);
  uint32_t depth = p->depth;
  p->stack[from] = rule;
  for (p->depth = from + 1; trailing < depth; trailing++) {
    Item *extra = &p->stack[p->depth++];
    *extra = p->stack[trailing];
    extra->state = rule.state;
    extra->first += added;
  }
}

// The root also takes in the extras around it, and the white space at the end.
static void accept(Parser *p, uint32_t length) {
  uint32_t root = p->depth - 1;
  while (p->stack[root].is_extra) root--;
  uint32_t at = (root + 1 < p->depth ? p->stack[root + 1].first : p->count) - 1;
  FlatNode node = p->nodes[at];
  memmove(&p->nodes[at], &p->nodes[at + 1], (p->count - at - 1) * sizeof node);
  p->nodes[p->count - 1] = (FlatNode){p->count > 1 ? p->stack[1].start : length, length, p->count, node.kind};
}

static bool parse(Parser *p, Lexer *l) {
  const TSLanguage *language = p->language;
  if (!table || !reserve(p)) return false;
  p->stack[p->depth++] = (Item){.state = 1};
  for (bool has_token = false;;) {
    TSStateId state = p->stack[p->depth - 1].state;
    if (!reserve(p) || !(has_token || next_token(l, language, state))) return false;
    TSSymbol token = l->api.result_symbol;
    const TSParseActionEntry *entry = &language->parse_actions[table[state * language->symbol_count + token]];
    if (entry->entry.count != 1 && !(entry->entry.count == 2 && entry[2].action.shift.repetition)) return false;
    TSParseAction action = entry[1].action;
    has_token = action.type != TSParseActionTypeShift;
    if (action.type == TSParseActionTypeShift) {
      Item *item = &p->stack[p->depth++];
      *item = (Item){l->start, l->end, p->count, action.shift.extra ? state : action.shift.state, action.shift.extra};
      add_node(p, token, item, p->count);
    } else if (action.type == TSParseActionTypeReduce && action.reduce.production_id == 0) {
      reduce(p, action.reduce.symbol, action.reduce.child_count);
    } else if (action.type == TSParseActionTypeAccept) {
      accept(p, l->length);
      return true;
    } else {
      return false;
    }
  }
}

FlatNode *flow_parse_once(const char *text, uint32_t length, const uint8_t *kinds, uint32_t *count) {
  Parser p = {.language = tree_sitter_flow(), .kinds = kinds};
  Lexer l = {.api = {.advance = advance, .mark_end = mark_end, .eof = eof}, .text = (const uint8_t *)text, .length = length};
  bool parsed = parse(&p, &l);
  free(p.stack);
  if (!parsed) free(p.nodes);
  *count = p.count;
  return parsed ? p.nodes : NULL;
}
