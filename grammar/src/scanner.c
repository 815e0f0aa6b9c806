// Keeps the parser going through any text. The scanner reads the next token, and if it fits,
// leaves it to the generated lexer. If not, it makes the token that repairs the mistake.
// It keeps no state, so a part of a tree can be reused wherever its text is unchanged.

#include "tree_sitter/parser.h"

#include "tokens.h"
#include "lookahead.h"
#include "quoted.h"
#include "junk.h"

// The token that the parser is to be given next, and the tokens that would fit there.
typedef struct {
  Token token;
  bool after_space;
  bool first_on_line;
  const bool *fits;
} Place;

static const bool LEAVE_TO_LEXER = false;

static inline bool fits_here(const Place *at) { return at->token < OTHER && at->fits[at->token]; }
static inline bool wants_more(const Place *at) { return at->fits[MISSING] || at->fits[UNCLOSED]; }

// Ends the part that is being parsed, without using up the token.
static bool give_up(Reader *r, const Place *at) { return emit(r, at->fits[MISSING] ? MISSING : UNCLOSED); }

static inline bool may_be_bare_name(Token token) {
  return is_word(token) && !starts_statement(token) && !continues_statement(token) && !is_value_keyword(token);
}

// Whether a token that could start a value is meant to, rather than to start a statement or a block.
static bool starts_value(Reader *r, const Place *at) {
  switch (at->token) {
    case QUOTE: case MISQUOTED: case NUMBER: case OPEN_PAREN: case OPEN_BRACKET: case MINUS: case BANG:
      return true;
    case OPEN_BRACE:
      return read_braces(r) != BRACES_BLOCK;
    case VARIABLE:
      return !at->first_on_line || !assignment_follows(r);
    default:
      if (is_value_keyword(at->token)) return true;
      if (!may_be_bare_name(at->token)) return false;
      if (!at->first_on_line) return true;
      skip_blanks(r);
      return !(next(r) == '{' || next(r) == '"' || next(r) == '$' || next(r) == '=' || starts_word(next(r)));
  }
}

// A name may spell a keyword, but one that starts a line may also mean that the name was left out.
static bool scan_name(Reader *r, const Place *at) {
  if (!starts_statement(at->token) || !wants_more(at)) return LEAVE_TO_LEXER;
  bool is_key = at->fits[UNCLOSED];
  if (!is_key && !at->first_on_line) return LEAVE_TO_LEXER;
  Token after = read_next_token(r);
  if (is_key) return after == COLON || after == EQUALS ? LEAVE_TO_LEXER : give_up(r, at);
  bool is_statement = after == NAME || (after == OPEN_BRACE && read_braces(r) == BRACES_SELECTOR);
  return is_statement ? give_up(r, at) : LEAVE_TO_LEXER;
}

static bool scan_value_start(Reader *r, const Place *at) {
  if (at->token == OPEN_BRACE) {
    Braces braces = read_braces(r);
    if (braces == BRACES_SELECTOR) return emit(r, SELECTOR_AHEAD);
    return braces == BRACES_BLOCK && wants_more(at) ? give_up(r, at) : LEAVE_TO_LEXER;
  }
  if (wants_more(at) && !starts_value(r, at)) return give_up(r, at);
  return may_be_bare_name(at->token) ? emit(r, BARE_NAME_AHEAD) : LEAVE_TO_LEXER;
}

// The statement before is complete, though after `terminate` a value may yet come.
static bool scan_statement_start(Reader *r, const Place *at) {
  const bool *fits = at->fits;
  Token token = at->token;
  if (token == END_OF_FILE) return fits[UNCLOSED_BLOCK] && emit(r, UNCLOSED_BLOCK);
  if (token == VARIABLE && fits[VARIABLE]) {
    if (assignment_follows(r)) return LEAVE_TO_LEXER;
    return emit(r, fits[NO_PARENTHESES] ? NO_PARENTHESES : JUNK_AHEAD);
  }
  if (fits_here(at)) return LEAVE_TO_LEXER;
  if (is_word(token) && fits[BARE_NAME_AHEAD]) {
    skip_blanks(r);
    if (take(r, '=') && next(r) != '=') return emit(r, BARE_NAME_AHEAD);
  }
  bool is_stray_word = at->first_on_line && may_be_bare_name(token);
  if (fits[NO_PARENTHESES] && !is_stray_word && starts_value(r, at)) return emit(r, NO_PARENTHESES);
  bool gives_value = token == KW_EXTRACT || token == KW_EXTRACT_ALL || token == KW_INFER || token == KW_DECIDE;
  return emit(r, gives_value && fits[CAPTURE_AHEAD] ? CAPTURE_AHEAD : JUNK_AHEAD);
}

// Whether a token that does not fit belongs to something further out, so that it must not be skipped.
static bool belongs_further_out(Reader *r, const Place *at) {
  bool in_brackets = at->fits[UNCLOSED];
  switch (at->token) {
    case END_OF_FILE: case OPEN_BRACE: case CLOSE_BRACE: case CLOSE_PAREN: case CLOSE_BRACKET:
      return true;
    case COMMA:
      return !in_brackets;
    case VARIABLE:
      return at->first_on_line && (!in_brackets || assignment_follows(r));
    default:
      return starts_statement(at->token) || (!in_brackets && (at->first_on_line || continues_statement(at->token)));
  }
}

