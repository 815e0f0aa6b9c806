#include "src/parser.c"
#include "src/scanner.c"
