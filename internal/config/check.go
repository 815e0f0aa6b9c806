package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flow-lsp/flow-lsp/internal/finding"
	"github.com/flow-lsp/flow-lsp/internal/source"
	"github.com/flow-lsp/flow-lsp/internal/yamltree"
)

// anchorsPrefix starts the top-level keys that are ignored, and so can hold anchors.
const anchorsPrefix = "x-"

// unknown stands in the cleaned tree for a value that had a mistake.
var unknown = &yamltree.Node{}

// checker compares a tree with the table of keys, and returns a copy that holds only what is valid.
type checker struct {
	text     string
	lines    *source.Lines
	findings []finding.Finding
	hidden   []source.Span
	// reported keeps a mistake in an anchored value from being repeated for each alias.
	reported map[source.Span]bool
	// mistakes counts such repeats too. Strays are the unknown keys that resemble no known one.
	mistakes, strays int
}

// report adds a finding. The result is valid until the next one.
func (c *checker) report(at source.Span, format string, args ...any) *finding.Finding {
	if c.mistakes++; c.reported[at] {
		return &finding.Finding{}
	}
	c.reported[at] = true
	c.findings = append(c.findings, finding.New(finding.InvalidConfig, at, fmt.Sprintf(format, args...)))
	return &c.findings[len(c.findings)-1]
}

// value checks node, which messages call label. What is missing from it is reported at its key.
func (c *checker) value(key *Key, label string, at source.Span, node *yamltree.Node) *yamltree.Node {
	if key.isSecret {
		return c.secret(key, label, at, node)
	}
	isScalar := node.Kind < yamltree.List
	switch {
	case key.Type == Anything:
		return node
	case key.Type == Mapping && (node.Kind == yamltree.Mapping || node.Kind == yamltree.Null):
		return c.mapping(key, label, at, node)
	case node.Kind == yamltree.Null && (key.Required || key.Values != nil):
		c.report(at, "%s needs a value, such as `%s`", label, key.Example)
	case node.Kind == yamltree.Null, key.Type == Flag && node.Kind == yamltree.Bool:
		return node
	case key.Type == List && node.Kind == yamltree.List:
		return c.list(key, label, node)
	case key.Type == Text && isScalar:
		return c.scalar(key, label, node)
	case key.Type == Flag:
		c.report(node.Span, "%s must be `true` or `false`", label)
	default:
		if key.holdsSecrets() {
			c.hide(node)
		}
		wanted := map[Type]string{Text: "text", List: "a list", Mapping: "a mapping"}[key.Type]
		c.report(c.firstLine(node.Span), "%s must be %s, such as `%s`", label, wanted, key.Example)
	}
	return unknown
}

func (c *checker) firstLine(span source.Span) source.Span {
	return source.Span{Start: span.Start, End: source.LineEnd(c.text[:span.End], span.Start)}
}

func (c *checker) scalar(key *Key, label string, node *yamltree.Node) *yamltree.Node {
	if node.Anchored != nil {
		node = node.Anchored
	}
	switch problem := key.format.problem(node.Text); {
	case key.Values != nil && !slices.Contains(key.Values, node.Text):
		f := c.report(node.Span, "%s must be %s", label, finding.List(key.Values, "or"))
		if nearest := finding.Nearest(node.Text, key.Values); nearest != "" {
			f.Fixes = replaceWith(node, nearest)
		}
	case key.nonEmpty && strings.TrimSpace(node.Text) == "":
		c.report(node.Span, "%s is empty; give it a value, such as `%s`", label, key.Example)
	case problem != "":
		c.report(node.Span, "%s must %s", label, problem)
	default:
		return node
	}
	return unknown
}

