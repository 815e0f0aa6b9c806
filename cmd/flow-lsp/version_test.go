package main

import (
	"encoding/json"
	"os"
	"testing"
)

func TestVersionSaysWhatWasBuilt(t *testing.T) {
	for stamp, want := range map[string]string{
		"v1.2.3":                             "1.2.3",
		"v1.2.3-rc.1":                        "1.2.3-rc.1",
		"v1.2.3+dirty":                       "1.2.3+dirty",
		"v0.0.0-20260109080530-0123456789ab": release + "+0123456789ab",
		"v0.1.1-0.20260109080530-0123456789ab+dirty": release + "+0123456789ab.dirty",
		"(devel)": release + "+source",
		"":        release + "+source",
	} {
		if got := versionOf(stamp); got != want {
			t.Errorf("versionOf(%q) = %q, want %q", stamp, got, want)
		}
	}
}

func TestTheExtensionHasTheSameVersion(t *testing.T) {
	text, err := os.ReadFile("../../vscode-extension/package.json")
	if err != nil {
		t.Fatal(err)
	}
	var manifest struct{ Version string }
	if err := json.Unmarshal(text, &manifest); err != nil || manifest.Version != release {
		t.Errorf("the extension is %q (%v), and the program %q", manifest.Version, err, release)
	}
}
