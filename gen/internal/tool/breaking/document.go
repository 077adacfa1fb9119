package breaking

import (
	"slices"

	"apigen.dev/apigen/gen/internal/model"
)

// documents compares each document as it would a kind, with the files that people have written for
// stored objects. One whose definition is gone is reported as Go.
func (c *comparison) documents() {
	c.entered = map[[2]*model.Struct]bool{}
	for _, pkg := range c.before.Packages {
		for _, old := range c.before.Settings.DocumentsIn(pkg) {
			now := c.after.defs[keyOf(old)]
			if now == nil {
				continue
			}
			p := place{at: keyOf(old), subject: "#" + old.Name, pos: now.Pos}
			if !slices.Contains(c.after.Settings.DocumentsIn(now.Package), now) && c.before.Settings.Go.Enabled {
				c.report(p, goFunctionRemoved.saying("it is no longer a document, so Parse%s was removed", old.GoName).about(":Parse"))
			}
			c.types(p, old.Type, now.Type)
		}
	}
}
