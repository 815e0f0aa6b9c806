// Reading ahead. Nothing here marks the end of a token, so the caller may still make one with no width.

// One more than the length of the longest keyword.
#define WORD_CAPACITY 17

typedef struct {
  TSLexer *lexer;
  // The start of the word that was read last.
  char word[WORD_CAPACITY];
  size_t word_length;
} Reader;

static inline int32_t next(const Reader *r) { return r->lexer->lookahead; }
static inline void advance(Reader *r) { r->lexer->advance(r->lexer, false); }
static inline bool at_end(const Reader *r) { return next(r) == 0 && r->lexer->eof(r->lexer); }
static inline bool at_line_end(const Reader *r) { return next(r) == '\n' || next(r) == '\r' || at_end(r); }

static inline bool take(Reader *r, int32_t c) {
  if (next(r) != c) return false;
  advance(r);
  return true;
}

static inline bool is_space(int32_t c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static inline bool is_digit(int32_t c) { return c >= '0' && c <= '9'; }
static inline bool starts_word(int32_t c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

// White space that comes along when text is copied from a web page or a word processor.
static inline bool is_odd_space(int32_t c) {
  return c == 0xA0 || (c >= 0x2000 && c <= 0x200F) || c == 0x2028 || c == 0x2029 || c == 0x202F || c == 0x205F ||
         c == 0x2060 || c == 0x3000 || c == 0xFEFF;
}

static inline bool is_wrong_quote(int32_t c) { return c == '\'' || c == '`' || (c >= 0x2018 && c <= 0x201F); }

static void skip_to_line_end(Reader *r) {
  while (!at_line_end(r)) advance(r);
}

static void skip_blanks(Reader *r) {
  while (next(r) == ' ' || next(r) == '\t') advance(r);
}

// Skips white space and comments. It returns false at a `/` that starts no comment.
static bool skip_gap(Reader *r) {
  for (;;) {
    while (is_space(next(r)) || is_odd_space(next(r))) advance(r);
    if (!take(r, '/')) return true;
    if (next(r) != '/') return false;
    skip_to_line_end(r);
  }
}

static Token read_word(Reader *r) {
  r->word_length = 0;
  while (starts_word(next(r)) || is_digit(next(r))) {
    if (r->word_length < WORD_CAPACITY) r->word[r->word_length++] = (char)next(r);
    advance(r);
  }
  return keyword_or_name(r->word, r->word_length);
}

// Reads one token; of a string or a comment, only what opens it.
static Token read_token(Reader *r) {
  int32_t c = next(r);
  if (starts_word(c)) return read_word(r);
  if (at_end(r)) return END_OF_FILE;
  if (is_wrong_quote(c)) return MISQUOTED;
  advance(r);
  switch (c) {
    case '{': return OPEN_BRACE;
    case '}': return CLOSE_BRACE;
    case '(': return OPEN_PAREN;
    case ')': return CLOSE_PAREN;
    case '[': return OPEN_BRACKET;
    case ']': return CLOSE_BRACKET;
    case ',': return COMMA;
    case ':': return COLON;
    case '.': return DOT;
    case '"': return QUOTE;
    case '-': return MINUS;
    case '+': case '*': case '%': return OPERATOR;
    case '/': return take(r, '/') ? COMMENT : next(r) == '*' ? FOREIGN_COMMENT : OPERATOR;
    case '&': case '|': return take(r, c) ? OPERATOR : OTHER;
    case '<': case '>':
      take(r, '=');
      return OPERATOR;
    case '=': case '!':
      if (!take(r, '=')) return c == '=' ? EQUALS : BANG;
      take(r, '=');
      return OPERATOR;
    case '$':
      if (!starts_word(next(r))) return OTHER;
      while (starts_word(next(r)) || is_digit(next(r))) advance(r);
      return VARIABLE;
  }
  if (!is_digit(c)) return is_odd_space(c) ? ODD_SPACE : OTHER;
  while (is_digit(next(r))) advance(r);
  return NUMBER;
}

static Token read_next_token(Reader *r) { return skip_gap(r) ? read_token(r) : OPERATOR; }

// After a variable: whether `=` follows it, perhaps after fields and indexes.
static bool assignment_follows(Reader *r) {
  for (;;) {
    if (take(r, '.')) {
      if (starts_word(next(r))) read_word(r);
    } else if (take(r, '[')) {
      while (next(r) != ']' && !at_line_end(r)) advance(r);
      take(r, ']');
    } else {
      return skip_gap(r) && take(r, '=') && next(r) != '=';
    }
  }
}

typedef enum { BRACES_UNSURE, BRACES_BLOCK, BRACES_SELECTOR, BRACES_OBJECT } Braces;

// After a `{`: what it seems to open. It reads no bracket and no quote.
static Braces read_braces(Reader *r) {
  if (!skip_gap(r)) return BRACES_UNSURE;
  if (next(r) == '"' || is_wrong_quote(next(r))) return BRACES_OBJECT;
  if (next(r) == '$') return read_token(r) == VARIABLE && assignment_follows(r) ? BRACES_BLOCK : BRACES_UNSURE;
  if (!starts_word(next(r))) return BRACES_UNSURE;
  Token word = read_word(r);
  if (skip_gap(r) && next(r) == ':') return BRACES_OBJECT;
  return starts_statement(word) ? BRACES_BLOCK : is_selector_keyword(word) ? BRACES_SELECTOR : BRACES_UNSURE;
}

static inline bool emit(Reader *r, Token token) {
  r->lexer->result_symbol = token;
  return true;
}

// Makes a token of all that was read.
static inline bool emit_read(Reader *r, Token token) {
  r->lexer->mark_end(r->lexer);
  return emit(r, token);
}
