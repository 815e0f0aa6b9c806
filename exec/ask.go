package exec

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"time"

	"github.com/flow-lsp/flow-lsp/grammar/ast"
	"github.com/flow-lsp/flow-lsp/internal/fault"
	"github.com/flow-lsp/flow-lsp/internal/model"
	"github.com/flow-lsp/flow-lsp/internal/selector"
	"github.com/flow-lsp/flow-lsp/internal/value"
)

func (r *run) newModel(mode model.Mode) *model.Model {
	return &model.Model{
		Mode:       mode,
		Recording:  strings.TrimSuffix(r.Path, filepath.Ext(r.Path)) + ".model.json",
		Endpoint:   r.endpoint,
		Mask:       r.vault.Mask,
		OnExchange: func(sent, reply string) { r.events.modelAsked(sent, reply, mode == model.Replay) },
	}
}

func (r *run) endpoint(ctx context.Context) (endpoint model.Endpoint, err error) {
	llm := r.project.Config.LLM
	// With neither a provider nor an address, the page would go to a server that nobody chose.
	if llm.Model == "" || llm.Provider == "" && llm.BaseURL == "" {
		return endpoint, fault.New(fault.ModelError, "no model is configured").
			WithHint("give `llm` a `provider` and a `model` in flow.config.yaml, or use recorded answers with `--model replay`")
	}
	var modelErr, urlErr error
	endpoint.Provider = llm.Provider
	endpoint.Model, modelErr = r.vault.Expand("llm.model", llm.Model)
	endpoint.BaseURL, urlErr = r.expandURL("llm.baseUrl", llm.BaseURL)
	if err := cmp.Or(modelErr, urlErr); err != nil {
		return endpoint, fault.New(fault.ModelError, "%v", err) // too late for invalid-config: steps have run
	}
	if llm.APIKey != nil {
		endpoint.Key, err = r.vault.Read(ctx, "llm.apiKey", llm.APIKey)
		endpoint.Key = strings.TrimSpace(endpoint.Key)
	}
	return endpoint, err
}

func (r *run) consult(ctx context.Context, question model.Question) (value.Value, error) {
	defer func() { r.lastAsked = time.Now() }()
	return r.model.Ask(ctx, question)
}

// ask is `decide` and `infer`.
func (r *run) ask(ctx context.Context, expr *ast.Ask) (value.Value, error) {
	prompt, err := r.text(ctx, expr.Prompt)
	if err != nil {
		return nil, err
	}
	question := model.Question{Kind: model.Kind(expr.Verb.Text), Prompt: prompt}
	for _, item := range expr.Context {
		datum, err := r.datum(ctx, item)
		if err != nil {
			return nil, r.at(item, err)
		}
		question.Data = append(question.Data, datum)
	}
	return r.consult(ctx, question)
}

func (r *run) datum(ctx context.Context, item ast.Expr) (model.Datum, error) {
	if variable, ok := item.(*ast.Variable); ok && variable.Name == "page" {
		if r.tab == nil {
			return model.Datum{}, errOutsidePlatform()
		}
		outline, err := r.tab.page.Outline(ctx, nil, model.MaxOutline, timeoutOf(nil))
		return model.Datum{Source: "page", Value: outline}, err
	}
	if fragment, ok := item.(*ast.Fragment); ok {
		query, err := r.query(ctx, fragment.Selector)
		if err != nil {
			return model.Datum{}, err
		}
		outline, err := r.tab.page.Outline(ctx, &query, model.MaxOutline, timeoutOf(nil))
		return model.Datum{Source: "fragment", Value: outline}, err
	}
	v, err := r.eval(ctx, item)
	return model.Datum{Source: nameOf(item), Value: v}, err
}

// nameOf returns what a prompt is likely to call an item of its context.
func nameOf(item ast.Expr) string {
	switch item := item.(type) {
	case *ast.Variable:
		return item.Name
	case *ast.Field:
		return nameOf(item.X) + "." + item.Name.Text
	}
	return "value"
}

// pickOptions replaces each wish with the value of the option that the model takes it to mean.
func (r *run) pickOptions(ctx context.Context, query selector.Query, wishes []string, timeout time.Duration) error {
	options, err := r.tab.page.Options(ctx, query, timeout)
	if err != nil {
		return err
	}
	question := model.Question{Kind: model.Select}
	for _, option := range options {
		question.Options = append(question.Options, model.Option(option))
	}
	for i, wish := range wishes {
		question.Prompt = wish
		index, err := r.consult(ctx, question)
		if err != nil {
			return err
		}
		wishes[i] = options[int(index.(float64))].Value
	}
	return nil
}
