package analysis

import (
	"strings"

	"github.com/flow-lsp/flow-lsp/grammar/ast"
	"github.com/flow-lsp/flow-lsp/internal/finding"
	"github.com/flow-lsp/flow-lsp/internal/selector"
	"github.com/flow-lsp/flow-lsp/internal/source"
)

// unknownRole finds a role that ARIA does not have.
func unknownRole(p *pass, strategy *ast.Strategy) {
	if strategy.Kind.Text != "role" {
		return
	}
	role, ok := constantName(strategy.Value)
	if !ok || selector.IsRole(role.Text) {
		return
	}
	r := p.report(finding.UnknownRole, role, "%s is not an ARIA role", finding.Quote(role.Text))
	meant := rolesOfTags[strings.ToLower(role.Text)]
	if meant == "" {
		meant, _ = p.nearest(role.Text, roleNames)
	}
	if meant == "" {
		r.Message += "; the first string is a role such as `button`, `link` or `textbox`, and the second is the element's name"
		return
	}
	r.Message += "; did you mean `" + meant + "`?"
	r.fix("Write `\""+meant+"\"`", source.Edit{Span: role.Span, Text: `"` + meant + `"`})
}

// rolesOfTags are for those who write an element's name in HTML, or its everyday one.
var rolesOfTags = map[string]string{
	"a": "link", "anchor": "link", "input": "textbox", "textarea": "textbox", "field": "textbox", "textfield": "textbox",
	"password": "textbox", "select": "combobox", "dropdown": "combobox", "submit": "button", "btn": "button",
	"h1": "heading", "h2": "heading", "h3": "heading", "tr": "row", "td": "cell", "th": "columnheader",
	"ul": "list", "li": "listitem", "nav": "navigation", "modal": "dialog", "image": "img",
}

func roleNames() (names []string) {
	for _, role := range selector.Roles {
		names = append(names, role.Name)
	}
	return names
}
