package selector

import (
	"slices"
	"strings"
)

// Candidate is one way to name an element, as internal/browser/page/nearest.js found it, not masked.
type Candidate struct {
	// Value is from Attribute if that is set, a label to find with Role if that is, and otherwise text.
	Value     string `json:"value"`
	Attribute string `json:"attribute"`
	Role      string `json:"role"`
	// Context is the longer text that Value was taken from.
	Context string `json:"context"`
}

const (
	maxSuggestions   = 3
	maxSuggestedText = 60
)

// Suggest writes the first few candidates as selectors, and leaves out any that holds a secret or a
// part of one. mask may be nil.
func Suggest(candidates []Candidate, mask func(string) string) []Strategy {
	if mask == nil {
		mask = unmasked
	}
	var strategies []Strategy
	for _, candidate := range candidates {
		if strategy := candidate.strategy(); !candidate.Reveals(mask) && !slices.Contains(strategies, strategy) {
			strategies = append(strategies, strategy)
		}
	}
	return strategies[:min(len(strategies), maxSuggestions)]
}

// Reveals reports whether the value holds a secret, or a part of one that its context holds.
func (c Candidate) Reveals(mask func(string) string) bool {
	value := collapse(c.Value)
	return tidy(c.Value, mask) != value ||
		strings.Count(tidy(c.Context, mask), value) < strings.Count(collapse(c.Context), value)
}

func (c Candidate) strategy() Strategy {
	p := cssParser{cursor: cursor{text: c.Value}}
	isPlainName := p.ident() == c.Value && !strings.ContainsFunc(c.Value, isSyntax)
	switch {
	case c.Attribute == "id" && isPlainName:
		return Strategy{Kind: CSS, Value: "#" + c.Value}
	case c.Attribute == "class" && isPlainName:
		return Strategy{Kind: CSS, Value: "." + c.Value}
	case c.Attribute == "class":
		return Strategy{Kind: CSS, Value: "[class~=" + quoteCSS(c.Value) + "]"}
	case c.Attribute != "":
		return Strategy{Kind: CSS, Value: "[" + c.Attribute + "=" + quoteCSS(c.Value) + "]"}
	}
	// A text or a name matches by any part, so its first words are enough.
	text := collapse(c.Value)
	if len(text) > maxSuggestedText {
		text = cutBytes(text, maxSuggestedText)
		if lastWord := strings.LastIndexByte(text, ' '); lastWord > 0 {
			text = text[:lastWord]
		}
	}
	if IsRole(c.Role) {
		return Strategy{Kind: Role, Value: c.Role, Name: text}
	}
	return Strategy{Kind: Text, Value: text}
}
