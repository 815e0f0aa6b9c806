package finding

import "strings"

// maxQuoted is in bytes.
const maxQuoted = 60

// Quote puts a piece of the user's text in a message: in backticks, on one line, and cut if it is long.
func Quote(text string) string {
	shown := text
	if len(text) > maxQuoted {
		shown = strings.ToValidUTF8(text[:maxQuoted], "")
	}
	if i := strings.IndexAny(shown, "\r\n"); i >= 0 {
		shown = shown[:i]
	}
	if len(shown) < len(text) {
		shown += "…"
	}
	return "`" + strings.ToValidUTF8(shown, "\ufffd") + "`"
}
