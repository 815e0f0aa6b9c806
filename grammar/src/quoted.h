// What stands between quotes. A string never leaves its line.

// More than the nesting that a flow may have.
#define MAX_HOLE_DEPTH 1024

// Reads on from inside a string ('"') or a hole ('{'), and reports whether it ends on this line.
static bool read_to_close(Reader *r, char opener) {
  char open[MAX_HOLE_DEPTH];
  int depth = 0;
  open[depth++] = opener;
  while (depth > 0) {
    if (at_line_end(r) || depth == MAX_HOLE_DEPTH) return false;
    int32_t c = next(r);
    advance(r);
    bool in_string = open[depth - 1] == '"';
    if (c == (in_string ? '"' : '}')) {
      depth--;
    } else if (c == '{' || c == '"') {
      open[depth++] = (char)c;
    } else if (in_string && c == '\\' && !at_line_end(r)) {
      advance(r);
    } else if (!in_string && c == '/' && next(r) == '/') {
      return false;
    }
  }
  return true;
}

static void read_misquoted(Reader *r) {
  int32_t opener = next(r);
  bool is_double = opener >= 0x201C;
  advance(r);
  while (!at_line_end(r)) {
    int32_t c = next(r);
    advance(r);
    if (c == '\\' && !at_line_end(r)) advance(r);
    else if (is_double ? c == '"' || (c >= 0x201C && c <= 0x201F) : c == opener || (opener != '`' && c == 0x2019)) return;
  }
}

static inline bool is_hex_digit(int32_t c) { return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }

static bool scan_escape(Reader *r) {
  advance(r);
  bool is_unicode = next(r) == 'u';
  if (!at_line_end(r)) advance(r);
  emit_read(r, ESCAPE);
  if (!is_unicode) return true;
  for (int digits = 0; digits < 4; digits++) {
    if (!is_hex_digit(next(r))) return true;
    advance(r);
  }
  return emit_read(r, ESCAPE);
}

static bool scan_template_field(Reader *r) {
  advance(r);
  while (!take(r, '}') && next(r) != '"' && next(r) != '{' && next(r) != '\\' && !at_line_end(r)) advance(r);
  return emit_read(r, TEMPLATE_FIELD);
}

static bool scan_in_string(Reader *r, const bool *fits) {
  if (at_line_end(r)) return emit_read(r, UNCLOSED);
  if (next(r) == '"') return false;
  if (next(r) == '\\') return scan_escape(r);
  if (next(r) == '{' && fits[TEMPLATE_FIELD]) return scan_template_field(r);
  if (next(r) == '{' && fits[UNCLOSED_HOLE]) {
    advance(r);
    emit_read(r, UNCLOSED_HOLE);
    return !read_to_close(r, '{');
  }
  bool brace_is_text = !fits[TEMPLATE_FIELD] && !fits[UNCLOSED_HOLE];
  while (next(r) != '"' && next(r) != '\\' && (brace_is_text || next(r) != '{') && !at_line_end(r)) advance(r);
  return emit_read(r, STRING_TEXT);
}
