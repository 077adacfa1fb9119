//go:build e2e

package soak_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/apiserver"
	"apigen.dev/apigen/gen/internal/testkit/gotest/probe"
	"apigen.dev/apigen/gen/internal/testkit/soak"
)

// A visit is a subject whose CRD is on a server.
type visit struct {
	*subject
	t       *testing.T
	server  *apiserver.Server
	archive string
	sum     *serverTally
	// installed is in a group of its own, and also has the loose version.
	installed *apiextensionsv1.CustomResourceDefinition
	reported  bool
}

const (
	soakGroup = "demo.example.com"
	// loose is a version that takes any object. Through it one is stored as under an earlier schema.
	loose = "loose"
)

func install(t *testing.T, server *apiserver.Server, s *subject, archive string, sum *serverTally) *visit {
	// The groups are of one length, in case a rule measures apiVersion.
	group := fmt.Sprintf("s%03s.example.com", strconv.FormatUint(s.seed%(36*36*36), 36))
	v := &visit{subject: s, t: t, server: server, archive: archive, sum: sum}
	if err := json.Unmarshal(bytes.ReplaceAll([]byte(model.ValueOf(s.crd)), []byte(soakGroup), []byte(group)), &v.installed); err != nil {
		t.Fatal(err)
	}
	v.installed.Spec.Versions = append(v.installed.Spec.Versions, apiextensionsv1.CustomResourceDefinitionVersion{
		Name: loose, Served: true,
		Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)}},
	})
	if reply := server.Install(v.installed); !reply.Accepted() {
		v.fail("the CRD does not install: %s", reply)
		return nil
	}
	sum.add("schemas")
	return v
}

// fail reports the first difference of a schema, and counts all.
func (v *visit) fail(format string, args ...any) {
	if v.sum.add("DIFFERENCES"); !v.reported {
		v.reported = true
		v.t.Errorf("-seed=%d -schemas=1 -objects=%d: %s\n%s", v.seed, *objects, fmt.Sprintf(format, args...), v.archive)
	}
}

// do sends a request on the kind's objects, and gives both ways the group that the other side knows.
func (v *visit) do(method, version, rest string, body []byte) apiserver.Reply {
	ours, theirs := []byte(soakGroup), []byte(v.installed.Spec.Group)
	reply := v.server.Do(method, apiserver.Objects(v.installed, version)+rest, bytes.ReplaceAll(body, ours, theirs))
	reply.Body = bytes.ReplaceAll(reply.Body, theirs, ours)
	return reply
}

// members are those of a JSON object, each as it is spelt. They are nil for any other value.
type members map[string]json.RawMessage

func membersOf(data []byte) (m members) {
	if json.Unmarshal(data, &m) != nil {
		return nil
	}
	return m
}

func (m members) text() json.RawMessage { return json.RawMessage(model.ValueOf(m)) }

func (m members) object() admit.Object {
	object, _ := model.Value(m.text()).Unstructured().(admit.Object)
	return object
}

// with returns a copy that has the value, or that lacks the member if the value is nil.
func (m members) with(name string, value json.RawMessage) members {
	copied := members{}
	maps.Copy(copied, m)
	if copied[name] = value; value == nil {
		delete(copied, name)
	}
	return copied
}

// withMeta is with for a member of metadata, if that is an object.
func (m members) withMeta(name string, value json.RawMessage) members {
	if meta := membersOf(m["metadata"]); meta != nil {
		return m.with("metadata", meta.with(name, value).text())
	}
	return m
}

func (v *visit) hasStatus() bool {
	subresources := v.crd.Spec.Versions[0].Subresources
	return subresources != nil && subresources.Status != nil
}

// toMain returns an object with the status that the server would keep in its place.
func (v *visit) toMain(object, stored members) members {
	if v.hasStatus() {
		return object.with("status", stored["status"])
	}
	return object
}

func (v *visit) run() {
	defer v.server.Remove(v.installed)
	breeder := soak.NewBreeder(v.seed, v.oracle.Kind, func(object json.RawMessage) field.ErrorList { return v.oracle.Create(object).Errors })
	var olds []string
	updates := map[string][]members{}
	var statuses []json.RawMessage
	for range *objects {
		c := breeder.Next()
		object := membersOf(c.Object).withMeta("namespace", nil)
		v.send(create, v.toMain(object, nil), nil)
		if object["status"] != nil {
			statuses = append(statuses, object["status"])
		}
		if old := string(c.Old); c.Old != nil {
			if updates[old] == nil {
				olds = append(olds, old)
			}
			updates[old] = append(updates[old], object)
		}
	}
	for i, old := range olds {
		var status json.RawMessage
		if statuses != nil {
			status = statuses[i%len(statuses)]
		}
		v.change(membersOf([]byte(old)), updates[old], status)
	}
}

// change stores an object, and tries each update, another status and the write-back on it.
func (v *visit) change(old members, updates []members, status json.RawMessage) {
	const name = "a"
	old = old.with("apiVersion", json.RawMessage(`"`+soakGroup+"/"+loose+`"`)).with("metadata", json.RawMessage(`{"name":"`+name+`"}`))
	if reply := v.do(http.MethodPost, loose, "", old.text()); !reply.Accepted() {
		v.fail("%s cannot be stored: %s", old.text(), reply)
		return
	}
	defer v.do(http.MethodDelete, loose, "/"+name, nil)
	stored := membersOf(v.do(http.MethodGet, "v1", "/"+name, nil).Body)
	statuses := []json.RawMessage{status}
	for _, object := range updates {
		v.send(update, v.toMain(object, stored).with("metadata", stored["metadata"]), stored)
		statuses = append(statuses, object["status"])
	}
	for _, status := range statuses {
		if changed := stored.with("status", status); v.hasStatus() && v.changesStatus(changed, stored) {
			v.send(statusUpdate, changed, stored)
		}
	}
	v.writeBack(stored)
}

// changesStatus is false for an update that package admit cannot tell from one without a status.
func (v *visit) changesStatus(changed, stored members) bool {
	object, _ := v.oracle.Server.WithoutRules().Create(changed.object())
	return model.ValueOf(object["status"]) != model.ValueOf(stored.object()["status"])
}

// writeBack has the generated Go update a valid object, as a controller that adds its finalizer.
func (v *visit) writeBack(stored members) {
	q := v.oracle.Question(v.key, stored.text(), nil)
	if q.Stored == nil {
		return
	}
	a := v.ask([]probe.Question{q})[0]
	// Compare demands a known cause for each loss, and for a refusal by our judge or by ValidateUpdate.
	if problems := v.oracle.Compare(q, a).Problems; problems != nil {
		v.fail("%s", problems[0])
		return
	}
	written := v.toMain(membersOf(a.WriteBack.Object), stored)
	if !v.send(writeBack, written, stored) && !v.send(update, stored.with("metadata", written["metadata"]), stored) {
		v.sum.add(string(writeBack) + ", refused by a rule that refuses the unchanged object too")
	}
}
