package value

import (
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Text returns v as a string's hole shows it.
func Text(v Value) string {
	switch v := v.(type) {
	case nil:
		return ""
	case string:
		return v
	}
	return string(JSON(v))
}

// JSON returns v as compact JSON.
func JSON(v Value) []byte { return MaskedJSON(v, nil) }

// MaskedJSON is [JSON] with each string and number passed through mask. A number that it changes becomes a string.
func MaskedJSON(v Value, mask func(string) string) []byte {
	w := writer{limit: math.MaxInt, mask: mask}
	w.write(v)
	return w.out
}

const (
	// maxPreview is how many bytes of a value fit a line.
	maxPreview = 200
	// maxPreviewed is the longest string that a preview pays to mask.
	maxPreviewed = 8 << 10
)

// Preview returns v as JSON for a message, cut short if it is long. Each string
// and number passes through mask first, so that no cut leaves a part of a secret.
func Preview(v Value, mask func(string) string) string {
	w := writer{limit: maxPreview, mask: func(text string) string {
		if len(text) > maxPreviewed {
			return "(" + strconv.Itoa(len(text)) + " bytes of text)"
		}
		return mask(text)
	}}
	w.write(v)
	if len(w.out) <= maxPreview {
		return string(w.out)
	}
	return strings.ToValidUTF8(string(w.out[:maxPreview]), "") + "…"
}

type writer struct {
	out   []byte
	limit int
	mask  func(string) string // optional
}

func (w *writer) masked(text string) string {
	if w.mask != nil {
		text = w.mask(text)
	}
	return text[:min(len(text), w.limit)]
}

func (w *writer) write(v Value) {
	switch v := v.(type) {
	case nil:
		w.out = append(w.out, "null"...)
	case bool:
		w.out = strconv.AppendBool(w.out, v)
	case float64:
		if digits := formatNumber(v); w.mask != nil && w.mask(digits) != digits {
			w.write(digits)
		} else {
			w.out = append(w.out, digits...)
		}
	case string:
		w.out, _ = jsontext.AppendQuote(w.out, w.masked(v)) // it replaces invalid UTF-8 as well as reporting it
	case *List:
		w.out = append(w.out, '[')
		for i := 0; w.next(i, len(v.items)); i++ {
			w.write(v.items[i])
		}
		w.out = append(w.out, ']')
	case *Object:
		w.out = append(w.out, '{')
		for i := 0; w.next(i, len(v.keys)); i++ {
			w.write(v.keys[i])
			w.out = append(w.out, ':')
			w.write(v.fields[v.keys[i]])
		}
		w.out = append(w.out, '}')
	}
}

// next reports whether item i of count is to be written, and separates it from the last.
func (w *writer) next(i, count int) bool {
	if i == count || len(w.out) > w.limit {
		return false
	}
	if i > 0 {
		w.out = append(w.out, ',')
	}
	return true
}
