package diag

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest returns `; did you mean "x"?` for the candidate nearest to name, or "" if none is near.
func Suggest(name string, candidates []string) string {
	const longestName = 200 // the distance takes quadratic time
	if len(name) > longestName {
		return ""
	}
	best, limit := "", max(2, len(name)/3)+1
	for _, candidate := range candidates {
		if d := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate)); d < limit {
			best, limit = candidate, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}
