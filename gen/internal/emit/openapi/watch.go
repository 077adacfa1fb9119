package openapi

import (
	"apigen.dev/apigen/gen/internal/emit/apischema"
	"apigen.dev/apigen/gen/internal/model"
)

// events are the types of the lines that a list streams under watch=true.
type events struct {
	catalog        *catalog
	change, notice *model.Type
}

func eventsOf(c *catalog) events {
	notice := object("WatchNotice", "An event of a watch that is about the watch itself.",
		&model.Field{Name: "type", Required: true, Type: closedEnum(c, "WatchNoticeType", "BOOKMARK", "ERROR")},
		&model.Field{Name: "object", Required: true, Type: apischema.Plain(model.Any{Object: true},
			"For BOOKMARK, an object with only metadata.resourceVersion, from which a watch can resume. For ERROR, a Status.")})
	return events{c, closedEnum(c, "WatchEventType", "ADDED", "MODIFIED", "DELETED"), c.supply(notice)}
}

func closedEnum(c *catalog, name string, values ...string) *model.Type {
	t := apischema.Define(name, enumOf("What has happened.", values...))
	c.of(c.supply(t)).closed = true
	return t
}

func (e events) of(k servedKind) []*model.Type {
	event := object(k.Def.GoName+"WatchEvent", "An event of a watch: a change to one "+k.Resource.Kind+". A deleted one comes as it last was.",
		&model.Field{Name: "type", Required: true, Type: e.change},
		&model.Field{Name: "object", Required: true, Type: k.object})
	event.Def.Package = k.Def.Package
	return []*model.Type{e.catalog.supply(event), e.notice}
}
