package client

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
)

// emitInformers prints client/informers.go:
//
//	func (f *InformerFactory) Backups() BackupInformer {
//		c := f.client.Backups(f.shared.Options.Namespace)
//		return BackupInformer{typed.Informer(&f.shared, "backups", &backupv1.Backup{}, c)}
//	}
//
//	func (i BackupInformer) Lister() BackupLister
//	func (l BackupLister) Backups(namespace string) BackupNamespaceLister
func (f *file) emitInformers() {
	f.emitFactory()
	for _, k := range f.kinds() {
		f.emitInformer(k)
		f.emitLister(k)
	}
}

func (f *file) emitFactory() {
	const factory = "InformerFactory"
	ctx, shared := jen.Id("ctx").Qual("context", "Context"), func() *jen.Statement { return jen.Id("f").Dot("shared") }
	f.declare("InformerOptions has a Namespace, a LabelSelector, a FieldSelector and a ResyncPeriod. Its zero\n" +
		"value keeps all objects in all namespaces.").Type().Id("InformerOptions").Op("=").Add(f.Helper("typed", "InformerOptions"))
	f.declare("An InformerFactory shares one informer for each kind. It is safe for concurrent use.").
		Type().Id(factory).Struct(jen.Id("client").Id("Interface"), jen.Id("shared").Add(f.Helper("typed", "Informers")))
	f.declare("NewInformerFactory returns a factory that has no informers yet. Ask for each kind, and then call Start.").
		Func().Id("New"+factory).Params(jen.Id("c").Id("Interface"), jen.Id("options").Id("InformerOptions")).Op("*").Id(factory).
		Block(jen.Return(jen.Op("&").Id(factory).Values(
			jen.Id("c"), f.Helper("typed", "Informers").Values(gotype.Keyed("Client", jen.Id("c")), gotype.Keyed("Options", jen.Id("options"))))))
	f.method("f", factory, "Start", "runs the informers that were asked for and are not running yet, until ctx ends.").
		Params(ctx).Block(shared().Dot("Start").Call(jen.Id("ctx")))
	f.method("f", factory, "WaitForCacheSync", "waits until the started informers have their first list, or ctx ends.").
		Params(ctx).Error().Block(jen.Return(shared().Dot("WaitForCacheSync").Call(jen.Id("ctx"))))
	f.method("f", factory, "Wait", "waits until the started informers have stopped.").Params().Block(shared().Dot("Wait").Call())
}

func (f *file) emitInformer(k kind) {
	var namespace jen.Code = jen.Null()
	if k.Resource.Namespaced {
		namespace = jen.Id("f").Dot("shared").Dot("Options").Dot("Namespace")
	}
	informerType, receiver := jen.Qual(cachePath, "SharedIndexInformer"), jen.Id("i").Id(k.informer)
	f.method("f", "InformerFactory", k.getter, fmt.Sprintf("returns the informer for %s objects.", k.Resource.Kind)).Params().Id(k.informer).Block(
		jen.Id("c").Op(":=").Id("f").Dot("client").Dot(k.getter).Call(namespace),
		jen.Return(jen.Id(k.informer).Values(f.Helper("typed", "Informer").
			Call(jen.Op("&").Id("f").Dot("shared"), jen.Lit(k.Resource.Plural), empty(f.Def(k.Def)), jen.Id("c")))))
	f.declare(fmt.Sprintf("%s keeps a cache of %s objects.", k.informer, k.Resource.Kind)).
		Type().Id(k.informer).Struct(jen.Id("informer").Add(informerType))
	f.declare("Informer takes event handlers and indexes.").
		Func().Params(receiver).Id("Informer").Params().Add(informerType).Block(jen.Return(jen.Id("i").Dot("informer")))
	f.declare("Lister reads the cache.").Func().Params(receiver).Id("Lister").Params().Id(k.lister).
		Block(jen.Return(jen.Id(k.newLister).Call(jen.Id("i").Dot("informer").Dot("GetIndexer").Call())))
}

// emitLister gives a namespaced kind no Get until it has a namespace, as it would find nothing.
func (f *file) emitLister(k kind) {
	object := pointer(f.Def(k.Def))
	indexer := jen.Qual(listersPath, "ResourceIndexer").Types(object)
	doc := fmt.Sprintf("%s reads %s objects from a cache. They are shared, so copy one before you change it.", k.lister, k.Resource.Kind)
	value := jen.Qual(listersPath, "New").Types(object).
		Call(jen.Id("indexer"), f.inTypes("GroupVersion").Dot("WithResource").Call(jen.Lit(k.Resource.Plural)).Dot("GroupResource").Call())
	if k.Resource.Namespaced {
		f.declare(doc).Type().Id(k.lister).Struct(jen.Id("all").Add(indexer))
		value = jen.Id(k.lister).Values(value)
	} else {
		f.declare(doc).Type().Id(k.lister).Op("=").Add(indexer)
	}
	f.declare(k.newLister + " returns a lister for what indexer holds.").
		Func().Id(k.newLister).Params(jen.Id("indexer").Qual(cachePath, "Indexer")).Id(k.lister).Block(jen.Return(value))
	if !k.Resource.Namespaced {
		return
	}
	receiver := jen.Id("l").Id(k.lister)
	f.declare("List returns the objects in all namespaces whose labels match.").
		Func().Params(receiver).Id("List").Params(jen.Id("selector").Qual(labelsPath, "Selector")).Params(jen.Index().Add(object), jen.Error()).
		Block(jen.Return(jen.Id("l").Dot("all").Dot("List").Call(jen.Id("selector"))))
	f.declare(k.getter + " returns the lister for one namespace.").
		Func().Params(receiver).Id(k.getter).Params(jen.Id("namespace").String()).Id(k.nsLister).
		Block(jen.Return(jen.Qual(listersPath, "NewNamespaced").Call(jen.Id("l").Dot("all"), jen.Id("namespace"))))
	f.declare(k.nsLister + " has Get and List for one namespace.").Type().Id(k.nsLister).Op("=").Add(indexer)
}
