package value

import (
	"slices"
	"strings"
)

// Typed reads what a person typed as one of a schema's types. What is none of them stays text, for the schema to refuse.
func Typed(text string, types []string) (Value, error) {
	allows := func(names ...string) bool {
		return slices.ContainsFunc(types, func(name string) bool { return slices.Contains(names, name) })
	}
	word := text
	if len(types) > 0 && !allows("string") {
		word = strings.ToLower(strings.TrimSpace(text))
	}
	_, isDecimal := Numeric(word)
	switch {
	case (word == "true" || word == "false") && (len(types) == 0 || allows("boolean")):
		return word == "true", nil
	case word == "null" && allows("null"):
		return nil, nil
	case isDecimal && allows("number", "integer"):
		n, err := parseNumber(strings.TrimSpace(word))
		if !allows("string") || err == nil && Text(n) == text {
			return n, err
		}
	case strings.HasPrefix(word, "[") && allows("array"), strings.HasPrefix(word, "{") && allows("object"):
		if v, err := Parse([]byte(text)); err == nil || !allows("string") {
			return v, err
		}
	case allows("number", "integer") && !allows("string"):
		if n, _ := Parse([]byte(word)); KindOf(n) == KindNumber {
			return n, nil
		}
	}
	return text, nil
}
