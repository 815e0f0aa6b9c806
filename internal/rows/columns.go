package rows

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/flow-lsp/flow-lsp/internal/finding"
)

// fold returns what is left of a name once its case, and the way its words are joined, no longer count.
func fold(name string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if isPadding(r) || unicode.Is(unicode.Pd, r) || strings.ContainsRune("_.()[]", r) {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, strings.TrimRight(trim(name), ":*?")))
}

func (p Param) heading() string { return cmp.Or(p.column, p.Name) }

// matcher pairs params with columns, or with the keys of JSON.
type matcher struct {
	Wanted
	given []string
	// byName has the indexes of Params under their folded headings, and headings lists those.
	byName   map[string][]int
	headings []string
	// noun is "column" or "key".
	noun string
}

func newMatcher(wanted Wanted, given []string) *matcher {
	m := &matcher{Wanted: wanted, given: given, byName: map[string][]int{}, noun: "column"}
	for i, param := range wanted.Params {
		name := fold(param.heading())
		m.byName[name], m.headings = append(m.byName[name], i), append(m.headings, name)
	}
	return m
}

func (m *matcher) hasSensitive() bool {
	return slices.ContainsFunc(m.Params, func(p Param) bool { return p.isSensitive })
}

// count returns how many params a row names, and how many others it nearly does.
func (m *matcher) count(cells []string) (named, nearly int) {
	isExact := map[string]bool{}
	for _, cell := range cells {
		if name := fold(cell); name != "" && m.byName[name] != nil {
			isExact[name] = true
		} else if meant := finding.Nearest(name, m.headings); meant != "" && !isExact[meant] {
			isExact[meant] = false
		}
	}
	for _, exact := range isExact {
		if exact {
			named++
		}
	}
	return named, len(isExact) - named
}

// binding is a param with the index of its column.
type binding struct {
	Param
	index int
}

// layout is how one list of names gives params.
type layout struct {
	names []string
	// bound are in the order of the columns.
	bound []binding
	// absent are the params with no column.
	absent []Param
	// overridden are the names that a flag's value replaces, and unread the others that nothing reads.
	overridden, unread []string
	// clashes says which params have two columns.
	clashes []error
}

func (m *matcher) match(names []string) *layout {
	l := &layout{names: names}
	taken := map[string]int{}
	bind := func(param Param, index int) {
		first, isTaken := taken[param.Name]
		switch {
		case slices.Contains(m.given, param.Name):
			l.overridden = append(l.overridden, names[index])
		case isTaken:
			l.clashes = append(l.clashes, fmt.Errorf("the %ss %s and %s both give `%s`; remove or rename one",
				m.noun, finding.Quote(names[first]), finding.Quote(names[index]), param.Name))
		default:
			taken[param.Name], l.bound = index, append(l.bound, binding{param, index})
		}
	}
	for index, name := range names {
		if name == "" {
			continue
		}
		params := m.readersOf(name)
		if params == nil {
			l.unread = append(l.unread, name)
		}
		for _, param := range params {
			bind(param, index)
		}
	}
	for _, param := range m.Params {
		if _, isTaken := taken[param.Name]; !isTaken && !slices.Contains(m.given, param.Name) {
			l.absent = append(l.absent, param)
		}
	}
	if m.other != nil {
		for index, name := range names {
			if name != "" && m.readersOf(name) == nil {
				bind(m.other(name), index)
			}
		}
		slices.SortStableFunc(l.bound, func(a, b binding) int { return a.index - b.index })
	}
	return l
}

// readersOf returns the params that read a column. Among some that differ only as `id` and `ID` do, the spelling decides.
func (m *matcher) readersOf(name string) (params []Param) {
	for _, i := range m.byName[fold(name)] {
		params = append(params, m.Params[i])
	}
	if slices.ContainsFunc(params, func(p Param) bool { return p.heading() != params[0].heading() }) {
		if params = slices.DeleteFunc(params, func(p Param) bool { return p.heading() != name }); len(params) == 0 {
			return nil
		}
	}
	return params
}

