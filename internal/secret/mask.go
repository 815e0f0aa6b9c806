package secret

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/flow-lsp/flow-lsp/internal/source"
)

// Hidden stands in for a secret.
const Hidden = "***"

// looseLength is the length from which a secret is found in any letter case and with any
// white space, as a page may style or group it. A shorter one would take ordinary words with it.
const looseLength = 8

// Masker hides secrets in text. Its zero value is ready, and it is safe for concurrent use.
type Masker struct {
	mu sync.RWMutex
	// exact and loose hold the secrets, after collapse and after loosen.
	exact, loose []string
}

// Add makes text a secret from now on.
func (m *Masker) Add(text string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	// A secret may itself look like an escape, which an encoder left alone and a reading will undo.
	for i, reading := range readingsOf(text) {
		list, needle := &m.loose, reading.rewrite(loosen).text
		if utf8.RuneCountInString(needle) < looseLength {
			list, needle = &m.exact, strings.TrimSpace(reading.rewrite(collapse).text)
		}
		if needle != "" && (i == 0 || len(needle) >= minUnread) && !slices.Contains(*list, needle) {
			*list = append(*list, needle)
		}
	}
}

// Absorb makes the secrets of another masker this one's too.
func (m *Masker) Absorb(other *Masker) {
	other.mu.RLock()
	exact, loose := slices.Clone(other.exact), slices.Clone(other.loose)
	other.mu.RUnlock()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.exact = slices.Compact(slices.Sorted(slices.Values(append(exact, m.exact...))))
	m.loose = slices.Compact(slices.Sorted(slices.Values(append(loose, m.loose...))))
}

// Mask replaces every secret in text, also where it is escaped for a URL, a form, HTML, JSON or CSS, or for several in turn.
func (m *Masker) Mask(text string) string {
	found := m.Find(text)
	if found == nil {
		return text
	}
	var out strings.Builder
	done := 0
	for _, span := range found {
		out.WriteString(text[done:span.Start] + Hidden)
		done = span.End
	}
	return out.String() + text[done:]
}

// Find returns the parts of text that Mask replaces, in order.
func (m *Masker) Find(text string) (apart []source.Span) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if len(m.exact)+len(m.loose) == 0 {
		return nil
	}
	var found []source.Span
	for _, reading := range readingsOf(text) {
		found = reading.find(found, collapse, m.exact)
		found = reading.find(found, loosen, m.loose)
	}
	slices.SortFunc(found, func(a, b source.Span) int { return cmp.Compare(a.Start, b.Start) })
	for _, span := range found {
		// Secrets may overlap.
		if last := len(apart) - 1; last >= 0 && span.Start < apart[last].End {
			apart[last].End = max(apart[last].End, span.End)
		} else {
			apart = append(apart, span)
		}
	}
	return apart
}

// find adds the places in the original text at which the needles occur.
func (r reading) find(found []source.Span, normalise rule, needles []string) []source.Span {
	if !slices.ContainsFunc(needles, r.hasLettersOf) {
		return found
	}
	r = r.rewrite(normalise)
	for _, needle := range needles {
		for start := 0; ; start++ {
			skip := strings.Index(r.text[start:], needle)
			if skip < 0 {
				break
			}
			start += skip
			found = append(found, r.origin(start, start+len(needle)))
		}
	}
	return found
}

// hasLettersOf rules out most texts cheaply: it only wants the needle's characters in order.
func (r reading) hasLettersOf(needle string) bool {
	for _, have := range r.text {
		want, size := utf8.DecodeRuneInString(needle)
		if have == want || unicode.ToLower(have) == want || want == ' ' && unicode.IsSpace(have) {
			if needle = needle[size:]; needle == "" {
				return true
			}
		}
	}
	return false
}

func collapse(text string) (replacement string, size int) {
	return " ", len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
}

func loosen(text string) (replacement string, size int) {
	r, size := utf8.DecodeRuneInString(text)
	if unicode.IsSpace(r) {
		return "", size
	}
	if lower := unicode.ToLower(r); lower != r {
		return string(lower), size
	}
	return "", 0
}
