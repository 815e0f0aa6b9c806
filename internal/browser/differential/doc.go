// Package differential holds tests only. They compare our reading of generated selectors with
// Chromium's own parsers, and our matches with those of playwright-core in the same Chromium.
package differential
