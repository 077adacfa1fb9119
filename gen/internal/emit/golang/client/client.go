package client

import (
	"fmt"
	"path"
	"strings"

	"github.com/dave/jennifer/jen"

	"apigen.dev/apigen/gen/internal/emit/golang/gotype"
	"apigen.dev/apigen/gen/internal/model"
)

// A kind is one that gets a client, with the Go names for that.
type kind struct {
	*model.Kind
	// getter is the method that leads to the kind, such as Backups.
	getter                              string
	client, lister, nsLister, newLister string
	informer                            string
}

func (f *file) kinds() []kind {
	getters := names{}
	for _, name := range []string{
		"RESTClient", "Start", "Wait", "WaitForCacheSync", "IsWatchListSemanticsUnSupported", "Fake", "Actions", "List",
	} {
		getters.take(name)
	}
	declared := names{"NewInformerFactory": true}
	var kinds []kind
	for _, k := range served(f.pkg) {
		name := k.Def.GoName
		kinds = append(kinds, kind{
			Kind: k, getter: getters.take(pluralName(name, k.Resource.Plural)),
			client: declared.take(name + "Interface"), informer: declared.take(name + "Informer"),
			lister: declared.take(name + "Lister"), nsLister: declared.take(name + "NamespaceLister"),
			newLister: declared.take("New" + name + "Lister"),
		})
	}
	return kinds
}

// pluralName gives a plural the capitals of the kind's Go name: NetworkPolicies for NetworkPolicy
// and "networkpolicies". One that has little in common with the name is only capitalised.
func pluralName(goName, plural string) string {
	plural = strings.ReplaceAll(plural, "-", "")
	shared := 0
	for shared < min(len(goName), len(plural)) && strings.EqualFold(goName[shared:shared+1], plural[shared:shared+1]) {
		shared++
	}
	if shared == 0 {
		return strings.ToUpper(plural[:1]) + plural[1:]
	}
	return goName[:shared] + plural[shared:]
}

// scope returns the parameters of a kind's getter, and the namespace that they give.
func (k kind) scope() (params, namespace *jen.Statement) {
	if k.Resource.Namespaced {
		return jen.Params(jen.Id("namespace").String()), jen.Id("namespace")
	}
	return jen.Params(), jen.Lit("")
}

func (k kind) getterDoc() string {
	if k.Resource.Namespaced {
		return fmt.Sprintf("returns the client for %s objects in a namespace. With \"\", it lists and watches in all.", k.Resource.Kind)
	}
	return fmt.Sprintf("returns the client for %s objects.", k.Resource.Kind)
}

// configuration prints the type that Apply takes.
func (f *file) configuration(k kind) *jen.Statement {
	if f.configs == nil {
		return f.Helper("typed", "NoConfiguration")
	}
	return pointer(f.configs.typeOf(k.Def.Type))
}

// emitClient prints client/client.go:
//
//	type Interface interface{ Backups(namespace string) BackupInterface }
//
//	func (c *Client) Backups(namespace string) BackupInterface {
//		return typed.New[*backupv1apply.BackupApplyConfiguration](c.conn, "backups", namespace, &backupv1.Backup{}, &backupv1.BackupList{})
//	}
func (f *file) emitClient() {
	kinds := f.kinds()
	f.packageDoc(fmt.Sprintf("Package client has a typed client, listers and informers for %s.", f.pkg.APIVersion()))
	f.declare("Interface is what Client and the fake have in common.").Type().Id("Interface").InterfaceFunc(func(g *jen.Group) {
		for _, k := range kinds {
			params, _ := k.scope()
			g.Id(k.getter).Add(params).Id(k.client)
		}
	})
	f.emitConstructors()
	for _, k := range kinds {
		params, namespace := k.scope()
		f.method("c", "Client", k.getter, k.getterDoc()).Add(params).Id(k.client).Block(jen.Return(
			f.Helper("typed", "New").Types(f.configuration(k)).Call(
				jen.Id("c").Dot("conn"), jen.Lit(k.Resource.Plural), namespace, empty(f.Def(k.Def)), empty(f.inTypes(k.ListGoName)))))
		f.declare(fmt.Sprintf("%s reads and writes %s objects.", k.client, k.Resource.Kind)).Type().Id(k.client).Interface(f.verbs(k)...)
	}
}

func (f *file) emitConstructors() {
	config, results := jen.Id("config").Op("*").Qual(restPath, "Config"), jen.Params(jen.Op("*").Id("Client"), jen.Error())
	f.declare("A Client talks to an API server. It is safe for concurrent use.").
		Type().Id("Client").Struct(jen.Id("conn").Add(pointer(f.Helper("typed", "Connection"))))
	f.declare("NewForConfig returns a client. It makes no request, and leaves config as it is.").
		Func().Id("NewForConfig").Params(config).Add(results).
		Block(jen.Return(jen.Id("NewForConfigAndClient").Call(jen.Id("config"), jen.Nil())))
	f.declare("NewForConfigAndClient returns a client that shares the connections of httpClient.").
		Func().Id("NewForConfigAndClient").Params(config, jen.Id("httpClient").Op("*").Qual("net/http", "Client")).Add(results).Block(
		jen.List(jen.Id("conn"), jen.Err()).Op(":=").Add(f.Helper("typed", "Connect")).
			Call(jen.Id("config"), jen.Id("httpClient"), f.inTypes("GroupVersion"), f.inTypes("AddToScheme")),
		jen.If(jen.Err().Op("!=").Nil()).Block(jen.Return(jen.Nil(), jen.Err())),
		jen.Return(jen.Op("&").Id("Client").Values(jen.Id("conn")), jen.Nil()))
	f.method("c", "Client", "RESTClient", "returns the client for requests that have no method here.").
		Params().Qual(restPath, "Interface").Block(jen.Return(jen.Id("c").Dot("conn").Dot("REST")))
}

