package rows

import (
	"cmp"
	"regexp"
	"slices"
)

// headerWithin is the number of rows, not counting empty ones, among which the header is looked for.
const headerWithin = 100

// separators are in the order in which a tie is settled.
const separators = ",;\t|"

// separatorLine is Excel's way to name the separator. Saved again, it is padded like any row.
var separatorLine = regexp.MustCompile(`\A"?(?i:sep)=([,;\t|:^~])"?[,;\t ]*(?:\n|\z)`)

// header is the row that names the columns.
type header struct {
	record
	separator rune
	// above are the records before it, and below is the one after it, if any.
	above, below []record
	// rank orders candidates: by the params named, then those nearly named, then by how much it looks like a table.
	rank []int
}

// findHeader tries each separator, and takes the first row that names the most params. It is nil in an empty file.
func findHeader(text *snapshot, m *matcher) (best *header) {
	candidates, after := separators, 0
	if match := separatorLine.FindStringSubmatch(text.start()); match != nil {
		candidates, after = match[1], 1
	}
	for _, separator := range candidates {
		var first []record
		for r := range records(text, separator, after) {
			if first = append(first, r); len(first) > headerWithin {
				break
			}
		}
		if h := headerAmong(first, m); h != nil && (best == nil || slices.Compare(h.rank, best.rank) > 0) {
			best, h.separator = h, separator
		}
	}
	return best
}

func headerAmong(first []record, m *matcher) *header {
	if len(first) == 0 {
		return nil
	}
	// Where names do not tell, the header is the first row that is as full as rows usually are.
	byFill, byWidth := map[int]int{}, map[int]int{}
	for _, r := range first {
		byFill[filled(r.cells)]++
		byWidth[len(r.cells)]++
	}
	usual := filled(slices.MaxFunc(first, func(a, b record) int {
		return cmp.Or(byFill[filled(a.cells)]-byFill[filled(b.cells)], filled(a.cells)-filled(b.cells))
	}).cells)
	at := slices.IndexFunc(first, func(r record) bool { return filled(r.cells) >= usual })

	named, nearly := m.count(first[at].cells)
	for i, r := range first[:min(len(first), headerWithin)] {
		n, near := m.count(r.cells)
		if order := cmp.Or(n-named, near-nearly); n > named || order > 0 && named == 0 || order == 0 && n > 0 && i < at && !isTitle(r, first[at]) {
			at, named, nearly = i, n, near
		}
	}
	// A row that cannot be parsed may be the header.
	if broken := slices.IndexFunc(first[:at], func(r record) bool { return r.err != nil }); broken >= 0 && named == 0 {
		at = broken
	}
	h := &header{record: first[at], above: first[:at], below: first[at+1 : min(at+2, len(first))]}
	h.rank = []int{named, nearly, min(filled(h.cells), 2), byWidth[len(h.cells)], len(h.cells)}
	return h
}

// isTitle reports whether a row that names a param is too short to be the header, as "Invoice" above "Invoice,Customer".
func isTitle(r, header record) bool { return filled(r.cells) == 1 && filled(header.cells) > 1 }

// followsData reports whether the line right above has numbers and text just where the first row has, as when
// a sheet was sorted along with its header. To skip it as a title would lose a row.
func (h *header) followsData() bool {
	if len(h.above) == 0 || len(h.below) == 0 {
		return false
	}
	above, below := h.above[len(h.above)-1], h.below[0]
	return above.lastLine+1 == h.line && len(above.cells) > 1 && filled(above.cells) > 1 && slices.ContainsFunc(above.cells, isFigure) &&
		slices.EqualFunc(above.cells, below.cells, func(a, b string) bool { return isFigure(a) == isFigure(b) })
}

var isFigure = regexp.MustCompile(`^-?\d+(?:[.,]\d+)?$`).MatchString
