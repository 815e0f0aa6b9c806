package source

import (
	"cmp"
	"slices"
)

// Join sorts spans, drops the empty ones, and unites those that overlap.
func Join(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	var result []Span
	for _, span := range spans {
		if last := len(result) - 1; last >= 0 && span.Start <= result[last].End {
			result[last].End = max(result[last].End, span.End)
		} else if span.End > span.Start {
			result = append(result, span)
		}
	}
	return result
}
