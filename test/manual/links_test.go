package manual_test

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	inlineCode  = regexp.MustCompile("`[^`]*`")
	linkTarget  = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`^#+ +(.*)`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors names the headings as GitHub does.
func (p page) anchors() map[string]bool {
	anchors := map[string]bool{}
	for _, line := range p.prose {
		if title := heading.FindStringSubmatch(linkTarget.ReplaceAllString(line, "")); title != nil {
			base := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-")
			anchor := base
			for n := 1; anchors[anchor]; n++ {
				anchor = fmt.Sprint(base, "-", n)
			}
			anchors[anchor] = true
		}
	}
	return anchors
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages := manual(t)
	anchors, inReadme := map[string]map[string]bool{}, map[string]bool{}
	for _, p := range pages {
		anchors[p.name] = p.anchors()
	}
	for _, p := range pages {
		for i, line := range p.prose {
			for _, link := range linkTarget.FindAllStringSubmatch(inlineCode.ReplaceAllString(line, ""), -1) {
				if strings.Contains(link[1], "://") {
					continue
				}
				file, anchor, _ := strings.Cut(link[1], "#")
				target := p.name
				if file != "" {
					target = path.Join(path.Dir(p.name), file)
				}
				inReadme[target] = inReadme[target] || p.name == "README.md"
				if _, err := os.Stat(filepath.Join(repository, target)); err != nil {
					t.Errorf("%s:%d: there is no %s", p.name, i+1, target)
				} else if anchor != "" && !anchors[target][anchor] {
					t.Errorf("%s:%d: %s has no #%s", p.name, i+1, target, anchor)
				}
			}
		}
	}
	for _, p := range pages[1:] {
		if !inReadme[p.name] {
			t.Errorf("README.md does not lead to %s", p.name)
		}
	}
}
