// Text that is no statement. It runs to the end of its line, or on to the end of its brackets,
// and stops early at whatever looks like the next statement or like a block.

typedef struct {
  int tokens;
  int depth;
  Token previous;
  // The braces of `platform x { … }` hold no statements, whatever they look like.
  bool is_declaration;
} Junk;

// Reads the rest of a token, and reports whether it still belongs to the junk.
static bool extends_junk(Reader *r, Junk *junk, Token token, bool first_on_line) {
  bool is_first = junk->tokens == 0;
  bool may_end = !is_first && (junk->depth == 0 || first_on_line);
  switch (token) {
    case END_OF_FILE:
      return false;
    case QUOTE:
      read_to_close(r, '"');
      return true;
    case MISQUOTED:
      read_misquoted(r);
      return true;
    case OPEN_BRACE:
      if (junk->depth == 0 && !junk->is_declaration) {
        Braces braces = read_braces(r);
        if (braces != BRACES_SELECTOR && braces != BRACES_OBJECT) return false;
      }
      junk->depth++;
      return true;
    case OPEN_PAREN: case OPEN_BRACKET:
      junk->depth++;
      return true;
    case CLOSE_BRACE: case CLOSE_PAREN: case CLOSE_BRACKET:
      if (junk->depth == 0) return is_first || token != CLOSE_BRACE;
      junk->depth--;
      return true;
    case VARIABLE:
      if (!may_end) return true;
      skip_blanks(r);
      return !take(r, '=') || next(r) == '=';
    case NAME:
      if (is_first) junk->is_declaration = r->word_length == 8 && memcmp(r->word, "platform", 8) == 0;
      return true;
    default:
      if (!may_end || !starts_statement(token) || junk->previous == DOT || next(r) == ':') return true;
      // `in` is more often part of another language's loop.
      return token == KW_IN && !first_on_line;
  }
}

static bool scan_junk(Reader *r) {
  Junk junk = {.previous = OTHER};
  while (is_space(next(r))) r->lexer->advance(r->lexer, true);
  for (bool first_on_line = false;;) {
    int32_t c = next(r);
    Token token = read_token(r);
    if (token == COMMENT) {
      if (junk.depth == 0) break;
      skip_to_line_end(r);
    } else {
      if (!extends_junk(r, &junk, token, first_on_line)) break;
      emit_read(r, JUNK);
      junk.tokens++;
      junk.previous = token;
      if (junk.depth == 0 && (c == ';' || c == '}') && junk.tokens == 1) break;
    }
    skip_blanks(r);
    first_on_line = at_line_end(r);
    while (is_space(next(r))) advance(r);
    if (first_on_line && junk.depth == 0 && next(r) != '{') break;
  }
  return junk.tokens > 0;
}
