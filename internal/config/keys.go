package config

import (
	"slices"
	"sync"

	"github.com/flow-lsp/flow-lsp/internal/finding"
)

// Type is the kind of value that a key takes.
type Type int

// Where Text is wanted, a number or a boolean is taken as written.
const (
	Anything Type = iota
	Text
	Flag
	List
	Mapping
)

// Key describes one key of the configuration. The checker, the JSON Schema and the editor's help are made from it.
type Key struct {
	Name string
	// Doc is Markdown.
	Doc  string
	Type Type
	// Example is a value, in YAML on one line.
	Example string
	// Values are the only texts allowed, if there are any.
	Values []string
	// Keys are the fixed keys of a mapping.
	Keys []*Key
	// Each describes the items of a list, or the values of a mapping whose keys the user chooses.
	Each     *Key
	Required bool

	// nonEmpty refuses an empty text or list.
	nonEmpty bool
	// isSecret marks a mapping that says where a secret comes from.
	isSecret bool
	// format constrains a text, and names the keys that the user chooses.
	format, names *format
}

// Key returns the description of a key of the mapping k, or nil.
func (k *Key) Key(name string) *Key {
	for _, key := range k.Keys {
		if key.Name == name {
			return key
		}
	}
	return k.Each
}

func (k *Key) holdsSecrets() bool {
	return k != nil && (k.isSecret || k.Each.holdsSecrets() || slices.ContainsFunc(k.Keys, (*Key).holdsSecrets))
}

// Root describes the whole file.
var Root = sync.OnceValue(func() *Key {
	return &Key{Type: Mapping, Doc: "The platforms, secrets and settings that flows use, and how they are checked and run.",
		Example: "platforms: { billing: { url: https://billing.example.com } }",
		Keys: []*Key{
			{Name: "platforms", Type: Mapping, Each: platformKey(), names: &platformName, Example: "{ billing: { url: https://billing.example.com } }",
				Doc: "The sites that flows work on. Each key is a name, as in `in billing { … }`."},
			{Name: "settings", Type: Mapping, Each: &Key{Doc: "A value that flows read from `$settings`."}, Example: "{ region: emea }",
				Doc: "Values that flows read from `$settings`."},
			llmKey(),
			browserKey(),
			rulesKey(),
			{Name: "exclude", Type: List, Each: &Key{Type: Text, nonEmpty: true, format: &globPattern, Example: "drafts/**"}, Example: "[drafts/**]",
				Doc: "Files and folders that are skipped when a folder is searched. Patterns are written as in `.gitignore`, from this file's folder."},
		}}
})

func platformKey() *Key {
	return &Key{Type: Mapping, Doc: "A site that flows enter with `in`.", Example: "{ url: https://billing.example.com }", Keys: []*Key{
		{Name: "url", Type: Text, Required: true, nonEmpty: true, format: &pageAddress, Example: "https://billing.example.com",
			Doc: "The page that `in` opens first. One that starts with `./` or `../` is a folder or an HTML file, served on loopback during the run."},
		{Name: "description", Type: Text, Example: "Supplier invoices", Doc: "Shown in completion and hover."},
		{Name: "origins", Type: List, nonEmpty: true, Example: "[https://billing.example.com]",
			Each: &Key{Type: Text, nonEmpty: true, format: &origin, Example: "https://billing.example.com"},
			Doc:  "If given, this platform's secrets are typed only into pages of these origins."},
		{Name: "secrets", Type: Mapping, Example: "{ password: { env: BILLING_PASSWORD } }",
			Each: secretKey("", "Where a secret comes from. Its value cannot be written in this file.", "BILLING_PASSWORD"),
			Doc:  "What `$secrets` holds inside this platform's `in` blocks."},
		{Name: "captcha", Type: Mapping, Example: "{ command: [./solve-captcha] }", Doc: "How `solve_captcha` gets by without a person.", Keys: []*Key{
			{Name: "command", Type: List, Required: true, nonEmpty: true, Each: argumentKey(), Example: "[./solve-captcha]",
				Doc: "The program that `solve_captcha` runs, and its arguments. No shell is involved."},
		}},
	}}
}

func secretKey(name, doc, variable string) *Key {
	return &Key{Name: name, Type: Mapping, isSecret: true, Doc: doc, Example: "{ env: " + variable + " }", Keys: []*Key{
		{Name: "env", Type: Text, nonEmpty: true, format: &variableName, Example: variable,
			Doc: "The variable that holds it, in the environment or else in the `.env` beside this file."},
		{Name: "command", Type: List, nonEmpty: true, Each: argumentKey(), Example: `[op, read, "op://work/billing/password"]`,
			Doc: "The program that prints it, and its arguments. No shell is involved."},
		{Name: "totp", Type: Flag, Example: "true", Doc: "Whether the value is a TOTP seed. The secret then reads as the current one-time code."},
	}}
}

func argumentKey() *Key { return &Key{Type: Text, Example: "--quiet"} }

func llmKey() *Key {
	return &Key{Name: "llm", Type: Mapping, Example: "{ provider: openai, model: some-model }",
		Doc: "The language model behind `decide`, `infer` and `select … using ai`.", Keys: []*Key{
			{Name: "provider", Type: Text, Values: []string{"openai", "anthropic"}, Example: "openai",
				Doc: "The API that the model speaks. `openai` is any server with that chat API."},
			{Name: "model", Type: Text, nonEmpty: true, format: &expandable, Example: "some-model", Doc: "The model's name, as its provider spells it."},
			{Name: "baseUrl", Type: Text, nonEmpty: true, format: &serverAddress, Example: "http://localhost:11434/v1",
				Doc: "Where the API is, if not at the provider's own address."},
			secretKey("apiKey", "Where the API key comes from. Its value cannot be written in this file.", "LLM_KEY"),
		}}
}

func browserKey() *Key {
	return &Key{Name: "browser", Type: Mapping, Example: "{ viewport: 1280x720 }", Doc: "The browser that runs flows.", Keys: []*Key{
		{Name: "path", Type: Text, nonEmpty: true, format: &expandable, Example: "chromium",
			Doc: "The name or path of Chromium, Chrome or Edge. By default one is looked for on `PATH` and in the usual places."},
		{Name: "viewport", Type: Text, format: &viewport, Example: "1280x720", Doc: "The width and height of a page, in pixels."},
		{Name: "locale", Type: Text, format: &locale, Example: "en-GB", Doc: "The language and region that pages see."},
		{Name: "timezone", Type: Text, format: &timeZone, Example: "Europe/London", Doc: "The IANA time zone that pages see."},
		{Name: "args", Type: List, Each: argumentKey(), Example: "[--ignore-certificate-errors]", Doc: "More flags for the browser's command line."},
	}}
}

func rulesKey() *Key {
	rules := &Key{Name: "rules", Type: Mapping, Example: "{ unused-local: off }", Doc: "Changes the severity of a diagnostic's code, or turns it off."}
	severities := []string{string(finding.Error), string(finding.Warning), string(finding.Hint), string(finding.Off)}
	for _, code := range finding.Codes() {
		rules.Keys = append(rules.Keys, &Key{Name: string(code), Type: Text, Values: severities, Example: "off",
			Doc: "By default `" + string(code.Default()) + "`. See `flow-lsp explain " + string(code) + "`."})
	}
	return rules
}
