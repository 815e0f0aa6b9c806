// The tokens that the scanner tells apart, in the order of `externals` in grammar.js.

#include <string.h>

typedef enum {
  // Keywords that start a statement.
  KW_ASSERT, KW_BREAK, KW_CLICK, KW_DOWNLOAD, KW_FILL, KW_FLOW, KW_FOR, KW_IF, KW_IN, KW_LET, KW_SCREENSHOT,
  KW_SELECT, KW_SOLVE_CAPTCHA, KW_STORE, KW_TERMINATE, KW_UPLOAD, KW_WAIT, KW_WHEN, KW_WHILE,
  // Keywords that continue one.
  KW_AND, KW_AS, KW_ATTRIBUTE, KW_DEFAULT, KW_ELSE, KW_FORMAT, KW_MAX, KW_OR, KW_TIMEOUT, KW_TYPING, KW_USING,
  KW_WITH,
  // Keywords that start a value.
  KW_DECIDE, KW_ELEMENT_CONTAINS, KW_EXISTS, KW_EXTRACT, KW_EXTRACT_ALL, KW_FALSE, KW_FRAGMENT, KW_INFER,
  KW_NOT, KW_NOW, KW_NULL, KW_TRUE, KW_VISIBLE,
  // Keywords that start a part of a selector.
  KW_CSS, KW_FRAME, KW_ROLE, KW_TEXT, KW_XPATH,
  // Other keywords.
  KW_ACCEPT, KW_AI, KW_ALERT, KW_CASE_SENSITIVE, KW_CONFIRM, KW_DISMISS, KW_PROMPT,

  OPEN_BRACE, CLOSE_BRACE, OPEN_PAREN, CLOSE_PAREN, OPEN_BRACKET, CLOSE_BRACKET, COMMA, COLON, DOT, QUOTE,
  EQUALS, MINUS, BANG,
  OPERATOR,  // `*` stands for every other binary operator, since all fit in the same places.
  NAME, VARIABLE, NUMBER,

  COMMENT, FIELD_NAME, STRING_TEXT, ESCAPE, TEMPLATE_FIELD, VALUE_END,

  MISSING, UNCLOSED, UNCLOSED_BLOCK, MISSING_COMMA, MISSING_ENTRY_COMMA, UNEXPECTED, UNCLOSED_HOLE, MISQUOTED,
  FOREIGN_COMMENT, ODD_SPACE, JUNK,

  JUNK_AHEAD, CAPTURE_AHEAD, BARE_NAME_AHEAD, SELECTOR_AHEAD, NO_PARENTHESES, MORE_CONTEXT,

  // The parser does not know these.
  OTHER, END_OF_FILE,
} Token;

static inline bool starts_statement(Token token) { return token <= KW_WHILE; }
static inline bool continues_statement(Token token) { return token >= KW_AND && token <= KW_WITH; }
static inline bool is_value_keyword(Token token) { return token >= KW_DECIDE && token <= KW_VISIBLE; }
static inline bool is_selector_keyword(Token token) { return token >= KW_CSS && token <= KW_XPATH; }
static inline bool is_word(Token token) { return token <= KW_PROMPT || token == NAME; }

#define KEYWORD(text, token) \
  if (length == sizeof text - 1 && memcmp(word, text, sizeof text - 1) == 0) return token

static Token keyword_or_name(const char *word, size_t length) {
  switch (word[0]) {
    case 'a':
      KEYWORD("accept", KW_ACCEPT);
      KEYWORD("ai", KW_AI);
      KEYWORD("alert", KW_ALERT);
      KEYWORD("and", KW_AND);
      KEYWORD("as", KW_AS);
      KEYWORD("assert", KW_ASSERT);
      KEYWORD("attribute", KW_ATTRIBUTE);
      break;
    case 'b':
      KEYWORD("break", KW_BREAK);
      break;
    case 'c':
      KEYWORD("case_sensitive", KW_CASE_SENSITIVE);
      KEYWORD("click", KW_CLICK);
      KEYWORD("confirm", KW_CONFIRM);
      KEYWORD("css", KW_CSS);
      break;
    case 'd':
      KEYWORD("decide", KW_DECIDE);
      KEYWORD("default", KW_DEFAULT);
      KEYWORD("dismiss", KW_DISMISS);
      KEYWORD("download", KW_DOWNLOAD);
      break;
    case 'e':
      KEYWORD("element_contains", KW_ELEMENT_CONTAINS);
      KEYWORD("else", KW_ELSE);
      KEYWORD("exists", KW_EXISTS);
      KEYWORD("extract", KW_EXTRACT);
      KEYWORD("extract_all", KW_EXTRACT_ALL);
      break;
    case 'f':
      KEYWORD("false", KW_FALSE);
      KEYWORD("fill", KW_FILL);
      KEYWORD("flow", KW_FLOW);
      KEYWORD("for", KW_FOR);
      KEYWORD("format", KW_FORMAT);
      KEYWORD("fragment", KW_FRAGMENT);
      KEYWORD("frame", KW_FRAME);
      break;
    case 'i':
      KEYWORD("if", KW_IF);
      KEYWORD("in", KW_IN);
      KEYWORD("infer", KW_INFER);
      break;
    case 'l':
      KEYWORD("let", KW_LET);
      break;
    case 'm':
      KEYWORD("max", KW_MAX);
      break;
    case 'n':
      KEYWORD("not", KW_NOT);
      KEYWORD("now", KW_NOW);
      KEYWORD("null", KW_NULL);
      break;
    case 'o':
      KEYWORD("or", KW_OR);
      break;
    case 'p':
      KEYWORD("prompt", KW_PROMPT);
      break;
    case 'r':
      KEYWORD("role", KW_ROLE);
      break;
    case 's':
      KEYWORD("screenshot", KW_SCREENSHOT);
      KEYWORD("select", KW_SELECT);
      KEYWORD("solve_captcha", KW_SOLVE_CAPTCHA);
      KEYWORD("store", KW_STORE);
      break;
    case 't':
      KEYWORD("terminate", KW_TERMINATE);
      KEYWORD("text", KW_TEXT);
      KEYWORD("timeout", KW_TIMEOUT);
      KEYWORD("true", KW_TRUE);
      KEYWORD("typing", KW_TYPING);
      break;
    case 'u':
      KEYWORD("upload", KW_UPLOAD);
      KEYWORD("using", KW_USING);
      break;
    case 'v':
      KEYWORD("visible", KW_VISIBLE);
      break;
    case 'w':
      KEYWORD("wait", KW_WAIT);
      KEYWORD("when", KW_WHEN);
      KEYWORD("while", KW_WHILE);
      KEYWORD("with", KW_WITH);
      break;
    case 'x':
      KEYWORD("xpath", KW_XPATH);
      break;
  }
  return NAME;
}
