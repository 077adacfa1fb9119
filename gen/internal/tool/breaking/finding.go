package breaking

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
)

// A Finding is one change.
type Finding struct {
	Rule *Rule
	Pos  diag.Pos
	// At and the rule's id are what an entry of breaking.accept matches.
	At   string
	Text string
	// Channels are those in which the change is seen.
	Channels []string
	// Example is a value that used to pass and now fails, or none.
	Example model.Value
}

// Diag returns the finding with all that it says in its message.
func (f Finding) Diag() diag.Finding {
	message := f.Text
	if f.Example != "" {
		message += fmt.Sprintf("; %s used to pass and now fails", brief(f.Example))
	}
	if len(f.Channels) > 0 {
		message += " (channel " + strings.Join(f.Channels, ", ") + ")"
	}
	if f.Rule.Hurts != 0 {
		verb := map[diag.Severity]string{diag.Error: "hurts", diag.Warning: "may hurt"}[f.Rule.Severity]
		message += fmt.Sprintf(`. This %s %s. Undo it, or add to breaking.accept: {rule: %q, at: %s, reason: ""}`,
			verb, f.Rule.Hurts, f.Rule.ID, model.ValueOf(f.At))
	}
	return diag.Finding{Pos: f.Pos, Severity: f.Rule.Severity, Rule: f.Rule.ID, Message: message}
}

// brief shortens a value that would drown its message.
func brief(v model.Value) string {
	const longest, kept = 120, 20
	if utf8.RuneCountInString(string(v)) <= longest {
		return string(v)
	}
	if text, ok := v.Text(); ok {
		return fmt.Sprintf(`%.*s..." (%d characters)`, kept, v, utf8.RuneCountInString(text))
	}
	if items, ok := v.List(); ok {
		return fmt.Sprintf("%.*s...] (%d items)", kept, v, len(items))
	}
	entries, _ := v.Object()
	return fmt.Sprintf("%.*s...} (%d entries)", longest, v, len(entries))
}

// accept drops the findings that an entry matches, and warns of each entry that matches none.
func accept(findings []Finding, entries []model.Accepted) (rest []Finding, accepted int) {
	used := map[[2]string]bool{}
	for _, e := range entries {
		used[[2]string{e.Rule, e.At}] = false
	}
	for _, f := range findings {
		key := [2]string{f.Rule.ID, f.At}
		if _, listed := used[key]; listed {
			used[key] = true
			accepted++
		} else {
			rest = append(rest, f)
		}
	}
	open := slices.Clip(rest)
	for _, e := range entries {
		if !used[[2]string{e.Rule, e.At}] {
			rest = append(rest, Finding{Rule: acceptUnused, Pos: e.Pos, At: e.At, Text: whyUnused(e, open)})
		}
	}
	return rest, accepted
}

func whyUnused(e model.Accepted, open []Finding) string {
	var ids, places []string
	for _, r := range Rules {
		ids = append(ids, r.ID)
	}
	if !slices.Contains(ids, e.Rule) {
		return fmt.Sprintf("breaking.accept names the unknown rule %q%s", e.Rule, diag.Suggest(e.Rule, ids))
	}
	for _, f := range open {
		if f.Rule.ID == e.Rule {
			places = append(places, f.At)
		}
	}
	text := fmt.Sprintf("breaking.accept has an entry for %s at %q that matches no finding", e.Rule, e.At)
	if suggestion := diag.Suggest(e.At, places); suggestion != "" {
		return text + suggestion
	}
	return text + "; remove it once the change is released"
}
