package grammar

// arena hands out values from shared arrays, since a large flow is rebuilt on every keystroke.
type arena[T any] struct {
	free []T
	// chunk grows, so that a small flow wastes little.
	chunk int
}

func (a *arena[T]) new(value T) *T {
	slot := &a.take(1)[0]
	*slot = value
	return slot
}

func (a *arena[T]) take(n int) []T {
	if len(a.free) < n {
		a.chunk = min(a.chunk*2+8, 512)
		a.free = make([]T, max(a.chunk, n))
	}
	taken := a.free[:n:n]
	a.free = a.free[n:]
	return taken
}

// lists builds slices whose length is not known at first. They may nest.
type lists[T any] struct {
	arena[T]
	pending []T
}

func (l *lists[T]) begin() int { return len(l.pending) }

func (l *lists[T]) add(item T) { l.pending = append(l.pending, item) }

func (l *lists[T]) end(begin int) []T {
	if begin == len(l.pending) {
		return nil
	}
	items := l.take(len(l.pending) - begin)
	copy(items, l.pending[begin:])
	l.pending = l.pending[:begin]
	return items
}