// check returns what is wrong with a layout. isNeeded says which params cannot do without a column.
func (m *matcher) check(l *layout, isNeeded func(Param) bool) error {
	problems := slices.Clone(l.clashes[:min(len(l.clashes), 5)])
	var missing []string
	for _, param := range l.absent {
		misspelt, related := nearest(param.heading(), l.unread)
		switch {
		case isNeeded(param) && cmp.Or(misspelt, related) != "":
			problems = append(problems, fmt.Errorf("there is no %s `%s`; if %s is meant, rename it",
				m.noun, param.heading(), finding.Quote(cmp.Or(misspelt, related))))
		case isNeeded(param):
			missing = append(missing, param.heading())
		case misspelt != "":
			problems = append(problems, fmt.Errorf("nothing reads the %s %s; rename it to `%s` if that is meant, or else to something less like it",
				m.noun, finding.Quote(misspelt), param.heading()))
		}
	}
	if missing != nil {
		problems = append(problems, m.errMissing(l, missing))
	}
	return errors.Join(problems...)
}

// checkFile is check for the names of a whole file, of which the run must read at least one.
func (m *matcher) checkFile(l *layout) error {
	err := m.check(l, func(p Param) bool { return p.Required })
	if err == nil && l.bound == nil && l.overridden == nil && l.absent != nil {
		return m.errMissing(l, headingsOf(l.absent))
	}
	return err
}

func (m *matcher) errMissing(l *layout, missing []string) error {
	message := fmt.Sprintf("there is no %s %s", m.noun, finding.List(missing, "or"))
	// If no name is known, these may be the cells of a file without a header.
	if present := slices.DeleteFunc(slices.Clone(l.names), func(name string) bool { return name == "" }); len(present) > 0 && (l.bound != nil || !m.hasSensitive()) {
		message += ", only " + list(present)
	}
	if l.bound == nil && m.noun == "column" {
		message += "; a row above the data must name the columns"
	}
	return errors.New(message)
}

// nearest returns the name that is likely a misspelling of wanted, and one that is a part of it or has it as a part.
func nearest(wanted string, names []string) (misspelt, related string) {
	wanted = fold(wanted)
	folded := make([]string, len(names))
	for i, name := range names {
		folded[i] = fold(name)
		if related == "" && min(len(wanted), len(folded[i])) > 2 && (strings.Contains(folded[i], wanted) || strings.Contains(wanted, folded[i])) {
			related = name
		}
	}
	if meant := finding.Nearest(wanted, folded); meant != "" {
		misspelt = names[slices.Index(folded, meant)]
	}
	return misspelt, related
}

func (m *matcher) notes(l *layout) (notes []string) {
	if l.unread != nil && m.other == nil {
		notes = append(notes, fmt.Sprintf("nothing reads the %s %s", plural(m.noun, len(l.unread)), list(l.unread)))
	}
	for _, name := range l.unread {
		for variable, source := range m.sources {
			if fold(variable) == fold(name) {
				notes = append(notes, fmt.Sprintf("`%s` has `source: %s`; to take it from each row, give it `source: data`", variable, source))
			}
		}
	}
	if l.overridden != nil {
		notes = append(notes, fmt.Sprintf("the command line gives one value for all rows in place of the %s %s", plural(m.noun, len(l.overridden)), list(l.overridden)))
	}
	if l.absent != nil {
		notes = append(notes, fmt.Sprintf("no %s gives %s", m.noun, finding.List(headingsOf(l.absent), "or")))
	}
	return notes
}

func headingsOf(params []Param) (headings []string) {
	for _, param := range params {
		headings = append(headings, param.heading())
	}
	return headings
}

// list writes the user's names for a message.
func list(names []string) string {
	shown := make([]string, len(names))
	for i, name := range names {
		quoted := finding.Quote(name)
		shown[i] = quoted[1 : len(quoted)-1]
	}
	return finding.List(shown, "and")
}

func plural(noun string, count int) string {
	if count == 1 {
		return noun
	}
	return noun + "s"
}
