package schema

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/flow-lsp/flow-lsp/internal/finding"
)

// maxShown is the longest text that a message quotes. It never quotes a part: that could not be masked.
const maxShown = 60

// demands word the keywords that look at one value alone.
var demands = []struct{ keyword, wording string }{
	{"const", "must be %s"}, {"enum", "must be %s"},
	{"minimum", "must be at least %s"}, {"maximum", "must be at most %s"},
	{"exclusiveMinimum", "must be more than %s"}, {"exclusiveMaximum", "must be less than %s"},
	{"multipleOf", "must be a multiple of %s"}, {"pattern", "must match the pattern %s"},
	{"minLength", "must have a length of at least %s"}, {"maxLength", "must have a length of at most %s"},
	{"minItems", "must have a length of at least %s"}, {"maxItems", "must have a length of at most %s"},
	{"minProperties", "must have at least %s of its fields"}, {"maxProperties", "must have at most %s of its fields"},
	{"uniqueItems", "must not hold an item twice%.0s"},
}

var typeWords = map[string]string{
	"string": "text", "number": "a number", "integer": "a whole number", "boolean": "true or false",
	"object": "an object", "array": "a list", "null": "null",
}

// explainer follows a schema into a value, and says what is wrong at each place. It may miss a violation, but invents none.
type explainer struct {
	*Schema
	// following keeps a reference that leads back to itself from being followed for ever.
	following map[visit]bool
}

type visit struct{ ref, path string }

func (e *explainer) explain(written any, path string, v any) (found []Violation) {
	if written == false {
		return []Violation{{path, "is not allowed"}}
	}
	schema := fields(written)
	if schema == nil {
		return nil
	}
	if types := list(schema["type"]); types != nil && !satisfies("type", types, v) {
		words := make([]string, len(types))
		for i, name := range types {
			words[i] = typeWords[name.(string)]
		}
		return []Violation{{path, fmt.Sprintf("must be %s, not %s", strings.Join(words, " or "), describe(v))}}
	}
	for _, demand := range demands {
		if wanted, ok := schema[demand.keyword]; ok && !satisfies(demand.keyword, wanted, v) {
			found = append(found, Violation{path, fmt.Sprintf(demand.wording, wording(demand.keyword, wanted)) + ", and is " + describe(v)})
		}
	}
	if ref, ok := schema["$ref"].(string); ok && !e.following[visit{ref, path}] {
		e.following[visit{ref, path}] = true
		found = append(found, e.explain(e.target(schema), path, v)...)
		delete(e.following, visit{ref, path})
	}
	for _, part := range list(schema["allOf"]) {
		found = append(found, e.explain(part, path, v)...)
	}
	if condition, ok := schema["if"]; ok {
		found = append(found, e.conditional(schema, condition, path, v)...)
	}
	found = append(found, e.alternatives(list(schema["anyOf"]), path, v)...)
	found = append(found, e.alternatives(list(schema["oneOf"]), path, v)...)
	for i, item := range list(v) {
		found = append(found, e.explain(itemSchema(schema, i), fmt.Sprintf("%s[%d]", path, i), item)...)
	}
	if given, ok := v.(object); ok {
		found = append(found, e.object(schema, path, given)...)
	}
	return found
}

func (e *explainer) object(schema object, path string, given object) (found []Violation) {
	require := func(names any, reason string) {
		for _, name := range list(names) {
			if _, ok := given[name.(string)]; !ok {
				found = append(found, Violation{path + "." + name.(string), "is required" + reason})
			}
		}
	}
	require(schema["required"], "")
	for _, name := range slices.Sorted(maps.Keys(given)) {
		require(fields(schema["dependentRequired"])[name], " along with `"+name+"`")
		found = append(found, e.explain(fields(schema["dependentSchemas"])[name], path, given)...)
		if e.explain(schema["propertyNames"], path+"."+name, name) != nil {
			found = append(found, Violation{path + "." + name, "has a name that the schema does not allow"})
		}
		for _, field := range fieldSchemas(schema, name) {
			if field != false {
				found = append(found, e.explain(field, path+"."+name, given[name])...)
				continue
			}
			message := "is not allowed"
			if nearest := finding.Nearest(name, slices.Sorted(maps.Keys(fields(schema["properties"])))); nearest != "" && nearest != name {
				message += "; did you mean `" + nearest + "`?"
			}
			found = append(found, Violation{path + "." + name, message})
		}
	}
	return found
}

func (e *explainer) conditional(schema object, condition any, path string, v any) []Violation {
	judge, err := newValidator(condition, e.targets)
	switch {
	case err != nil:
		return nil
	case judge.resolved.Validate(v) == nil && e.explain(condition, path, v) == nil:
		return e.explain(schema["then"], path, v)
	}
	return e.explain(schema["else"], path, v)
}

func (e *explainer) alternatives(schemas []any, path string, v any) []Violation {
	var reasons []string
	for _, schema := range schemas {
		found := e.explain(schema, path, v)
		if found == nil {
			return nil
		}
		reasons = append(reasons, found[0].String())
	}
	if reasons == nil {
		return nil
	}
	return []Violation{{path, "fits none of the schema's alternatives: " + strings.Join(reasons, "; or ")}}
}

func satisfies(keyword string, wanted, v any) bool {
	switch keyword {
	case "pattern":
		text, isText := v.(string)
		return !isText || matches(wanted.(string), text)
	case "multipleOf": // in floating point, 19.99 / 0.01 is only nearly whole
		number, _ := v.(float64)
		times := number / wanted.(float64)
		return math.Abs(times-math.Round(times)) <= 1e-15*math.Abs(times)
	}
	alone, err := resolve(object{keyword: wanted})
	return err != nil || alone.Validate(v) == nil
}

func wording(keyword string, wanted any) string {
	if keyword == "pattern" {
		return "`" + wanted.(string) + "`"
	}
	if keyword != "enum" {
		return quote(wanted)
	}
	var options []string
	for _, option := range list(wanted) {
		options = append(options, quote(option))
	}
	return finding.List(options, "or")
}

func describe(v any) string {
	switch v := v.(type) {
	case []any:
		return fmt.Sprintf("a list of %d", len(v))
	case object:
		return "an object"
	case string:
		if len(v) > maxShown {
			return "a long text"
		}
	}
	return quote(v)
}

func quote(v any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		return fmt.Sprint(v)
	}
	return strings.TrimSpace(out.String())
}
