// The flow language, and the mistakes that people make in it.
//
// The grammar accepts every text, so tree-sitter's own error recovery never runs: with no line
// breaks to hold on to, it would let one error swallow the statements after it. Instead, when
// the next token does not fit, src/scanner.c supplies a `missing` or `unclosed` token, skips an
// `unexpected` one, or starts an `unknown_statement`.

const PREC = {
  or: 1,
  and: 2,
  not: 3,
  equality: 4,
  comparison: 5,
  contains: 6,
  sum: 7,
  product: 8,
  unary: 9,
  postfix: 10,
};

// The scanner never makes these. They are external so that it is told which of them would fit.
// The order is that of src/tokens.h.
const KEYWORDS = [
  'assert', 'break', 'click', 'download', 'fill', 'flow', 'for', 'if', 'in', 'let', 'screenshot', 'select',
  'solve_captcha', 'store', 'terminate', 'upload', 'wait', 'when', 'while',
  'and', 'as', 'attribute', 'default', 'else', 'format', 'max', 'or', 'timeout', 'typing', 'using', 'with',
  'decide', 'element_contains', 'exists', 'extract', 'extract_all', 'false', 'fragment', 'infer', 'not', 'now',
  'null', 'true', 'visible',
  'css', 'frame', 'role', 'text', 'xpath',
  'accept', 'ai', 'alert', 'case_sensitive', 'confirm', 'dismiss', 'prompt',
];
const PUNCTUATION = ['{', '}', '(', ')', '[', ']', ',', ':', '.', '"', '=', '-', '!', '*'];

