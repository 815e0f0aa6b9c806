package assist

import (
	"slices"
	"strings"

	"github.com/flow-lsp/flow-lsp/internal/source"
)

// YAMLItem in a path stands for an item of a list.
const YAMLItem = "-"

// YAMLCursor is a place in YAML, worked out from the lines around it so that the text need not parse.
type YAMLCursor struct {
	// Path leads to the mapping whose key is being typed or, with InValue, to the value.
	Path    []string
	InValue bool
	// Word is what is being typed.
	Word source.Span
	// Siblings are the keys that the mapping has already.
	Siblings []string

	inBraces, hasColon bool
}

// yamlLine is the start of one line: `  - key:`.
type yamlLine struct {
	// dash is the column of a `-`, or -1; indent is that of what follows.
	dash, indent int
	key, rest    string
}

func readYAMLLine(text string) (line yamlLine, isBlank bool) {
	body := strings.TrimLeft(strings.TrimPrefix(text, source.BOM), " ")
	line.dash = -1
	if body == "-" || strings.HasPrefix(body, "- ") {
		line.dash, body = len(text)-len(body), strings.TrimLeft(body[1:], " ")
	}
	line.indent, line.rest = len(strings.TrimPrefix(text, source.BOM))-len(body), body
	if key, rest, found := strings.Cut(body, ":"); found && !strings.ContainsAny(key, "{[#") && (rest == "" || rest[0] == ' ') {
		line.key, line.rest = strings.Trim(key, `"' `), rest
	}
	return line, line.dash < 0 && (body == "" || body[0] == '#')
}

// YAMLCursorAt returns the place at an offset.
func YAMLCursorAt(text string, offset int) YAMLCursor {
	isInWord := func(r rune) bool {
		return r == '_' || r == '-' || r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9'
	}
	start, end := source.LineStart(text, offset), source.LineEnd(text, offset)
	at := YAMLCursor{Word: source.Span{
		Start: start + len(strings.TrimRightFunc(text[start:offset], isInWord)),
		End:   end - len(strings.TrimLeftFunc(text[offset:end], isInWord)),
	}}
	at.hasColon = strings.HasPrefix(text[at.Word.End:], ":")
	line, _ := readYAMLLine(text[start:at.Word.Start])
	at.climb(text, start, line)
	at.gatherBelow(text, end, line.indent)
	if line.key != "" {
		at.Path, at.InValue = append(at.Path, line.key), true
	}
	at.enterBrackets(line.rest)
	return at
}

// climb finds the path, and the siblings above, in the lines before start.
func (at *YAMLCursor) climb(text string, start int, line yamlLine) {
	indent, isOwnMapping, inList := line.indent, true, false
	leaveItem := func(dash int) { at.Path, indent, isOwnMapping, inList = append(at.Path, YAMLItem), dash, false, true }
	if line.dash >= 0 {
		leaveItem(line.dash)
	}
	for start > 0 {
		end := start - 1
		start = source.LineStart(text, end)
		above, isBlank := readYAMLLine(text[start:end])
		// A list may stand at the column of its own key.
		switch isParent := above.indent < indent || inList && above.indent == indent; {
		case isBlank || above.indent > indent:
			continue
		case isParent:
			at.Path, indent, isOwnMapping, inList = append(at.Path, above.key), above.indent, false, false
		case isOwnMapping:
			at.Siblings = append(at.Siblings, above.key)
		}
		if above.dash >= 0 {
			leaveItem(above.dash)
		}
	}
	slices.Reverse(at.Path)
}

func (at *YAMLCursor) gatherBelow(text string, end, indent int) {
	for text := range strings.Lines(text[end:]) {
		below, isBlank := readYAMLLine(strings.TrimRight(text, "\r\n"))
		switch {
		case isBlank:
		case below.indent < indent || below.dash >= 0 && below.dash < indent:
			return
		case below.indent == indent:
			at.Siblings = append(at.Siblings, below.key)
		}
	}
}

// enterBrackets follows the `{` and `[` that are open in the rest of the line.
func (at *YAMLCursor) enterBrackets(rest string) {
	type bracket struct {
		depth  int
		isList bool
	}
	var open []bracket
	wordStart := 0
	for i, c := range rest {
		switch {
		case c == '{' || c == '[':
			if open, at.Siblings = append(open, bracket{len(at.Path), c == '['}), nil; c == '[' {
				at.Path = append(at.Path, YAMLItem)
			}
			at.InValue = c == '['
		case len(open) == 0:
			continue
		case c == '}' || c == ']':
			at.Path, at.InValue, open = at.Path[:open[len(open)-1].depth], true, open[:len(open)-1]
		case c == ',' && !open[len(open)-1].isList:
			at.Path, at.InValue = at.Path[:open[len(open)-1].depth], false
		case c == ':' && !at.InValue:
			key := strings.Trim(rest[wordStart:i], `"' `)
			at.Path, at.Siblings, at.InValue = append(at.Path, key), append(at.Siblings, key), true
		default:
			continue
		}
		wordStart = i + 1
	}
	at.inBraces = len(open) > 0
}

// KeyCompletion offers a key, with its colon. One that holds a mapping goes on to the next line.
func (at YAMLCursor) KeyCompletion(name, doc string, holdsMapping bool) Completion {
	item := Completion{Span: at.Word, Label: name, Doc: doc, Kind: Field}
	if !at.hasColon {
		if item.Text = name + ": "; holdsMapping && !at.inBraces {
			item.Snippet = name + ":\n  $0"
		}
	}
	return item
}
