package selector

import (
	"strings"

	"github.com/flow-lsp/flow-lsp/internal/fault"
)

// FillXPath is FillCSS for XPath. Its strings have no escapes, so one that a value's quotes
// would end is written with the other quotes, or with concat().
func FillXPath(parts []Part) (string, error) {
	var out, open strings.Builder
	var quote byte
	hasHoles := false
	for _, part := range parts {
		hasHoles = hasHoles || part.Hole
		switch {
		case part.Hole && quote != 0:
			open.WriteString(part.Text)
			continue
		case part.Hole && (part.Text == "" || strings.ContainsFunc(part.Text, isSyntax)):
			return "", fault.New(fault.BadHoleValue, "a value outside the quotes of an XPath must be one word of letters, digits, `_` and `-`").
				WithHint(`inside quotes it can be any text, as in //a[text()='{{name}}']`)
		}
		for _, b := range []byte(part.Text) {
			switch {
			case quote == 0 && isQuote(b):
				quote = b
			case quote == 0:
				out.WriteByte(b)
			case b == quote:
				out.WriteString(quoteXPath(open.String()))
				open.Reset()
				quote = 0
			default:
				open.WriteByte(b)
			}
		}
	}
	if quote != 0 {
		out.WriteString(string(quote) + open.String())
	}
	if hasHoles && CheckXPath(out.String()) != nil {
		return "", fault.New(fault.BadHoleValue, "with this value in it, the selector is not valid XPath")
	}
	return out.String(), nil
}

func quoteXPath(text string) string {
	switch {
	case !strings.Contains(text, "'"):
		return "'" + text + "'"
	case !strings.Contains(text, `"`):
		return `"` + text + `"`
	}
	return "concat('" + strings.ReplaceAll(text, "'", `', "'", '`) + "')"
}
