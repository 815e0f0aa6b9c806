package grammar

import (
	"math/rand/v2"
	"strings"
)

// sample has every construct, with awkward line breaks among them.
const sample = `// A comment.
flow {
  $i = 0
  in shop {
    fill { css "#from" } "From: {now(days = -30, unit = "date")}" typing timeout 2000
    select { frame "f0" role "combobox" "Size" } $params.size using ai
    upload { css "input" } ["a.txt", "b\{1\}.txt"]
    click {
      css "#row-{$params.id}" // which
      xpath "//tr"
    }
    screenshot
    screenshot { text "Total" } timeout 5
    solve_captcha
    while $i < 3 and visible { css ".more" } max 100 {
      $i
        = $i + 1
      if element_contains case_sensitive true { css "h1" } "End" or $store.done { break } else if $i { } else { }
      store done not (exists { css ".next" })
    }
    when prompt accept with $params.name timeout 3000 { download { css "a" } }
    $address = extract { css "address" } format "{name}\\n{street}" timeout 500 default null
    for $link in extract_all { css "a" } attribute "href" default [] { store last $link[0].x }
    store receipt {
      n: 1 * 2
        - 3,
      "two words": decide "Ok?" with (fragment { css "nav" }, $page),
    }
    wait visible { css "#done" } timeout 30000
    assert $i >= 0
  }
  terminate({ result: $store.receipt })
}
`

var pieces = append(strings.Fields(`{ } { } ( ) [ ] " " , : . = == && ! - * + $x $x= $a.b $ 1 2.5 // /* */ # ; ' “ ” \ é 😀
	flow in if else for while max when prompt accept with break terminate store click fill select using ai upload
	screenshot wait assert timeout typing css role frame visible element_contains case_sensitive extract attribute
	format default infer fragment now not or let as platform goto x`),
	" ", " ", "\n", "\n", "\n    ", "\r\n", "\u00a0", "\x00", "\xff", `{ css "a" }`, `"{`, "\n  }\n")

func randomText(r *rand.Rand, length int) string {
	var text strings.Builder
	for range length {
		text.WriteString(pieces[r.IntN(len(pieces))])
		if r.IntN(3) > 0 {
			text.WriteByte(' ')
		}
	}
	return text.String()
}

func randomEdit(r *rand.Rand, text string) string {
	start := r.IntN(len(text) + 1)
	end := start
	if r.IntN(2) == 0 {
		end = min(len(text), start+r.IntN(1+r.IntN(30)))
	}
	return text[:start] + randomText(r, r.IntN(3)) + text[end:]
}
