package value

import "strings"

// Kind is a set of JSON's types. A value has exactly one; an expression may have several.
type Kind uint8

// The kinds of values.
const (
	KindNull Kind = 1 << iota
	KindBool
	KindNumber
	KindString
	KindList
	KindObject

	KindAny = KindObject<<1 - 1
)

// KindOf returns the kind of v.
func KindOf(v Value) Kind {
	switch v.(type) {
	case bool:
		return KindBool
	case float64:
		return KindNumber
	case string:
		return KindString
	case *List:
		return KindList
	case *Object:
		return KindObject
	}
	return KindNull
}

// String names the kinds for a message: "a number or a string".
func (k Kind) String() string {
	if k == KindAny {
		return "any value"
	}
	var names []string
	for i, name := range [...]string{"null", "a boolean", "a number", "a string", "a list", "an object"} {
		if k&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// ResultKinds returns the kinds that `a op b` can have. It is 0 if the operator fails for all values of those kinds.
// For unary minus, ask about "-" with a KindNumber on the left.
func ResultKinds(op string, a, b Kind) Kind {
	const numeric = KindNumber | KindString
	bothNumeric := a&numeric != 0 && b&numeric != 0
	var result Kind
	switch op {
	case "and", "or", "==", "!=":
		result = KindBool
	case "<", "<=", ">", ">=":
		if bothNumeric {
			result = KindBool
		}
	case "+":
		if bothNumeric && (a|b)&KindNumber != 0 {
			result = KindNumber
		}
		result |= a&b&KindList | (a|b)&KindString
	default:
		if bothNumeric {
			result = KindNumber
		}
	}
	return result
}
