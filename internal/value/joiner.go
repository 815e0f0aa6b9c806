package value

import "strings"

// longText is the length from which copying a text to add to it starts to cost.
const longText = 4 << 10

// Joiner joins texts. It adds to its last few long results in place, so
// that building a text in a loop takes linear time. Its zero value is ready.
type Joiner struct {
	recent [4]strings.Builder
	oldest int
}

// Join returns left followed by right, unless that would pass the limit.
func (j *Joiner) Join(left, right string) (string, error) {
	if err := CheckSize(len(left) + len(right)); err != nil {
		return "", err
	}
	if len(left) < longText {
		return left + right, nil
	}
	for i := range j.recent {
		if text := &j.recent[i]; text.String() == left { // at once, as they share their bytes
			text.WriteString(right)
			return text.String(), nil
		}
	}
	text := &j.recent[j.oldest]
	j.oldest = (j.oldest + 1) % len(j.recent)
	text.Reset()
	text.Grow(len(left) + len(right))
	text.WriteString(left)
	text.WriteString(right)
	return text.String(), nil
}
