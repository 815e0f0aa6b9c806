package config

//go:generate go test -run TestJSONSchemaIsCurrent -update

type object = map[string]any

// JSONSchema returns the schema of the configuration, for editors that have no flow-lsp.
// It accepts all that Parse does, and some things, such as an unknown time zone, that Parse refuses.
func JSONSchema() any {
	schema := Root().jsonSchema()
	schema["$schema"] = "http://json-schema.org/draft-07/schema#"
	schema["title"] = FileName
	schema["patternProperties"] = object{"^" + anchorsPrefix: object{"description": "Ignored: a place for YAML anchors."}}
	return schema
}

func (k *Key) jsonSchema() object {
	schema := object{}
	if k.Doc != "" {
		schema["description"] = k.Doc
	}
	var types []string
	switch k.Type {
	case Anything:
		return schema
	case Flag:
		types = []string{"boolean"}
	case Text:
		types = []string{"string", "number", "boolean"}
		if k.format != nil && k.format.pattern != "" {
			schema["pattern"] = k.format.pattern
		}
		if k.nonEmpty {
			schema["minLength"] = 1
		}
	case List:
		types, schema["items"] = []string{"array"}, k.Each.jsonSchema()
		if k.nonEmpty {
			schema["minItems"] = 1
		}
	case Mapping:
		types = []string{"object"}
		k.describeKeys(schema)
	}
	if !k.Required && !k.isSecret && schema["required"] == nil {
		types = append(types, "null") // a key with nothing after it
	}
	if k.Values != nil {
		schema["enum"] = k.Values
	} else {
		schema["type"] = types
	}
	return schema
}

func (k *Key) describeKeys(schema object) {
	if k.names != nil {
		schema["propertyNames"] = object{"pattern": k.names.pattern}
	}
	if k.Each != nil {
		schema["additionalProperties"] = k.Each.jsonSchema()
		return
	}
	properties := object{}
	var required []string
	for _, key := range k.Keys {
		properties[key.Name] = key.jsonSchema()
		if key.Required {
			required = append(required, key.Name)
		}
	}
	schema["properties"], schema["additionalProperties"] = properties, false
	if required != nil {
		schema["required"] = required
	}
	if k.isSecret {
		schema["oneOf"] = []object{{"required": []string{"env"}}, {"required": []string{"command"}}}
	}
}
