package source

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestPositions(t *testing.T) {
	text := BOM + "a😀é\r\nb\rc\n\nd"
	for _, c := range []struct {
		before  string
		line    int
		columns [3]int
	}{
		{"a", 0, [3]int{0, 0, 0}}, {"é", 0, [3]int{2, 3, 5}}, {"\r\n", 0, [3]int{3, 4, 7}},
		{"b", 1, [3]int{}}, {"c", 2, [3]int{}}, {"d", 4, [3]int{}},
	} {
		offset, lines := strings.Index(text, c.before), NewLines(text)
		for _, unit := range []Unit{Characters, UTF16, Bytes} {
			want := Position{c.line, c.columns[unit]}
			if got := lines.Position(offset, unit); got != want || lines.Offset(want, unit) != offset {
				t.Errorf("%q in unit %d: got %v and %d", c.before, unit, got, lines.Offset(want, unit))
			}
		}
	}
}

func TestAPositionOutOfRangeIsTheNearestPlace(t *testing.T) {
	lines := NewLines("😀\r\nb")
	for at, want := range map[Position]int{{0, 1}: 0, {0, 9}: 4, {7, 0}: 7} {
		if got := lines.Offset(at, UTF16); got != want {
			t.Errorf("%v: got %d, want %d", at, got, want)
		}
	}
}

func TestPositionsInAnyOrder(t *testing.T) {
	r, text := rand.New(rand.NewPCG(1, 1)), strings.Repeat("é", 200)
	lines := NewLines(text)
	for range 500 {
		if column := r.IntN(200); lines.Position(2*column, Characters).Column != column {
			t.Fatal(column)
		}
	}
}

func TestDiff(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 500 {
		before := strings.Repeat("ab", r.IntN(600))
		start := r.IntN(len(before) + 1)
		end := min(len(before), start+r.IntN(4))
		after := before[:start] + "abc"[:r.IntN(4)] + before[end:]
		c := Diff(before, after)
		if Apply(before, Replace(Span{c.Start, c.OldEnd}, after[c.Start:c.NewEnd])) != after || c.OldEnd-c.Start > 3 {
			t.Fatalf("%+v for an edit at %d", c, start)
		}
	}
}

func TestRemoval(t *testing.T) {
	for text, want := range map[string]string{
		"a\r\n  X \r\nb": "a\r\nb", "a X\nb": "a\nb", "  X b": "  b", "a\n X": "a\n",
	} {
		at := strings.Index(text, "X")
		if got := Apply(text, []Edit{Removal(text, Span{at, at + 1})}); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
