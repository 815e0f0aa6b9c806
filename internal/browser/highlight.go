package browser

import (
	"context"

	"github.com/flow-lsp/flow-lsp/internal/selector"
)

// Matches counts what a selector finds.
type Matches struct {
	All     int `json:"all"`
	Visible int `json:"visible"`
}

// Highlight outlines the matches in place of any earlier ones, and counts them.
func (p *Page) Highlight(ctx context.Context, query selector.Query) (matches Matches, err error) {
	p.ClearHighlight()
	err = p.perform(ctx, "look at the page", query, 0, func(ctx context.Context, s *step) error {
		s.once = true
		matches, err = retry(ctx, p, s, func(ctx context.Context, in *scope) (look[Matches], error) {
			p.highlighted = in.world()
			return asking[Matches](s, "highlightMatches")(ctx, in)
		})
		return err
	})
	return matches, err
}

// ClearHighlight puts the page back as it was. That is done before any later command reaches the page.
func (p *Page) ClearHighlight() {
	if p.highlighted != nil {
		p.highlighted.begin("clearHighlight")
		p.highlighted = nil
	}
}
