package value

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

// maxExact is the largest integer that no other integer rounds to.
const maxExact = 1<<53 - 1

const digits = "0123456789"

// decimal is a numeric string without its needless zeros, so that equal numbers are equal structs.
type decimal struct {
	negative        bool
	whole, fraction string
}

func parseDecimal(text string) (d decimal, ok bool) {
	text, negative := strings.CutPrefix(strings.TrimSpace(text), "-")
	rest := strings.TrimLeft(text, digits)
	whole := text[:len(text)-len(rest)]
	fraction, hasPoint := strings.CutPrefix(rest, ".")
	if whole == "" || rest != "" && (!hasPoint || !isDigits(fraction)) {
		return d, false
	}
	d = decimal{whole: strings.TrimLeft(whole, "0"), fraction: strings.TrimRight(fraction, "0")}
	d.negative = negative && d != decimal{}
	return d, true
}

func isDigits(text string) bool { return text != "" && strings.TrimLeft(text, digits) == "" }

func (d decimal) compare(other decimal) int {
	order := 1
	if d.negative == other.negative {
		order = cmp.Or(cmp.Compare(len(d.whole), len(other.whole)), cmp.Compare(d.whole, other.whole), cmp.Compare(d.fraction, other.fraction))
	}
	if d.negative {
		return -order
	}
	return order
}

// Numeric returns the number that v is, or that it spells as a plain decimal.
func Numeric(v Value) (float64, bool) {
	switch v := v.(type) {
	case float64:
		return v, true
	case string:
		if _, ok := parseDecimal(v); ok {
			n, _ := strconv.ParseFloat(strings.TrimSpace(v), 64) // out of range, it is infinite and still ordered
			return n, true
		}
	}
	return 0, false
}

// Whole returns v as an integer, if it is numeric and is one exactly.
func Whole(v Value) (int64, bool) {
	n, ok := Numeric(v)
	if !ok || n != math.Trunc(n) || math.Abs(n) > maxExact {
		return 0, false
	}
	return int64(n), true
}

// compareNumerics orders two numerics. Two strings are compared exactly, since long IDs do not fit a float.
func compareNumerics(a, b Value) (order int, ok bool) {
	if left, ok := a.(string); ok {
		if right, ok := b.(string); ok {
			x, xOK := parseDecimal(left)
			y, yOK := parseDecimal(right)
			return x.compare(y), xOK && yOK
		}
	}
	x, xOK := Numeric(a)
	y, yOK := Numeric(b)
	return cmp.Compare(x, y), xOK && yOK
}

func formatNumber(n float64) string {
	if n == 0 {
		return "0" // not -0
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}
