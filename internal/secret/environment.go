package secret

import (
	"errors"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/joho/godotenv"

	"github.com/flow-lsp/flow-lsp/internal/fault"
	"github.com/flow-lsp/flow-lsp/internal/source"
)

// IsSet reports whether a variable has a value, in the environment or in .env.
func (v *Vault) IsSet(name string) (bool, error) {
	text, err := v.lookup(name)
	return text != "", err
}

// lookup returns a variable from the environment, or else from .env. An empty one counts
// as unset, since that is how CI passes a secret that it does not have.
func (v *Vault) lookup(name string) (string, error) {
	if text := os.Getenv(name); text != "" {
		return text, nil
	}
	variables, err := v.dotenv()
	return variables[name], err
}

var reference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{([A-Za-z_]\w*)(:-[^}]*)?\}`) })

// Expand fills in each `${NAME}` and `${NAME:-default}` of the configuration's text at key.
func (v *Vault) Expand(key, text string) (string, error) {
	if !strings.Contains(text, "${") {
		return text, nil
	}
	var failure error
	text = reference().ReplaceAllStringFunc(text, func(match string) string {
		name, fallback, hasFallback := strings.Cut(match[2:len(match)-1], ":-")
		found, err := v.lookup(name)
		switch {
		case err != nil:
			failure = err
		case found != "":
			return found
		case !hasFallback:
			failure = fault.New(fault.InvalidConfig, "`%s` needs the variable %s, which is not set", key, name).
				WithHint("%s", v.howToSet(name))
		}
		return fallback
	})
	return text, failure
}

func (v *Vault) howToSet(name string) string {
	return "set " + name + " in the environment, or add a line " + name + "=… to " + v.dotenvPath()
}

// maxDotenv keeps the search for a bad line quick.
const maxDotenv = 256 << 10

func readDotenv(path string) (map[string]string, error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
		return nil, nil // a folder of that name is usually Python's
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.New(fault.InvalidConfig, "could not %v", err)
	}
	if len(data) > maxDotenv {
		return nil, fault.New(fault.InvalidConfig, "%s is larger than the limit of %d KiB", path, maxDotenv>>10)
	}
	// The library would take the `$1` of a password for a variable, and drop it.
	const dollar = "\ue024"
	text := strings.NewReplacer("$", dollar, "\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(data), source.BOM))
	variables, err := godotenv.Unmarshal(text + "\n")
	if err != nil {
		// Its message quotes the rest of the file, secrets and all.
		return nil, fault.New(fault.InvalidConfig, "%s:%d is not NAME=value, or has a quote that is never closed", path, badLine(text))
	}
	for name, text := range variables {
		variables[name] = strings.ReplaceAll(text, dollar, "$")
	}
	return variables, nil
}

// badLine returns the line on which the first entry that cannot be read starts.
func badLine(text string) int {
	bad, number, start, end := 1, 0, 0, 0
	for line := range strings.Lines(text) {
		number, end = number+1, end+len(line)
		if _, err := godotenv.Unmarshal(text[start:end] + "\n"); err == nil {
			bad, start = number+1, end
		}
	}
	return bad
}
