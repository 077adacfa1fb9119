// Package breaking finds the changes between two editions of an API that hurt someone.
//
// Old and new are paired once: resources and versions in resource.go, types and fields in pair.go,
// and Go declarations in golang.go. A rule is a small function that sees two paired nodes. Whether
// a constraint still admits all that it did is left to package subset.
//
// A finding is filed under the definition in which the change was made, not under each path that
// leads there. That key, At, names things as the old edition does, so it stays the same for as long
// as the baseline does, and an entry of breaking.accept can hold on to it.
package breaking

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/subset"
)

// Compare returns the changes from before to after in source order, without those that after's
// settings accept, and the number of those. Positions are in after, except where nothing there
// encloses what was removed.
func Compare(before, after *model.API) (findings []Finding, accepted int) {
	c := &comparison{
		before: newEdition(before), after: newEdition(after),
		gaps: map[[2]model.Identity][]subset.Gap{}, index: map[findingKey]int{},
	}
	c.channels()
	c.documents()
	c.golang()
	findings, accepted = accept(c.findings, after.Settings.Breaking.Accept)
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.Pos.Compare(b.Pos) })
	return findings, accepted
}

// A comparison is one run.
type comparison struct {
	before, after *edition
	prover        subset.Prover
	gaps          map[[2]model.Identity][]subset.Gap
	// channel is the one being compared, if any, and entered the structs that were paired in it.
	channel  string
	entered  map[[2]*model.Struct]bool
	findings []Finding
	index    map[findingKey]int
}

// channels compares what each cluster would have had with what it gets now. An API without channels
// stands for each channel of the other.
func (c *comparison) channels() {
	before, after := c.before.Settings.Channels, c.after.Settings.Channels
	switch {
	case len(before) == 0 && len(after) == 0:
		c.resources("", c.before.API, c.after.API)
	case len(before) == 0:
		for _, channel := range after {
			c.resources(channel.Name, c.before.API, c.after.ForChannel(channel))
		}
	}
	for _, old := range before {
		i := slices.IndexFunc(after, func(channel model.Channel) bool { return channel.Name == old.Name })
		switch {
		case i >= 0:
			c.resources(old.Name, c.before.ForChannel(old), c.after.ForChannel(after[i]))
		case len(after) == 0:
			c.resources(old.Name, c.before.ForChannel(old), c.after.API)
		default:
			c.channel = ""
			c.report(place{at: "channels." + old.Name, subject: "channel " + old.Name, pos: settingsPos}, channelRemoved.saying("it was removed"))
		}
	}
	c.channel = ""
}

var settingsPos = diag.Pos{File: "apigen.cue"}

// A place is where a change was found.
type place struct {
	// at is the stable key.
	at string
	// subject is what the message speaks of, and path the first way to it from there.
	subject, path string
	pos           diag.Pos
}

// A change is what a rule saw, before it has a place.
type change struct {
	rule *Rule
	text string
	// detail tells apart the changes of one rule at one place.
	detail  string
	pos     diag.Pos
	example model.Value
}

func (r *Rule) saying(format string, args ...any) change {
	return change{rule: r, text: fmt.Sprintf(format, args...)}
}

func (ch change) about(detail string) change {
	ch.detail = detail
	return ch
}

func (ch change) refusing(example model.Value) change {
	ch.example = example
	return ch
}

func (ch change) locatedAt(pos diag.Pos) change {
	ch.pos = pos
	return ch
}

type findingKey struct {
	rule     *Rule
	at, text string
}

// report files each change once, whatever the number of uses and channels that lead to it.
func (c *comparison) report(p place, changes ...change) {
	for _, ch := range changes {
		key := findingKey{ch.rule, p.at + ch.detail, ch.text}
		i, seen := c.index[key]
		if !seen {
			i, c.index[key] = len(c.findings), len(c.findings)
			subject := p.subject
			if p.path != "" {
				subject = strings.TrimPrefix(p.path, ".") + " in " + subject
			}
			c.findings = append(c.findings, Finding{
				Rule: ch.rule, Pos: c.after.own(ch.pos, p.pos), At: key.at, Text: subject + ": " + ch.text, Example: ch.example,
			})
		}
		if f := &c.findings[i]; c.channel != "" && !slices.Contains(f.Channels, c.channel) {
			f.Channels = append(f.Channels, c.channel)
		}
	}
}

func orNone(text string) string { return cmp.Or(text, "none") }
