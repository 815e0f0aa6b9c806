package exec

import (
	"github.com/flow-lsp/flow-lsp/internal/params"
	"github.com/flow-lsp/flow-lsp/internal/value"
)

func (r *run) params() (*value.Object, error) {
	given, err := params.Read(r.ParamsFile, r.Params, "the params")
	if err != nil {
		return nil, err
	}
	return params.Complete(given, r.ParamTexts, r.project)
}
