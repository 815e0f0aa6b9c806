package value

import (
	"math"
	"slices"
	"strings"

	"github.com/flow-lsp/flow-lsp/internal/fault"
)

// Apply returns `a op b` for any binary operator but `and` and `or`, which need not evaluate b.
// Its errors quote no value, since only the caller can mask one.
func Apply(op string, a, b Value) (Value, error) { return new(Joiner).Apply(op, a, b) }

// Apply is [Apply] with texts joined by j.
func (j *Joiner) Apply(op string, a, b Value) (Value, error) {
	switch op {
	case "==":
		return Equal(a, b), nil
	case "!=":
		return !Equal(a, b), nil
	case "<", "<=", ">", ">=":
		return order(op, a, b)
	}
	x, xOK := Numeric(a)
	y, yOK := Numeric(b)
	if xOK && yOK && (op != "+" || KindOf(a)|KindOf(b) != KindString) {
		return arithmetic(op, x, y)
	}
	if op == "+" {
		return j.join(a, b)
	}
	return nil, needsNumbers(op, a, b)
}

// Negate returns `-v`.
func Negate(v Value) (Value, error) { return Apply("-", 0.0, v) }

// Equal is `==`: numerics as numbers, and lists and objects item by item.
func Equal(a, b Value) bool {
	switch a := a.(type) {
	case *List:
		b, ok := b.(*List)
		return ok && (a == b || slices.EqualFunc(a.items, b.items, Equal))
	case *Object:
		b, ok := b.(*Object)
		return ok && (a == b || len(a.keys) == len(b.keys) && !slices.ContainsFunc(a.keys, func(key string) bool {
			return !b.Has(key) || !Equal(a.Get(key), b.Get(key))
		}))
	}
	if order, ok := compareNumerics(a, b); ok {
		return order == 0
	}
	return a == b
}

func order(op string, a, b Value) (Value, error) {
	sign, ok := compareNumerics(a, b)
	if !ok {
		if KindOf(a)|KindOf(b) != KindString {
			return nil, fault.New(fault.BadValue, "`%s` cannot compare %s with %s", op, describe(a), describe(b))
		}
		sign = strings.Compare(a.(string), b.(string)) // UTF-8 sorts by code point
	}
	if sign == 0 {
		return strings.HasSuffix(op, "="), nil
	}
	return (sign < 0) == (op[0] == '<'), nil
}

func arithmetic(op string, x, y float64) (Value, error) {
	if y == 0 && (op == "/" || op == "%") {
		return nil, fault.New(fault.BadValue, "cannot divide by zero")
	}
	var n float64
	switch op {
	case "+":
		n = x + y
	case "-":
		n = x - y
	case "*":
		n = x * y
	case "/":
		n = x / y
	case "%":
		n = math.Mod(x, y)
	}
	return Finite(n)
}

// Finite returns n as a value, unless JSON cannot hold it.
func Finite(n float64) (Value, error) {
	if math.IsInf(n, 0) || math.IsNaN(n) {
		return nil, fault.New(fault.BadValue, "this number is too large for a 64-bit float")
	}
	return n, nil
}

func (j *Joiner) join(a, b Value) (Value, error) {
	switch kinds := KindOf(a) | KindOf(b); {
	case kinds == KindList:
		return a.(*List).join(b.(*List))
	case kinds&KindString != 0:
		return j.Join(Text(a), Text(b))
	}
	return nil, fault.New(fault.BadValue, "`+` cannot add %s and %s; it adds numbers, and joins lists or text", KindOf(a), KindOf(b))
}

func needsNumbers(op string, a, b Value) error {
	if _, ok := Numeric(a); ok {
		a = b
	}
	return fault.New(fault.BadValue, "`%s` needs numbers, but was given %s", op, describe(a))
}

func describe(v Value) string {
	if _, numeric := Numeric(v); !numeric && KindOf(v) == KindString {
		return "text that is not a plain decimal"
	}
	return KindOf(v).String()
}