module.exports = grammar({
  name: 'flow',

  externals: $ => [
    ...KEYWORDS,
    ...PUNCTUATION,
    $.name,
    $.variable,
    $.number,

    $.comment,
    $.field_name,
    $.string_text,
    $.escape,
    $.template_field,
    $._value_end,

    $.missing,
    $.unclosed,
    $.unclosed_block,
    $.missing_comma,
    $._missing_entry_comma,
    $.unexpected,
    $.unclosed_hole,
    $.misquoted,
    $.foreign_comment,
    $.odd_space,
    $.junk,

    // These have no width. They announce a mistaken form that takes more than one token to tell.
    $._junk_ahead,
    $._capture_ahead,
    $._bare_name_ahead,
    $._selector_ahead,
    $._no_parentheses,
    $._more_context,
  ],

  extras: $ => [/[ \t\r\n\f\v]/, $.comment, $.unexpected, $.foreign_comment, $.odd_space],

  inline: $ => [$._statement, $._value, $._operand, $._unary_operand, $._string, $._selector, $._block],

  rules: {
    source_file: $ => repeat(choice($.flow, alias($._unknown_definition, $.unknown_statement))),

    block: $ => seq('{', repeat($._statement), choice('}', $.unclosed_block)),
    _block: $ => required($, $.block),

    _statement: $ => choice(
      $.flow,
      $.in_statement,
      $.if_statement,
      $.for_statement,
      $.while_statement,
      $.when_statement,
      $.break_statement,
      $.terminate_statement,
      $.assignment,
      $.store_statement,
      $.action,
      $.wait_statement,
      $.assert_statement,
      $.solve_captcha_statement,
      $.legacy_capture,
      $.unknown_statement,
    ),

    flow: $ => seq('flow', $._block),
    in_statement: $ => seq('in', required($, $.name), $._block),
    if_statement: $ => seq('if', $._value, $._block, optional($._else)),
    _else: $ => seq('else', choice($._block, $.if_statement)),
    for_statement: $ => seq(
      'for', required($, $.variable, $.bare_variable), required($, 'in'), $._value, $._block,
    ),
    while_statement: $ => seq('while', $._value, optional($.max), $._block),
    when_statement: $ => seq(
      'when',
      required($, 'alert', 'confirm', 'prompt'),
      required($, 'accept', 'dismiss'),
      optional(seq('with', $._value)),
      optional($.timeout),
      $._block,
    ),
    break_statement: () => 'break',
    terminate_statement: $ => seq(
      'terminate', optional(choice($.parenthesized, seq($._no_parentheses, $._value))),
    ),
    assignment: $ => seq(
      choice($.variable, $.bare_variable, $.path, seq('let', required($, $.variable, $.bare_variable))),
      required($, '='),
      $._value,
    ),
    store_statement: $ => seq('store', required($, $.name), $._value),
    action: $ => choice(
      seq(choice('click', 'download'), $._selector, optional($.timeout)),
      seq('fill', $._selector, $._value, optional('typing'), optional($.timeout)),
      seq('select', $._selector, $._value, optional(seq('using', required($, 'ai'))), optional($.timeout)),
      seq('upload', $._selector, $._value, optional($.timeout)),
      seq('screenshot', optional(seq(choice($.selector, $.bare_selector), optional($.timeout)))),
    ),
    wait_statement: $ => seq('wait', $._value, optional($.timeout)),
    assert_statement: $ => seq('assert', $._value),
    solve_captcha_statement: () => 'solve_captcha',

    timeout: $ => seq('timeout', $._limit),
    max: $ => seq('max', $._limit),
    // Only a number is right. The rest is read so that the checker can say so.
    _limit: $ => prec.right(required(
      $, $.number, alias($._negative_number, $.negation), $.string, $.variable, $.path,
      $.parenthesized, $.boolean, $.null,
    )),
    _negative_number: $ => seq('-', required($, $.number)),

    selector: $ => seq('{', repeat(choice($.frame, $.strategy)), closing($, '}')),
    _selector: $ => required($, $.selector, $.bare_selector),
    frame: $ => seq('frame', $._string),
    strategy: $ => prec.right(choice(
      seq(choice('css', 'xpath', 'text'), $._string),
      seq('role', $._string, optional($.string)),
    )),

    // `_value_end` has no width. Without it, every place that takes a value would need its own
    // copy of the parser's states for expressions, since the scanner is told exactly what fits.
    _value: $ => required($, seq($._expression, $._value_end)),
    _operand: $ => required($, $._expression),
    _expression: $ => choice($.binary, $.bare_not, $._unary),
    _unary_operand: $ => required($, $._unary),
    _unary: $ => choice(
      $.negation,
      $.field,
      $.index,
      $.string,
      $.number,
      $.boolean,
      $.null,
      $.variable,
      $.parenthesized,
      $.list,
      $.object,
      $.not,
      $.now,
      $.presence,
      $.contains,
      $.extract,
      $.ask,
      $.fragment,
      $.bare_variable,
      $.call,
      $.stray_selector,
    ),

    binary: $ => choice(...[
      [PREC.or, choice('or', '||')],
      [PREC.and, choice('and', '&&')],
      [PREC.equality, choice('==', '!=', '=', '===', '!==', '<>')],
      [PREC.comparison, choice('<', '<=', '>', '>=')],
      [PREC.sum, choice('+', '-')],
      [PREC.product, choice('*', '/', '%')],
    ].map(([level, operator]) => prec.left(level, seq($._expression, operator, $._operand)))),
    negation: $ => prec(PREC.unary, seq(choice('-', '!'), $._unary_operand)),
    field: $ => prec(PREC.postfix, seq($._unary, '.', required($, $.field_name))),
    index: $ => prec(PREC.postfix, seq($._unary, '[', $._value, closing($, ']'))),

    parenthesized: $ => seq('(', $._value, closing($, ')')),
    list: $ => seq('[', commaList(seq($._expression, $._value_end), $.missing_comma), closing($, ']')),
    object: $ => seq('{', commaList($.entry, entryComma($)), closing($, '}')),
    entry: $ => seq(choice($.name, $.key), required($, ':'), $._value),
    not: $ => seq('not', required($, $.parenthesized)),
    now: $ => seq('now', required($, seq('(', commaList($.argument, entryComma($)), closing($, ')')))),
    argument: $ => seq($.name, required($, '='), $._value),
    presence: $ => seq(choice('visible', 'exists'), $._selector),
    contains: $ => prec.right(PREC.contains, seq(
      'element_contains', optional(seq('case_sensitive', $._value)), $._selector, $._operand,
    )),
    extract: $ => prec.right(PREC.unary, seq(
      choice('extract', 'extract_all'),
      $._selector,
      optional(seq('attribute', $._string)),
      optional(seq('format', required($, $.template))),
      optional($.timeout),
      optional(seq('default', $._unary_operand)),
    )),
    ask: $ => prec.right(seq(
      choice('decide', 'infer'), $._string, optional(seq('with', required($, $.arguments, $.bare_context))),
    )),
    arguments: $ => seq('(', commaList(seq($._expression, $._value_end), $.missing_comma), closing($, ')')),
    fragment: $ => seq('fragment', $._selector),

    _string: $ => required($, $.string),
    string: $ => quoted($, $.hole, $.unclosed_hole),
    hole: $ => seq('{', $._value, closing($, '}')),
    key: $ => quoted($),
    template: $ => quoted($, $.template_field),

    boolean: () => choice('true', 'false'),
    null: () => 'null',
    name: () => /[A-Za-z_][A-Za-z0-9_]*/,
    variable: () => /\$[A-Za-z_][A-Za-z0-9_]*/,
    number: () => /[0-9]+(\.[0-9]+)?/,

    // Forms that are not the language.

    unknown_statement: $ => prec.right(seq(
      $._junk_ahead,
      choice($.junk, seq(optional($.junk), $.block, optional($._else))),
    )),
    // Without `else`, which would give every statement a second set of parser states.
    _unknown_definition: $ => prec.right(seq($._junk_ahead, choice($.junk, seq(optional($.junk), $.block)))),
    legacy_capture: $ => seq(
      $._capture_ahead, $._value, required($, seq('as', required($, $.variable, $.bare_variable))),
    ),
    path: $ => prec.right(seq($.variable, repeat1($._step))),
    _step: $ => choice(seq('.', required($, $.field_name)), seq('[', $._value, closing($, ']'))),
    bare_variable: $ => seq($._bare_name_ahead, $.name),
    call: $ => seq($._bare_name_ahead, $.name, choice($.arguments, $.stray_selector)),
    bare_selector: $ => choice($.string, $.strategy),
    stray_selector: $ => seq($._selector_ahead, $.selector),
    bare_not: $ => prec.right(PREC.not, seq('not', $._no_parentheses, $._operand)),
    bare_context: $ => prec.right(seq($._no_parentheses, $._bare_item, repeat(seq($._more_context, ',', $._bare_item)))),
    _bare_item: $ => prec.right(required($, $.variable, $.path, $.fragment, $.string)),
  },
});

function required($, ...rules) {
  return choice(...rules, $.missing);
}

function closing($, bracket) {
  return choice(bracket, $.unclosed);
}

function commaList(item, missingComma) {
  return optional(seq(item, repeat(seq(choice(',', missingComma), item)), optional(',')));
}

function entryComma($) {
  return alias($._missing_entry_comma, $.missing_comma);
}

function quoted($, ...parts) {
  return choice(seq('"', repeat(choice($.string_text, $.escape, ...parts)), closing($, '"')), $.misquoted);
}
