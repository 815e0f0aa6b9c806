package secret

import (
	"encoding/hex"
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/flow-lsp/flow-lsp/internal/source"
)

// maxLayers is how many encodings, one on top of another, a secret is seen through.
const maxLayers = 4

// reading is a text with some of its escapes undone. No two encoders escape the same
// characters, so decoding a text finds what encoding the secret would miss.
type reading struct {
	text string
	// from has, for each byte, its place in the original. It is nil for the original itself.
	from []place
}

type place struct{ start, end int32 }

// rule returns what the first size bytes of text stand for. A size of 0 leaves the first character alone.
type rule func(text string) (replacement string, size int)

// readingsOf returns text itself, and each different way to decode it.
func readingsOf(text string) []reading {
	readings, done := []reading{{text: text}}, 0
	for range maxLayers {
		layer := readings[done:]
		done = len(readings)
		for _, r := range layer {
			for _, decode := range [...]rule{fromURL, fromHTML, fromJSON, fromCSS} {
				if !r.hasEscape(decode) {
					continue
				}
				decoded := r.rewrite(decode)
				if !slices.ContainsFunc(readings, func(known reading) bool { return known.text == decoded.text }) {
					readings = append(readings, decoded)
				}
			}
		}
	}
	return readings
}

func (r reading) hasEscape(decode rule) bool {
	for i := range len(r.text) {
		if c := r.text[i]; c == '%' || c == '+' || c == '&' || c == '\\' {
			if _, size := decode(r.text[i:]); size > 0 {
				return true
			}
		}
	}
	return false
}

func (r reading) origin(start, end int) source.Span {
	if r.from == nil {
		return source.Span{Start: start, End: end}
	}
	return source.Span{Start: int(r.from[start].start), End: int(r.from[end-1].end)}
}

func (r reading) rewrite(apply rule) reading {
	text, from := make([]byte, 0, len(r.text)), make([]place, 0, len(r.text))
	for i := 0; i < len(r.text); {
		replacement, size := apply(r.text[i:])
		if size == 0 {
			_, size = utf8.DecodeRuneInString(r.text[i:])
			replacement = r.text[i : i+size]
		}
		origin := r.origin(i, i+size)
		for range len(replacement) {
			from = append(from, place{int32(origin.Start), int32(origin.End)})
		}
		text, i = append(text, replacement...), i+size
	}
	return reading{string(text), from}
}

func fromURL(text string) (string, int) {
	if text[0] == '+' {
		return " ", 1
	}
	var raw []byte
	for rest := text; len(rest) >= 3 && rest[0] == '%' && !utf8.FullRune(raw); rest = rest[3:] {
		b, err := hex.DecodeString(rest[1:3])
		if err != nil {
			break
		}
		raw = append(raw, b...)
	}
	if !utf8.Valid(raw) {
		return string(rune(raw[0])), 3 // a form on a page in Latin-1
	}
	return string(raw), 3 * len(raw)
}

func fromHTML(text string) (string, int) {
	const longestEntity = 34
	if text[0] != '&' {
		return "", 0
	}
	end := 1 + strings.IndexAny(text[1:min(len(text), longestEntity)], ";&")
	if entity := text[:end+1]; text[end] == ';' && html.UnescapeString(entity) != entity {
		return html.UnescapeString(entity), len(entity)
	}
	return "", 0
}

// fromJSON also reads the escapes of JavaScript, of regular expressions and of a flow's strings.
func fromJSON(text string) (string, int) {
	if text[0] != '\\' || len(text) == 1 {
		return "", 0
	}
	if r, ok := hexAfter(text, `\u`, 4); ok {
		if low, ok := hexAfter(text[6:], `\u`, 4); ok && utf16.IsSurrogate(r) {
			return string(utf16.DecodeRune(r, low)), 12
		}
		return string(r), 6
	}
	if r, ok := hexAfter(text, `\x`, 2); ok {
		return string(r), 4
	}
	if i := strings.IndexByte("bfnrtv", text[1]); i >= 0 {
		return "\b\f\n\r\t\v"[i : i+1], 2
	}
	return escapedCharacter(text)
}

func fromCSS(text string) (string, int) {
	if text[0] != '\\' || len(text) == 1 {
		return "", 0
	}
	for digits := 6; digits > 0; digits-- {
		if r, ok := hexAfter(text, `\`, digits); ok {
			return string(r), len(text) - len(strings.TrimPrefix(text[1+digits:], " "))
		}
	}
	return escapedCharacter(text)
}

func escapedCharacter(text string) (string, int) {
	_, size := utf8.DecodeRuneInString(text[1:])
	return text[1 : 1+size], 1 + size
}

func hexAfter(text, prefix string, digits int) (rune, bool) {
	text, ok := strings.CutPrefix(text, prefix)
	if !ok || len(text) < digits {
		return 0, false
	}
	n, err := strconv.ParseUint(text[:digits], 16, 24)
	return rune(n), err == nil
}