func (c *checker) list(key *Key, label string, node *yamltree.Node) *yamltree.Node {
	if key.nonEmpty && len(node.Items) == 0 {
		c.report(node.Span, "%s is empty; give it items, such as `%s`", label, key.Example)
		return unknown
	}
	clean := &yamltree.Node{Kind: yamltree.List}
	for _, item := range node.Items {
		if item.Kind == yamltree.Null {
			c.report(item.Span, "an item of %s has no value; remove it, or write it in quotes", label)
		} else if item = c.value(key.Each, "an item of "+label, item.Span, item); item != unknown {
			clean.Items = append(clean.Items, item)
		}
	}
	return clean
}

func (c *checker) mapping(key *Key, label string, at source.Span, node *yamltree.Node) *yamltree.Node {
	clean := &yamltree.Node{Kind: yamltree.Mapping}
	present := make(map[string]bool, len(node.Entries))
	for _, entry := range node.Entries {
		present[entry.Key.Text] = true
	}
	straysBefore := c.strays
	// open is the entry just read, if the user chooses its keys.
	var open *yamltree.Node
	for _, entry := range node.Entries {
		name := *entry.Key
		if problem := key.names.problem(name.Text); problem != "" {
			c.report(name.Span, "the name %s must %s", finding.Quote(name.Text), problem)
		}
		child := key.Key(name.Text)
		if child == nil && key == Root() && strings.HasPrefix(name.Text, anchorsPrefix) {
			continue
		}
		// Reading an unknown key as what it was meant to be, a known one misspelt
		// or one more of the entry above, keeps flows from being blamed for it.
		if child == nil {
			if child = c.unknownKey(key, label, entry); child == nil {
				c.strays++
				if open != nil {
					open.Entries = append(open.Entries, yamltree.Entry{Key: entry.Key, Value: unknown})
				}
			}
			if child == nil || present[child.Name] {
				continue
			}
			name.Text, present[child.Name] = child.Name, true
		}
		value := c.value(child, finding.Quote(name.Text), name.Span, entry.Value)
		clean.Entries, open = append(clean.Entries, yamltree.Entry{Key: &name, Value: value}), nil
		if child.Type == Mapping && child.Each != nil && value != unknown {
			open = value
		}
	}
	for _, child := range key.Keys {
		if child.Required && !present[child.Name] && c.strays == straysBefore {
			c.report(at, "%s needs a `%s`, such as `%s: %s`", label, child.Name, child.Name, child.Example)
		}
	}
	return clean
}

// unknownKey reports a key that its mapping does not have, and returns the one that was probably meant, or nil.
func (c *checker) unknownKey(parent *Key, label string, entry yamltree.Entry) *Key {
	name := entry.Key
	names := make([]string, len(parent.Keys))
	for i, key := range parent.Keys {
		names[i] = key.Name
	}
	nearest := finding.Nearest(name.Text, names)
	if nearest == "" || parent.Key(nearest).holdsSecrets() {
		c.hide(entry.Value)
	}
	switch {
	case nearest != "":
		c.report(name.Span, "%s has no key %s; did you mean `%s`?", label, finding.Quote(name.Text), nearest).Fixes = replaceWith(name, nearest)
		return parent.Key(nearest)
	case entry.Value.Kind == yamltree.Null && (parent.isSecret || strings.Contains(name.Text, ":")):
		// As in `{ hunter2 }` or `{ env:NAME }`, the key may really be a value.
		c.hide(name)
		c.report(name.Span, "this is not a key of %s, whose keys are %s, each followed by `:` and a space", label, finding.List(names, "and"))
	case parent.Name == "rules":
		c.report(name.Span, "%s is not the code of a diagnostic; `flow-lsp explain` lists them", finding.Quote(name.Text))
	default:
		c.report(name.Span, "%s has no key %s; its keys are %s", label, finding.Quote(name.Text), finding.List(names, "and"))
	}
	return nil
}

func replaceWith(node *yamltree.Node, text string) []finding.Fix {
	return []finding.Fix{{Title: "Write `" + text + "`", Edits: []source.Edit{{Span: node.Inner(), Text: text}}}}
}
