//go:build e2e

package soak_test

import (
	"bytes"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"apigen.dev/apigen/gen/internal/kube/admit"
	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/testkit/apiserver"
)

// A request is a way to send an object. Each is a dry run.
type request string

const (
	create       request = "creations"
	update       request = "updates"
	statusUpdate request = "status updates"
	writeBack    request = "write-backs"
)

// send holds the server's verdict on a request, and what it would store, against package admit. It
// returns the server's.
func (v *visit) send(r request, object, stored members) (accepted bool) {
	method, rest := http.MethodPut, "/a"+apiserver.DryRun
	switch r {
	case create:
		method, rest = http.MethodPost, apiserver.DryRun
	case statusUpdate:
		rest = "/a/status" + apiserver.DryRun
	case writeBack:
		rest = "/a?dryRun=All" // a typed client lets the server drop unknown fields
	}
	judge := func() (admit.Object, field.ErrorList) {
		result, errs := v.oracle.Server.Update(object.object(), stored.object())
		return result, slices.DeleteFunc(errs, func(err *field.Error) bool { return r == writeBack && admit.IsUnknownField(err) })
	}
	reply := v.do(method, "v1", rest, object.text())
	result, errs := judge()
	if v.sum.add(string(r)); reply.Accepted() {
		v.sum.add(string(r) + ", accepted")
	}
	if reply.Accepted() == (len(errs) == 0) {
		if ours, theirs := v.content(r, result), v.content(r, membersOf(reply.Body).object()); reply.Accepted() && ours != theirs {
			v.fail("in %s of %s the server stores %s, and we %s", r, object.text(), theirs, ours)
		}
		return reply.Accepted()
	}
	d := difference{v, r, object, reply, errs, func() bool { _, errs := judge(); return len(errs) == 0 }}
	causes := d.causes()
	for _, cause := range causes {
		v.sum.add("known: " + cause)
	}
	if causes == nil {
		v.fail("in %s of %s after %s the server says %s, and we %v", r, object.text(), stored.with("metadata", nil).text(), reply, errs)
	}
	return reply.Accepted()
}

// content leaves out what only a cluster knows.
func (v *visit) content(r request, object admit.Object) model.Value {
	object = maps.Clone(object)
	if delete(object, "metadata"); r == create && v.hasStatus() {
		delete(object, "status")
	}
	return model.ValueOf(object)
}

// A difference is a request that just one side accepts.
type difference struct {
	*visit
	request request
	object  members
	reply   apiserver.Reply
	ours    field.ErrorList
	// accepts asks our side again.
	accepts func() bool
}

// An excuse is a known cause of a difference. docs/one-verdict.md has them all.
type excuse struct {
	cause string
	// perThousand is its ceiling, in requests for each thousand objects.
	perThousand int
	// explains takes one of our errors on a request that the server accepts.
	explains func(d difference, err *field.Error) bool
}

const (
	varies      = "the server's own answer varies"
	bareMAC     = "a server built with Go 1.25 or older refuses a MAC address without separators"
	unequalNull = "older servers find an object with a null unequal to itself, of which apigen has warned"
)

var excuses = []excuse{
	{varies, 1, func(difference, *field.Error) bool { return false }},
	{bareMAC, 5, func(difference, *field.Error) bool { return false }},
	{unequalNull, 5, func(difference, *field.Error) bool { return false }},
	{"only newer servers hold a number to its format", 10, func(_ difference, err *field.Error) bool {
		return strings.Contains(err.Detail, "value must be of type")
	}},
	{"only newer servers know the formats k8s-short-name and k8s-long-name", 20, func(_ difference, err *field.Error) bool {
		return strings.Contains(err.Detail, "must be of type k8s-")
	}},
	{"a status update is not held to the keywords outside status", 20, func(d difference, err *field.Error) bool {
		_, keywords := d.oracle.Server.WithoutRules().Create(d.object.object())
		return d.request == statusUpdate && !strings.HasPrefix(err.Field, "status") &&
			slices.ContainsFunc(keywords, func(e *field.Error) bool { return e.Error() == err.Error() })
	}},
}

var refusesBareMAC = regexp.MustCompile(`must be of type mac: "[0-9A-Fa-f]+"`)

// causes returns nil unless each of our errors has a known one.
func (d difference) causes() (causes []string) {
	for _, err := range d.ours {
		i := slices.IndexFunc(excuses, func(e excuse) bool { return e.explains(d, err) })
		if i < 0 {
			causes = nil
			break
		}
		causes = append(causes, excuses[i].cause)
	}
	if len(d.ours) == 0 && refusesBareMAC.MatchString(d.reply.String()) {
		return []string{bareMAC}
	}
	if causes == nil && d.comparesNull && d.hasNullNearRule() {
		return []string{unequalNull}
	}
	// Its == on objects stops at a difference or at a fault, in the random order of a map.
	for try := 0; causes == nil && try < 200; try++ {
		if d.accepts() == d.reply.Accepted() {
			return []string{varies}
		}
	}
	slices.Sort(causes)
	return slices.Compact(causes)
}

// hasNullNearRule reports whether the side that refuses names the spec or status, and a field in that is null.
func (d difference) hasNullNearRule() bool {
	said := d.reply.String()
	if d.reply.Accepted() {
		said = " " + d.ours[0].Field
	}
	return slices.ContainsFunc([]string{"spec", "status"}, func(part string) bool {
		return bytes.Contains(d.object[part], []byte(":null")) && (strings.Contains(said, " "+part) || strings.Contains(said, "["+part))
	})
}
