package semantics

import (
	"iter"
	"strings"
)

// IsName reports whether text can be written as a bare name.
func IsName(text string) bool {
	return text != "" && (text[0] < '0' || text[0] > '9') && !strings.ContainsFunc(text, isNotInName)
}

func isNotInName(r rune) bool {
	return r != '_' && (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9')
}

func words(text string) iter.Seq[string] { return strings.FieldsFuncSeq(text, isNotInName) }
