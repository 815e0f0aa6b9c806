package browser

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/flow-lsp/flow-lsp/internal/source"
)

// maxExposedFrames is the most documents that are searched for one picture.
const maxExposedFrames = 100

// errUnsteady means that the page changed under a picture, so that a secret may be anywhere in it.
var errUnsteady = errors.New("the page changed while its picture was taken")

// FindSecrets returns the parts of a text that are secret, in order.
type FindSecrets func(text string) []source.Span

// exposure follows the secrets in every document of a tab while a picture is taken. See page/cover.js.
type exposure struct {
	page *Page
	find FindSecrets
	// rough accepts a secret that appeared meanwhile, of which only the surroundings can be covered.
	rough bool
	// searched is the time that the page and find spent on the text.
	searched time.Duration
	// documents start with the tab's own, whose size is viewport.
	documents []exposedDocument
	viewport  rectangle
}

type exposedDocument struct {
	*scope
	// placed is how it lay in the tab at the start.
	placed transform
}

// secretPart is SecretPart of page/cover.js.
type secretPart struct {
	Piece int `json:"piece"`
	Start int `json:"start"`
	End   int `json:"end"`
}

// begin searches a document, and those in its frames.
func (e *exposure) begin(ctx context.Context, in *scope) error {
	e.documents = append(e.documents, exposedDocument{scope: in})
	if len(e.documents) > maxExposedFrames {
		return errUnsteady
	}
	survey, err := call[struct {
		Texts  []string `json:"texts"`
		Frames int      `json:"frames"`
		Width  float64  `json:"width"`
		Height float64  `json:"height"`
		TookMs float64  `json:"tookMs"`
	}](ctx, in.world(), "beginExposure")
	if err != nil {
		return err
	}
	if len(in.owners) == 0 {
		e.viewport = rectangle{Width: survey.Width, Height: survey.Height}
	}
	finding := time.Now()
	parts := e.partsOf(survey.Texts)
	e.searched += time.Since(finding) + time.Duration(survey.TookMs*float64(time.Millisecond))
	if _, err := call[any](ctx, in.world(), "followSecrets", parts); err != nil {
		return err
	}
	if e.documents[len(e.documents)-1].placed, err = placementOf(ctx, in); err != nil {
		return err
	}
	for i := range survey.Frames {
		if err := e.beginFrame(ctx, in, i); err != nil {
			return err
		}
	}
	return nil
}

func (e *exposure) beginFrame(ctx context.Context, parent *scope, index int) error {
	owner, err := parent.world().element(ctx, "exposedFrame", index)
	if owner == "" {
		return errors.Join(err, errUnsteady)
	}
	child, err := e.page.worldIn(ctx, parent, owner)
	if child == nil {
		parent.world().release(owner)
		return err
	}
	return e.begin(ctx, &scope{parent.tab, append(slices.Clip(parent.worlds), child), append(slices.Clip(parent.owners), owner)})
}

func placementOf(ctx context.Context, in *scope) (transform, error) {
	placed, err := in.placements(ctx)
	if err != nil {
		return transform{}, err
	}
	return placed[len(placed)-1], nil
}

// end returns the parts of the viewport to cover.
func (e *exposure) end(ctx context.Context) (covers []rectangle, err error) {
	for _, document := range e.documents {
		late, err := call[[]string](ctx, document.world(), "endExposure")
		if err != nil {
			return nil, err
		}
		parts := e.partsOf(late)
		boxes, err := call[*[]rectangle](ctx, document.world(), "secretBoxes", parts)
		if err != nil {
			return nil, err
		}
		if boxes == nil || len(parts) > 0 && !e.rough {
			return nil, errUnsteady
		}
		if len(*boxes) == 0 {
			continue
		}
		if placed, err := placementOf(ctx, document.scope); err != nil || placed != document.placed {
			return nil, errors.Join(err, errUnsteady)
		}
		for _, box := range *boxes {
			covers = append(covers, document.placed.bounds(box))
		}
	}
	return covers, nil
}

func (e *exposure) release() {
	for _, document := range e.documents {
		if last := len(document.owners) - 1; last >= 0 {
			document.worlds[last].release(document.owners[last])
		}
	}
}

// partsOf searches the texts as one, since markup may split a secret.
func (e *exposure) partsOf(texts []string) []secretPart {
	parts := []secretPart{}
	secrets, start := e.find(strings.Join(texts, "")), 0
	for i, text := range texts {
		for len(secrets) > 0 && secrets[0].End <= start {
			secrets = secrets[1:]
		}
		for _, secret := range secrets {
			from, to := max(secret.Start-start, 0), min(secret.End-start, len(text))
			if from >= to {
				break
			}
			parts = append(parts, secretPart{i, source.Width(text[:from], source.UTF16), source.Width(text[:to], source.UTF16)})
		}
		start += len(text)
	}
	return parts
}
