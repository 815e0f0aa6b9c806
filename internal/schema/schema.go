// Package schema reads the JSON Schemas of a flow's params and store, and validates values against them.
// A `$ref` is followed only within its own file.
package schema

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/flow-lsp/flow-lsp/internal/finding"
	"github.com/flow-lsp/flow-lsp/internal/source"
)

type object = map[string]any

// Schema is a valid JSON Schema. A nil one accepts everything. It is safe for concurrent use.
type Schema struct {
	// JSON is the schema as it was written.
	JSON any
	// root is the same in the words of draft 2020-12, with only the keywords that matter
	// here. Each `$ref` in it is refPrefix and a key of targets.
	root    any
	targets object
	// validator is built on first use, since a check has no values to validate.
	validator func() (*validator, error)
}

// Parse reads a schema. If it has a mistake, the schema is nil.
func Parse(text string) (*Schema, []finding.Finding) {
	start := len(text) - len(strings.TrimPrefix(text, source.BOM))
	written, mistake := decode(text, start)
	if mistake != nil {
		return nil, []finding.Finding{*mistake}
	}
	r := newReader(written)
	s := &Schema{JSON: written, root: r.read(), targets: r.targets}
	s.validator = sync.OnceValues(func() (*validator, error) { return newValidator(s.root, s.targets) })
	findings := place(text, start, r.notes)
	if slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Severity == finding.Error }) {
		return nil, findings
	}
	return s, findings
}

func (s *Schema) target(schema object) any {
	ref, _ := schema["$ref"].(string)
	return s.targets[strings.TrimPrefix(ref, refPrefix)]
}

// expand returns the schemas with all that they refer to or list under the given keywords.
func (s *Schema) expand(schemas []any, keywords ...string) (all []object) {
	followed := map[any]bool{}
	for queue := slices.Clone(schemas); len(queue) > 0; queue = queue[1:] {
		schema, ok := queue[0].(object)
		if !ok {
			continue
		}
		all = append(all, schema)
		if ref := schema["$ref"]; ref != nil && !followed[ref] {
			followed[ref], queue = true, append(queue, s.target(schema))
		}
		for _, keyword := range keywords {
			queue = append(queue, list(schema[keyword])...)
		}
	}
	return all
}

// at returns every schema that may describe the field at path.
func (s *Schema) at(path []string) []object {
	if s == nil {
		return nil
	}
	schemas := s.expand([]any{s.root}, "allOf", "anyOf", "oneOf")
	for _, name := range path {
		var next []any
		for _, schema := range schemas {
			next = append(next, fieldSchemas(schema, name)...)
		}
		schemas = s.expand(next, "allOf", "anyOf", "oneOf")
	}
	return schemas
}

// fieldSchemas returns the schemas that an object's schema gives one of its fields.
func fieldSchemas(schema object, name string) (schemas []any) {
	if property, ok := fields(schema["properties"])[name]; ok {
		schemas = append(schemas, property)
	}
	byPattern := fields(schema["patternProperties"])
	for _, pattern := range slices.Sorted(maps.Keys(byPattern)) {
		if matches(pattern, name) {
			schemas = append(schemas, byPattern[pattern])
		}
	}
	if other, ok := schema["additionalProperties"]; ok && schemas == nil {
		return []any{other}
	}
	return schemas
}

// itemSchema returns the schema that a list's schema gives one of its items, or nil.
func itemSchema(schema object, index int) any {
	if prefix := list(schema["prefixItems"]); index < len(prefix) {
		return prefix[index]
	}
	return schema["items"]
}

// Types returns the names of the types, such as "integer", that the field at path is said to have. None means unknown.
func (s *Schema) Types(path ...string) []string {
	types := map[string]bool{}
	for _, schema := range s.at(path) {
		for _, name := range list(schema["type"]) {
			types[name.(string)] = true
		}
		allowed := list(schema["enum"])
		if only, ok := schema["const"]; ok {
			allowed = []any{only}
		}
		for _, value := range allowed {
			if schema["type"] == nil {
				types[typeOf(value)] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(types))
}

// Properties returns the names that the object at path is said to have, sorted.
func (s *Schema) Properties(path ...string) []string {
	names := object{}
	for _, schema := range s.at(path) {
		maps.Copy(names, fields(schema["properties"]))
	}
	return slices.Sorted(maps.Keys(names))
}

// Requires reports whether the object must always have a field, whatever its other fields are.
func (s *Schema) Requires(name string) bool {
	return s != nil && slices.ContainsFunc(s.expand([]any{s.root}, "allOf"), func(schema object) bool {
		return slices.Contains(list(schema["required"]), any(name))
	})
}

// WithDefaults returns a copy of value in which each object has the `default` of the properties that it lacks.
func (s *Schema) WithDefaults(value any) any {
	if s == nil {
		return value
	}
	return s.withDefaults([]any{s.root}, value, true)
}

// withDefaults fills a default's own gaps once: with a schema that refers to itself, there would be no end to it.
func (s *Schema) withDefaults(schemas []any, value any, given bool) any {
	all := s.expand(schemas, "allOf")
	switch value := value.(type) {
	case []any:
		filled := make([]any, len(value))
		for i, item := range value {
			var itemSchemas []any
			for _, schema := range all {
				itemSchemas = append(itemSchemas, itemSchema(schema, i))
			}
			filled[i] = s.withDefaults(itemSchemas, item, given)
		}
		return filled
	case object:
		filled := object{}
		schemasOf := func(name string) (schemas []any) {
			for _, schema := range all {
				schemas = append(schemas, fieldSchemas(schema, name)...)
			}
			return schemas
		}
		for name, field := range value {
			filled[name] = s.withDefaults(schemasOf(name), field, given)
		}
		for _, schema := range all {
			for name := range fields(schema["properties"]) {
				if _, present := filled[name]; present {
					continue
				}
				if fallback, ok := s.defaultOf(schemasOf(name)); ok && given {
					filled[name] = s.withDefaults(schemasOf(name), fallback, false)
				} else if ok {
					filled[name] = s.withDefaults(nil, fallback, false)
				}
			}
		}
		return filled
	}
	return value
}

func (s *Schema) defaultOf(schemas []any) (any, bool) {
	for _, schema := range s.expand(schemas, "allOf") {
		if fallback, ok := schema["default"]; ok {
			return fallback, true
		}
	}
	return nil, false
}

func list(value any) []any {
	items, _ := value.([]any)
	return items
}

func fields(value any) object {
	fields, _ := value.(object)
	return fields
}

func typeOf(value any) string {
	switch value.(type) {
	case bool:
		return "boolean"
	case float64:
		return "number"
	case string:
		return "string"
	case []any:
		return "array"
	case object:
		return "object"
	}
	return "null"
}
