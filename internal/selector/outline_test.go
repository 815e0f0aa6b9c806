package selector

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

var maskSecrets = strings.NewReplacer("two  spaces", "***", "c0rrect horse", "***", "287082", "***").Replace

func TestOutline(t *testing.T) {
	got := Outline([]OutlineNode{
		{Kind: "heading"}, {Depth: 1, Kind: "text", Text: " Your\n orders "},
		{Kind: "textbox", Text: "Email", Details: [][2]string{{"value", `a"b`}, {"required", ""}}},
		{Kind: "row"}, {Depth: 1, Kind: "cell"}, {Depth: 2, Kind: "text", Text: "1"}, {Depth: 1, Kind: "cell"},
		{Kind: "row"}, {Depth: 1, Kind: "cell"}, {Depth: 2, Kind: "link", Text: "Open"},
		{Kind: "row"}, {Depth: 1, Kind: "text", Text: "no cells"},
	}, nil, 1000)
	const want = `heading "Your orders"
textbox "Email" value="a\"b" required
row "1" | ""
row
 cell
  link "Open"
row "no cells"
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestOutlineMasksBeforeItShortens(t *testing.T) {
	nodes := []OutlineNode{
		{Kind: "link", Text: "é two  spaces", Details: [][2]string{{"href", strings.Repeat("x", maxDetail-5) + "c0rrect horse and more"}}},
		{Kind: "button", Text: "c0rrect\n\thorse"},
		{Kind: "text", Text: "287"}, {Kind: "text", Text: "082"},
	}
	if whole := Outline(nodes, maskSecrets, 1000); strings.Count(whole, "***") != 4 {
		t.Errorf("got\n%s", whole)
	}
	for limit := range 250 {
		got := Outline(nodes, maskSecrets, limit)
		if len(got) > limit || !utf8.ValidString(got) || strings.Contains(got, "two") || strings.ContainsAny(got, "028") {
			t.Fatalf("limit %d: got\n%s", limit, got)
		}
	}
}

func TestSuggest(t *testing.T) {
	for _, c := range []struct {
		candidate Candidate
		want      []Strategy
	}{
		{Candidate{Attribute: "id", Value: "go"}, []Strategy{{Kind: CSS, Value: "#go"}}},
		{Candidate{Attribute: "id", Value: "1:a'"}, []Strategy{{Kind: CSS, Value: `[id='1:a\'']`}}},
		{Candidate{Attribute: "class", Value: "md:flex"}, []Strategy{{Kind: CSS, Value: `[class~='md:flex']`}}},
		{Candidate{Role: "button", Value: " Pay\n now"}, []Strategy{{Kind: Role, Value: "button", Name: "Pay now"}}},
		{Candidate{Value: strings.Repeat("éééé ", 20)}, []Strategy{{Kind: Text, Value: "éééé éééé éééé éééé éééé éééé"}}},
		{Candidate{Value: "Hello", Context: "Hello c0rrect horse"}, []Strategy{{Kind: Text, Value: "Hello"}}},
		{Candidate{Value: strings.Repeat("x", 55) + "c0rrect horse"}, nil},
		{Candidate{Value: "two  spaces"}, nil},
		{Candidate{Attribute: "class", Value: "c0rrect", Context: "a c0rrect horse"}, nil},
	} {
		if got := Suggest([]Candidate{c.candidate, c.candidate}, maskSecrets); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%+v: got %v, want %v", c.candidate, got, c.want)
		}
	}
}
