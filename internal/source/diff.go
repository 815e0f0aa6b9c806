package source

// Change says that the bytes from Start to OldEnd became those from Start to NewEnd.
type Change struct{ Start, OldEnd, NewEnd int }

// Diff returns the one change that turns before into after.
func Diff(before, after string) Change {
	const stride = 256 // whole strings compare far faster than single bytes
	start, shorter := 0, min(len(before), len(after))
	for start+stride <= shorter && before[start:start+stride] == after[start:start+stride] {
		start += stride
	}
	for start < shorter && before[start] == after[start] {
		start++
	}
	c := Change{start, len(before), len(after)}
	for min(c.OldEnd, c.NewEnd)-stride >= start && before[c.OldEnd-stride:c.OldEnd] == after[c.NewEnd-stride:c.NewEnd] {
		c.OldEnd, c.NewEnd = c.OldEnd-stride, c.NewEnd-stride
	}
	for min(c.OldEnd, c.NewEnd) > start && before[c.OldEnd-1] == after[c.NewEnd-1] {
		c.OldEnd, c.NewEnd = c.OldEnd-1, c.NewEnd-1
	}
	return c
}
