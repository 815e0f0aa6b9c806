package runbook

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/flow-lsp/flow-lsp/internal/source"
	"github.com/flow-lsp/flow-lsp/internal/yamltree"
)

// IsYAML reports whether a file's name allows it to be a runbook.
func IsYAML(path string) bool {
	extension := filepath.Ext(path)
	return strings.EqualFold(extension, ".yaml") || strings.EqualFold(extension, ".yml")
}

// isNamed reports whether a file's name makes it a runbook, whatever it holds.
func isNamed(path string) bool {
	return IsYAML(path) && strings.EqualFold(filepath.Ext(strings.TrimSuffix(path, filepath.Ext(path))), ".runbook")
}

// Is reports whether a YAML file is a runbook, by its name or its steps. A broken one still is.
func Is(path, text string) bool { return isNamed(path) || Read(path, text) != nil }

// Read is Parse for a file that may be other YAML, for which it returns nil.
func Read(path, text string) *Runbook {
	if isNamed(path) {
		return Parse(text)
	}
	has := func(word string) bool { return strings.Contains(text, word) }
	if mayBe := has("steps") && (has("ordinal") || has("action") && has("type")); !mayBe {
		return nil
	}
	document, unquoted := readYAML(text)
	if document.Root == nil && !looksLikeSteps(text) || document.Root != nil && !slices.ContainsFunc(document.Root.Get("steps").List(), isStep) {
		return nil
	}
	return read(text, document, unquoted)
}

func isStep(item *yamltree.Node) bool {
	return item.Get("ordinal") != nil || item.Get("action").Get("type") != nil
}

var (
	// stepsBlock runs from a top-level `steps` to the next top-level key.
	stepsBlock = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?ms)(?:^|\A(?:---)?\s*\{.*?)["']?steps["']?[ \t]*:(.*?)(?:^\w+:|\z)`)
	})
	// stepSign is an `ordinal`, or an `action` that holds keys and is followed by a `type`.
	stepSign = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)[\s{,"']ordinal["']?[ \t]*:|[\s{,"']action["']?[ \t]*:[ \t]*(?:&\S+[ \t]*)?(?:[#\r\n]|\{(?:\s|\b|["']))(?:.*?[\s,"'])?type["']?[ \t]*:`)
	})
)

// looksLikeSteps judges a text that does not parse.
func looksLikeSteps(text string) bool {
	block := stepsBlock().FindStringSubmatch(strings.TrimPrefix(text, source.BOM))
	if block == nil {
		return false
	}
	hasAlias := strings.Contains(block[1], " *") || strings.Contains(block[1], "[*")
	return stepSign().MatchString(block[1]) || hasAlias && stepSign().MatchString(text)
}
