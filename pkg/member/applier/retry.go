package applier

import (
	"sync"
	"time"
)

// What cannot be watched is tried again, at intervals that double from firstRetry to slowestRetry.
const (
	firstRetry   = 250 * time.Millisecond
	slowestRetry = time.Minute
)

// retry is the backoff of one object.
type retry struct {
	attempts int
	due      time.Time
}

func (r *retry) later(now time.Time) {
	r.due = now.Add(min(firstRetry<<min(r.attempts, 16), slowestRetry))
	r.attempts++
}

// wakeUp is the earliest time at which some object needs another pass.
type wakeUp struct {
	mu       sync.Mutex
	earliest time.Time
}

func (w *wakeUp) at(t time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.earliest.IsZero() || t.Before(w.earliest) {
		w.earliest = t
	}
}

// in is zero if no pass is needed.
func (w *wakeUp) in() time.Duration {
	if w.earliest.IsZero() {
		return 0
	}
	return max(time.Millisecond, time.Until(w.earliest))
}
