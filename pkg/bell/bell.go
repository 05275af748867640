// Package bell wakes a loop. Ringing never blocks, and any number of rings count as one until the loop has heard it.
package bell

// Bell receives a value after it has been rung.
type Bell chan struct{}

// New makes a bell.
func New() Bell {
	return make(Bell, 1)
}

// Ring rings the bell.
func (b Bell) Ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}
