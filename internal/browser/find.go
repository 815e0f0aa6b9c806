package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/flow-lsp/flow-lsp/internal/fault"
)

const chooseHint = "name a browser with `--browser PATH`, or `browser.path` in flow.config.yaml"

// Find returns the browser to start: the configured name or path, or else the first one installed.
func Find(configured string) (string, error) {
	if configured != "" {
		path, err := exec.LookPath(configured)
		if err != nil {
			return "", fault.New(fault.BrowserNotFound, "the browser %q is not a program that can be run", configured).WithHint(chooseHint)
		}
		return path, nil
	}
	places, install := usualPlaces()
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", fault.New(fault.BrowserNotFound, "found no Chromium, Chrome or Edge").
		WithHint("install one, for example with `%s`", install).WithHint("or " + chooseHint)
}

func usualPlaces() (places []string, install string) {
	places = []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge"}
	switch runtime.GOOS {
	case "darwin":
		for _, folder := range []string{"/Applications", os.ExpandEnv("$HOME/Applications")} {
			for _, name := range []string{"Chromium", "Google Chrome", "Microsoft Edge"} {
				places = append(places, filepath.Join(folder, name+".app", "Contents", "MacOS", name))
			}
		}
		return places, "brew install --cask google-chrome"
	case "windows":
		for _, program := range []string{`Chromium\Application\chrome.exe`, `Google\Chrome\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, variable := range []string{"LocalAppData", "ProgramFiles", "ProgramFiles(x86)"} {
				places = append(places, filepath.Join(os.Getenv(variable), program))
			}
		}
		return places, "winget install Google.Chrome"
	default:
		return append(places, "/usr/bin/chromium", "/opt/google/chrome/chrome"), "sudo apt install chromium"
	}
}
