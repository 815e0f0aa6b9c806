package schema

import (
	"regexp"
	"time"

	"github.com/dlclark/regexp2"
)

// backtrackingLimit ends a pattern that would run away. Such a pattern does not match.
const backtrackingLimit = time.Second

// isLinear reports whether Go's own engine, which the validating library uses, can run a pattern. It has no look-around.
func isLinear(pattern string) bool {
	_, err := regexp.Compile(pattern)
	return err == nil
}

func isPattern(pattern string) bool {
	if isLinear(pattern) {
		return true
	}
	_, err := regexp2.Compile(pattern, regexp2.ECMAScript)
	return err == nil
}

func matches(pattern, text string) bool {
	if linear, err := regexp.Compile(pattern); err == nil {
		return linear.MatchString(text)
	}
	backtracking, err := regexp2.Compile(pattern, regexp2.ECMAScript)
	if err != nil {
		return false
	}
	backtracking.MatchTimeout = backtrackingLimit
	matched, _ := backtracking.MatchString(text)
	return matched
}
