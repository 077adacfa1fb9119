package fileset

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/diag"
)

// Check reports each way in which the disk differs from the set, and writes nothing.
func (s *Set) Check() (findings diag.List, err error) {
	err = s.withPlan(func(p *plan) error {
		findings = p.findings
		if findings.Failed() {
			// Behind an obstacle, every file would seem to be missing.
			p.changes.Created = nil
		}
		report := func(rule, problem string, names ...string) {
			for _, name := range names {
				findings.Errorf(diag.Pos{File: name}, rule, `%s; run "apigen generate"`, problem)
			}
		}
		report("missing-file", "this generated file is missing", p.changes.Created...)
		report("changed-file", "this file differs from what the schema generates", p.changes.Updated...)
		report("orphaned-file", "this file is no longer generated", p.changes.Removed...)
		if p.unlisted {
			findings = append(findings, p.strayFindings(diag.Error, "orphaned-file")...)
		} else {
			findings = append(findings, p.strayFindings(diag.Warning, "kept-file")...)
		}
		if p.interrupted {
			report("orphaned-file", "an interrupted run left this file", p.journalPath())
		}
		return nil
	})
	return findings, err
}

// Write makes the disk agree with the set, unless the findings hold an error. The changes leave out
// the list of written files.
func (s *Set) Write() (changes Changes, findings diag.List, err error) {
	err = s.withPlan(func(p *plan) error {
		if findings = append(p.findings, p.strayFindings(diag.Warning, "kept-file")...); findings.Failed() {
			return nil
		}
		if err := p.apply(); err != nil {
			return err
		}
		isList := func(name string) bool { return name == p.listPath() }
		changes = Changes{
			Created: slices.DeleteFunc(p.changes.Created, isList),
			Updated: slices.DeleteFunc(p.changes.Updated, isList),
			Removed: p.changes.Removed,
		}
		return nil
	})
	return changes, findings, err
}

func (p *plan) apply() error {
	if len(p.writes) == 0 && len(p.changes.Removed) == 0 && !p.interrupted {
		return nil
	}
	// What a killed run staged goes first, as it may be what fills the disk.
	for name := range p.journaled {
		_ = p.disk.remove(stagedName(name)) // the line may be cut short, and name anything
		p.disk.prune(name)
	}
	if err := p.prepare(); err != nil {
		if !p.interrupted {
			_ = p.disk.remove(p.journalPath()) // if it stays, the next run removes it
		}
		p.disk.unmake()
		return err
	}
	if err := p.disk.commit(p.writes, p.changes.Removed); err != nil {
		return fmt.Errorf("%w; the output is partly updated until the next run", err)
	}
	if err := p.disk.remove(p.journalPath()); err != nil {
		return failure("remove", p.journalPath(), err)
	}
	return nil
}

// prepare does all that needs space and permission, and changes no output yet.
func (p *plan) prepare() error {
	// Appending keeps what a killed run recorded, and the line break ends its last line.
	entries := "\n" + encodePaths(p.writes) + strings.Join(p.changes.Removed, "\n")
	if err := p.disk.write(p.journalPath(), os.O_APPEND, []byte(entries)); err != nil {
		return fmt.Errorf("%w; nothing was changed", failure("write to", p.out, err))
	}
	if err := p.disk.probe(p.changes.Removed); err != nil {
		return err
	}
	return p.disk.stage(p.writes)
}
