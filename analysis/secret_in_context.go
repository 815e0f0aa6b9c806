package analysis

import (
	"github.com/flow-lsp/flow-lsp/grammar/ast"
	"github.com/flow-lsp/flow-lsp/internal/finding"
	"github.com/flow-lsp/flow-lsp/internal/semantics"
)

// secretInQuestion finds a secret in what `decide` or `infer` sends to the model.
func secretInQuestion(p *pass, ask *ast.Ask) {
	for _, sent := range append([]ast.Expr{ask.Prompt}, ask.Context...) {
		if secrets := p.SecretsIn(sent); len(secrets) > 0 {
			p.reportSecret(finding.SecretInContext, sent, secrets[0], "would be sent to the model by `"+ask.Verb.Text+"`; leave it out")
			return
		}
	}
}

// secretInSelect finds a secret as the value that the model is asked to pick an option for.
func secretInSelect(p *pass, action *ast.Action) {
	if !action.UsingAI {
		return
	}
	if secrets := p.SecretsIn(action.Value); len(secrets) > 0 {
		p.reportSecret(finding.SecretInContext, action.Value, secrets[0], "would be sent to the model; remove `using ai`, and give the option's exact value or label")
	}
}

// reportSecret reports that a secret arrives at a place, with the route that it took.
func (p *pass) reportSecret(code Code, at ast.Expr, secret semantics.Secret, consequence string) {
	route := secret.Route()
	if len(route) == 0 {
		p.report(code, secret.Read, "the secret %s %s", p.quote(secret.Read), consequence)
		return
	}
	r := p.report(code, at, "%s holds the secret %s, which %s", p.quote(at), p.quote(secret.Read), consequence).
		related(secret.Read, "the secret is read here")
	for _, hop := range route {
		if p.File.Text[hop.Start] == '$' {
			r.related(hop, "it goes into "+p.quote(hop))
		} else {
			r.related(hop, "it is stored as "+p.quote(hop))
		}
	}
}