// verbs prints the methods of a kind's interface, as client-go has them.
func (f *file) verbs(k kind) (methods []jen.Code) {
	add := func(verb string, result jen.Code, params ...jen.Code) {
		results := jen.Error()
		if result != nil {
			results = jen.Params(result, jen.Error())
		}
		params = append([]jen.Code{jen.Id("ctx").Qual("context", "Context")}, params...)
		methods = append(methods, jen.Id(verb).Params(params...).Add(results))
	}
	options := func(verb string) *jen.Statement { return jen.Id("options").Qual(gotype.MetaV1, verb+"Options") }
	result, name := pointer(f.Def(k.Def)), jen.Id("name").String()
	object, configuration := jen.Id("object").Add(result), jen.Id("configuration").Add(f.configuration(k))

	add("Get", result, name, options("Get"))
	add("List", pointer(f.inTypes(k.ListGoName)), options("List"))
	add("Watch", jen.Qual(watchPath, "Interface"), options("List"))
	add("Create", result, object, options("Create"))
	add("Update", result, object, options("Update"))
	add("Patch", result, name, jen.Id("patchType").Qual(typesPath, "PatchType"), jen.Id("data").Index().Byte(),
		options("Patch"), jen.Id("subresources").Op("...").String())
	if f.configs != nil {
		add("Apply", result, configuration, options("Apply"))
	}
	add("Delete", nil, name, options("Delete"))
	add("DeleteCollection", nil, options("Delete"), jen.Id("listOptions").Qual(gotype.MetaV1, "ListOptions"))
	if k.Status {
		add("UpdateStatus", result, object, options("Update"))
	}
	if k.Status && f.configs != nil {
		add("ApplyStatus", result, configuration, options("Apply"))
	}
	if k.Scale != nil {
		scale := pointer(jen.Qual(autoscalingV1, "Scale"))
		add("GetScale", scale, name, options("Get"))
		add("UpdateScale", scale, name, jen.Id("scale").Add(scale), options("Update"))
	}
	return methods
}

// emitFake prints client/fake/fake.go:
//
//	func (c *Client) Backups(namespace string) client.BackupInterface {
//		return typedfake.New[*backupv1apply.BackupApplyConfiguration](&c.Fake, kindBackup, namespace)
//	}
//
//	var kindBackup = typedfake.Kind[*backupv1.Backup, *backupv1.BackupList]{Plural: "backups", ...}
func (f *file) emitFake() {
	kinds, fake := f.kinds(), jen.Op("&").Id("c").Dot("Fake")
	inClient := func(name string) *jen.Statement { return jen.Qual(f.Path(path.Join(f.pkg.GoDir, clientDir)), name) }
	serve := []jen.Code{fake, jen.Id("objects")}
	for _, k := range kinds {
		serve = append(serve, jen.Id("kind"+k.Def.GoName))
	}
	f.packageDoc(fmt.Sprintf("Package fake has a client for %s that needs no server.", f.pkg.APIVersion()))
	f.declare("A Client keeps objects in memory, without defaults or validation. It records each call as\n" +
		"an action, and PrependReactor changes its answers.").Type().Id("Client").Struct(jen.Qual(testingPath, "Fake"))
	f.declare("").Var().Id("_").Add(inClient("Interface")).Op("=").Parens(jen.Op("*").Id("Client")).Call(jen.Nil())
	f.declare("NewClient returns a client that has copies of the objects. It panics if one is of another\nAPI, or is given twice.").
		Func().Id("NewClient").Params(jen.Id("objects").Op("...").Qual(gotype.Runtime, "Object")).Op("*").Id("Client").Block(
		jen.Id("c").Op(":=").Add(empty(jen.Id("Client"))),
		f.Helper("typedfake", "Serve").Call(serve...),
		jen.Return(jen.Id("c")))
	f.method("c", "Client", "IsWatchListSemanticsUnSupported", "tells informers to list before they watch.").
		Params().Bool().Block(jen.Return(jen.True()))
	for _, k := range kinds {
		params, namespace := k.scope()
		variable := jen.Id("kind" + k.Def.GoName)
		f.method("c", "Client", k.getter, k.getterDoc()).Add(params, inClient(k.client)).
			Block(jen.Return(f.Helper("typedfake", "New").Types(f.configuration(k)).Call(fake, variable, namespace)))
		f.declare("").Var().Add(variable).Op("=").Add(f.fakeKind(k))
	}
}

func (f *file) fakeKind(k kind) *jen.Statement {
	object, list := f.Def(k.Def), f.inTypes(k.ListGoName)
	fields := []jen.Code{
		gotype.Keyed("Version", f.inTypes("GroupVersion")), gotype.Keyed("Name", jen.Lit(k.Resource.Kind)), gotype.Keyed("Plural", jen.Lit(k.Resource.Plural)),
		gotype.Keyed("Object", empty(object)), gotype.Keyed("List", empty(list)),
	}
	if s := k.Scale; s != nil {
		fields = append(fields, gotype.Keyed("Scale", f.Helper("typedfake", "Scale").Values(gotype.Keyed("Spec", gotype.Text(s.SpecReplicas.Text)),
			gotype.Keyed("Status", gotype.Text(s.StatusReplicas.Text)), gotype.Keyed("Selector", gotype.Text(s.LabelSelector.Text)))))
	}
	return f.Helper("typedfake", "Kind").Types(pointer(object), pointer(list)).Add(gotype.Multiline(fields...))
}
