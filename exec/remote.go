package exec

import "github.com/flow-lsp/flow-lsp/internal/fault"

// remoteAddress returns where the running browser is, unless the request also says how to start one.
func (r *run) remoteAddress() (string, error) {
	switch {
	case r.Browser != "":
		return "", fault.New(fault.InvalidParams, "--browser names a browser to start, and --cdp one that is running; give only one of them")
	case r.Headed:
		return "", fault.New(fault.InvalidParams, "--headed cannot be used with --cdp: whoever starts that browser decides whether it is shown")
	}
	return r.vault.Expand("--cdp", r.CDP)
}
