// Package prose words the messages of conditions, and keeps them short whatever they are about.
package prose

import (
	"fmt"
	"strings"
)

// List joins the first few items, and counts the rest.
func List(items []string) string {
	const shown = 5
	if len(items) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], ", "), len(items)-shown)
	}
	return strings.Join(items, ", ")
}

// Count gives a number with its noun: "1 cluster", "2 clusters".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// MaxMessage is the most bytes that Clip leaves.
const MaxMessage = 1024

// Clip cuts a message to MaxMessage bytes.
func Clip(message string) string {
	const ellipsis = "..."
	if len(message) <= MaxMessage {
		return message
	}
	return strings.ToValidUTF8(message[:MaxMessage-len(ellipsis)], "") + ellipsis
}
