#include "src/tree_sitter/parser.h"

// For the compilers that it knows, parser.c turns optimisation off, which halves the speed of its lexer and of the scanner.
#pragma push_macro("__GNUC__")
#pragma push_macro("__clang__")
#undef __GNUC__
#undef __clang__
#include "src/parser.c"
#pragma pop_macro("__clang__")
#pragma pop_macro("__GNUC__")

#include "src/scanner.c"
