package schema

import (
	"encoding/json"
	"maps"
	"math"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// Violation is one way in which a value does not fit its schema.
type Violation struct {
	// Path is the place in the value, such as $params.items[2].id.
	Path string
	// Message finishes a sentence that starts with the path.
	Message string
}

func (v Violation) String() string { return "`" + v.Path + "` " + v.Message }

// Validate returns what is wrong with value, which is decoded JSON and is called root in messages.
func (s *Schema) Validate(root string, value any) []Violation {
	if s == nil {
		return nil
	}
	v, err := s.validator()
	if err == nil {
		err = v.resolved.Validate(value)
	}
	if err == nil && !v.partial {
		return nil
	}
	// The library stops at the first violation, and words it in terms of the schema.
	violations := (&explainer{s, map[visit]bool{}}).explain(s.root, root, value)
	if violations == nil && err != nil {
		cause := err.Error()
		for strings.HasPrefix(cause, "validating ") && strings.Contains(cause, ": ") {
			_, cause, _ = strings.Cut(cause, ": ")
		}
		keyword, _, _ := strings.Cut(cause, ":") // the rest may quote the value
		return []Violation{{root, "does not satisfy the schema's `" + keyword + "`"}}
	}
	return violations
}

type validator struct {
	resolved *jsonschema.Resolved
	// partial means that the library was not given everything, and only the explainer knows the rest.
	partial bool
}

func newValidator(root any, targets object) (*validator, error) {
	v := &validator{}
	whole := object{"allOf": []any{root}, "$defs": targets}
	resolved, err := resolve(v.forLibrary(whole))
	v.resolved = resolved
	return v, err
}

// forLibrary copies a schema without what the library gets wrong: JavaScript's patterns, and multiples of a fraction.
func (v *validator) forLibrary(value any) any {
	schema, ok := value.(object)
	if !ok {
		return value
	}
	out := maps.Clone(schema)
	for keyword, value := range schema {
		switch keyword {
		case "enum", "const", "default", "dependentRequired", "required", "type":
		case "pattern", "multipleOf":
			pattern, _ := value.(string)
			if step, _ := value.(float64); !isLinear(pattern) || step != math.Trunc(step) {
				v.partial = true
				delete(out, keyword)
			}
		case "properties", "patternProperties", "dependentSchemas", "$defs":
			members := object{}
			for name, member := range fields(value) {
				if keyword == "patternProperties" && !isLinear(name) {
					v.partial, name, member = true, "", true
				}
				members[name] = v.forLibrary(member)
			}
			out[keyword] = members
		case "allOf", "anyOf", "oneOf", "prefixItems":
			items := make([]any, len(list(value)))
			for i, item := range list(value) {
				items[i] = v.forLibrary(item)
			}
			out[keyword] = items
		default:
			out[keyword] = v.forLibrary(value)
		}
	}
	return out
}

// resolve hands a schema to the library. With no loader, it cannot reach a file or the network.
func resolve(schema any) (*jsonschema.Resolved, error) {
	text, err := json.Marshal(schema)
	if err != nil {
		return nil, err
	}
	var parsed jsonschema.Schema
	if err := json.Unmarshal(text, &parsed); err != nil {
		return nil, err
	}
	return parsed.Resolve(nil)
}