static bool scan_misfit(Reader *r, const Place *at) {
  const bool *fits = at->fits;
  Token token = at->token;
  if (fits[VALUE_END]) return emit(r, VALUE_END);
  if (fits[NO_PARENTHESES] && starts_value(r, at)) return emit(r, NO_PARENTHESES);
  if (fits[MISSING_COMMA] && (token == OPEN_BRACE || token == VARIABLE || may_be_bare_name(token))) {
    return starts_value(r, at) ? emit(r, MISSING_COMMA) : give_up(r, at);
  }
  if (fits[MISSING_COMMA] && starts_value(r, at)) return emit(r, MISSING_COMMA);
  if (fits[MISSING_ENTRY_COMMA] && (is_word(token) || (token == QUOTE && fits[CLOSE_BRACE]))) {
    Token after = starts_statement(token) ? read_next_token(r) : COLON;
    return after == COLON || after == EQUALS ? emit(r, MISSING_ENTRY_COMMA) : give_up(r, at);
  }
  if (wants_more(at) && belongs_further_out(r, at)) return give_up(r, at);
  if (token == END_OF_FILE) return false;
  if (token == QUOTE) read_to_close(r, '"');
  if (token == MISQUOTED) read_misquoted(r);
  return emit_read(r, UNEXPECTED);
}

static bool scan_token(Reader *r, const Place *at) {
  const bool *fits = at->fits;
  Token token = at->token;
  if (fits[FIELD_NAME]) return is_word(token) && !at->after_space ? emit_read(r, FIELD_NAME) : give_up(r, at);
  if (fits[MISQUOTED] && token == MISQUOTED) {
    read_misquoted(r);
    return emit_read(r, MISQUOTED);
  }
  if (fits[JUNK_AHEAD]) return scan_statement_start(r, at);
  if (fits[NAME] && is_word(token)) return scan_name(r, at);

  bool wants_value = fits[KW_NOW];
  if (wants_value && (token == OPEN_BRACE || may_be_bare_name(token))) return scan_value_start(r, at);
  if (fits[VARIABLE] && token == VARIABLE) return scan_value_start(r, at);
  if (fits[BARE_NAME_AHEAD] && may_be_bare_name(token)) return emit(r, BARE_NAME_AHEAD);
  if (fits[SELECTOR_AHEAD] && token == OPEN_BRACE && read_braces(r) == BRACES_SELECTOR) return emit(r, SELECTOR_AHEAD);
  if (fits[MORE_CONTEXT] && token == COMMA) {
    Token after = read_next_token(r);
    if (after == VARIABLE || after == KW_FRAGMENT) return emit(r, MORE_CONTEXT);
  }
  return fits_here(at) ? LEAVE_TO_LEXER : scan_misfit(r, at);
}

// `/* … */`. One that is never closed ends with its line.
static bool scan_block_comment(Reader *r) {
  advance(r);
  for (bool marked = false; !at_end(r);) {
    if (!marked && at_line_end(r)) marked = emit_read(r, FOREIGN_COMMENT);
    int32_t c = next(r);
    advance(r);
    if (c == '*' && take(r, '/')) break;
    if (marked && (at_end(r) || (c == '/' && next(r) == '*'))) return true;
  }
  return emit_read(r, FOREIGN_COMMENT);
}

bool tree_sitter_flow_external_scanner_scan(void *payload, TSLexer *lexer, const bool *fits) {
  (void)payload;
  Reader reader = {.lexer = lexer}, *r = &reader;
  if (fits[STRING_TEXT]) return scan_in_string(r, fits);
  if (fits[JUNK]) return scan_junk(r);

  // A token with no width sits at the end of the one before.
  lexer->mark_end(lexer);
  Place at = {.fits = fits};
  for (; is_space(next(r)); lexer->advance(lexer, true)) {
    at.after_space = true;
    at.first_on_line |= next(r) == '\n' || next(r) == '\r';
  }
  bool is_hash = next(r) == '#';
  at.token = read_token(r);
  switch (at.token) {
    case COMMENT:
      skip_to_line_end(r);
      return emit_read(r, COMMENT);
    case FOREIGN_COMMENT:
      return scan_block_comment(r);
    case ODD_SPACE:
      while (is_odd_space(next(r))) advance(r);
      return emit_read(r, ODD_SPACE);
    default:
      if (!is_hash || !(at.first_on_line || is_space(next(r)))) return scan_token(r, &at);
      skip_to_line_end(r);
      return emit_read(r, FOREIGN_COMMENT);
  }
}

void *tree_sitter_flow_external_scanner_create(void) { return NULL; }

void tree_sitter_flow_external_scanner_destroy(void *payload) { (void)payload; }

unsigned tree_sitter_flow_external_scanner_serialize(void *payload, char *buffer) {
  (void)payload, (void)buffer;
  return 0;
}

void tree_sitter_flow_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {
  (void)payload, (void)buffer, (void)length;
}
