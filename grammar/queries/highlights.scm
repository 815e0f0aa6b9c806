(comment) @comment

["flow" "in" "store" "when" "wait" "assert" "terminate"] @keyword
["if" "else"] @keyword.conditional
["for" "while" "max"] @keyword.repeat
(break_statement) @keyword.repeat
["and" "or" "not"] @keyword.operator
["timeout" "typing" "using" "ai" "with" "attribute" "format" "default" "case_sensitive"] @keyword.modifier

["click" "download" "fill" "select" "upload" "screenshot"] @function.builtin
(solve_captcha_statement) @function.builtin
["now" "visible" "exists" "element_contains" "extract" "extract_all" "decide" "infer" "fragment"] @function.builtin

["frame" "css" "xpath" "text" "role"] @type.builtin
["alert" "confirm" "prompt" "accept" "dismiss"] @constant.builtin

(variable) @variable
((variable) @variable.builtin
  (#any-of? @variable.builtin "$params" "$store" "$secrets" "$settings" "$context" "$metadata" "$page"))
(in_statement (name) @module)
(store_statement (name) @property)
(entry (name) @property)
(argument (name) @variable.parameter)
[(field_name) (key) (template_field)] @property

(string ["\"" (string_text)] @string)
(template ["\"" (string_text)] @string)
(escape) @string.escape
(number) @number
(boolean) @boolean
(null) @constant.builtin

["==" "!=" "<" "<=" ">" ">=" "+" "-" "*" "/" "%" "="] @operator
["(" ")" "[" "]" "{" "}"] @punctuation.bracket
["," "." ":"] @punctuation.delimiter
(hole ["{" "}"] @punctuation.special)
