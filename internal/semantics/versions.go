package semantics

import (
	"github.com/flow-lsp/flow-lsp/grammar/ast"
	"github.com/flow-lsp/flow-lsp/internal/arena"
)

// Each assignment makes a new version of its variable, and where paths join, so do their versions:
// static single assignment form. Types and secrets then follow a graph, with no need to go round loops.

// def is one version of a variable. With no value and no inputs, nothing is known of it.
type def struct {
	value ast.Expr
	// target is the name that was assigned to.
	target ast.Span
	// item says that the version is an item of value rather than value itself.
	item bool
	// key says that the version is `$store`: its input, with value under this key.
	key string
	// isGuess says that its statement has a syntax error.
	isGuess bool
	inputs  []*def
	readers []*def

	typeState
	secrets  []Secret
	isQueued bool
}

func (d *def) merge(input *def) *def {
	if n := len(d.inputs); input != d && (n == 0 || d.inputs[n-1] != input) {
		d.inputs, input.readers = append(d.inputs, input), append(input.readers, d)
	}
	return d
}

// slot holds a variable's version at the point that the walk has reached.
type slot struct {
	current *def
	// since is the number of loops that had been entered when current was set.
	since int
	// isGone says that its scope has ended.
	isGone bool
	// mark finds a slot in the latest list of outcomes.
	mark struct{ list, index int }
}

type change struct {
	slot   *slot
	before *def
	since  int
}

type loop struct {
	number  int
	isWhile bool
	// heads are the versions at the start of a pass, and exits those after the loop.
	heads, exits map[*slot]*def
	// touched is how much of versions.touched the latest `break` has seen.
	touched int
	// leaves is the `while` that a `break` in this `for` leaves, or nil.
	leaves *loop
}

type versions struct {
	defs    arena.Of[def]
	changes []change
	// touched lists a slot each time that its version changes inside a loop.
	touched []*slot
	loops   []*loop
	entered int
	lists   int
	// ended says that the walk is past a `break` or a `terminate`.
	ended bool
}

func (v *versions) create(s *slot, d *def) { s.current, s.since = d, v.entered }

// get returns a slot's version. In a loop, that may also come from the pass before.
func (v *versions) get(s *slot) *def {
	d, first := s.current, len(v.loops)
	for first > 0 && v.loops[first-1].number > s.since {
		if head := v.loops[first-1].heads[s]; head != nil {
			d = head
			break
		}
		first--
	}
	for _, l := range v.loops[first:] {
		if l.heads == nil {
			l.heads = map[*slot]*def{}
		}
		d = v.defs.New(def{}).merge(d)
		l.heads[s] = d
	}
	return d
}

func (v *versions) set(s *slot, d *def) {
	v.get(s) // so that the loops around know of the slot
	v.changes = append(v.changes, change{s, s.current, s.since})
	v.create(s, d)
	v.touch(s)
}

func (v *versions) touch(s *slot) {
	if len(v.loops) > 0 {
		v.touched = append(v.touched, s)
	}
}

// outcome is a slot's version at the end of each of two paths, or nil where a path left it alone.
type outcome struct {
	slot  *slot
	after [2]*def
}

// rewind undoes the changes since an earlier point, and notes what they had come to.
func (v *versions) rewind(to, path int, outcomes []outcome) []outcome {
	v.lists++
	for i := range outcomes {
		outcomes[i].slot.mark.list, outcomes[i].slot.mark.index = v.lists, i
	}
	for i := len(v.changes) - 1; i >= to; i-- {
		c := v.changes[i]
		s := c.slot
		if s.isGone {
			continue
		}
		if s.mark.list != v.lists {
			s.mark.list, s.mark.index = v.lists, len(outcomes)
			outcomes = append(outcomes, outcome{slot: s})
		}
		if after := &outcomes[s.mark.index].after[path]; *after == nil {
			*after = s.current
		}
		s.current, s.since = c.before, c.since
		v.touch(s)
	}
	v.changes = v.changes[:to]
	return outcomes
}

// branch walks two paths, of which one runs.
func (v *versions) branch(first, second func()) {
	start, endedBefore := len(v.changes), v.ended
	var outcomes []outcome
	var ended [2]bool
	for path, walk := range [...]func(){first, second} {
		v.ended = false
		walk()
		outcomes, ended[path] = v.rewind(start, path, outcomes), v.ended
	}
	v.ended = endedBefore || ended[0] && ended[1]
	for _, o := range outcomes {
		joined := v.defs.New(def{})
		for path, after := range o.after {
			if after == nil {
				after = v.get(o.slot)
			}
			if !ended[path] {
				joined.merge(after)
			}
		}
		v.set(o.slot, joined)
	}
}

// loop walks a body that runs any number of times.
func (v *versions) loop(isWhile bool, body func()) {
	v.entered++
	l := &loop{number: v.entered, isWhile: isWhile, touched: len(v.touched)}
	start, endedBefore := len(v.changes), v.ended
	v.loops, v.ended = append(v.loops, l), false
	body()
	outcomes := v.rewind(start, 0, nil)
	v.loops = v.loops[:len(v.loops)-1]
	for _, o := range outcomes {
		after := l.heads[o.slot]
		if !v.ended {
			after.merge(o.after[0])
		}
		if l.leaves != nil {
			// The `break` may come on a later pass than this change.
			l.leaves.exit(o.slot, after)
		}
		if exit := l.exits[o.slot]; exit != nil {
			after = exit.merge(after)
		}
		v.set(o.slot, after)
	}
	v.ended = endedBefore
}

// leaveWhile is a `break`: the versions here are among those after the nearest `while`.
func (v *versions) leaveWhile() {
	for i := len(v.loops) - 1; i >= 0; i-- {
		l := v.loops[i]
		if !l.isWhile {
			continue
		}
		for _, inner := range v.loops[i+1:] {
			inner.leaves = l
		}
		for _, s := range v.touched[l.touched:] {
			l.exit(s, v.get(s))
		}
		l.touched, v.ended = len(v.touched), true
		return
	}
}

func (l *loop) exit(s *slot, d *def) {
	if l.exits == nil {
		l.exits = map[*slot]*def{}
	}
	if l.exits[s] == nil {
		l.exits[s] = new(def)
	}
	l.exits[s].merge(d)
}
