package apiserver

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// DryRun is the query of a request that is judged as kubectl asks, and that stores nothing.
const DryRun = "?dryRun=All&fieldValidation=Strict"

const definitions = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"

// A Reply is the server's answer.
type Reply struct {
	Code int
	Body []byte
}

// Accepted reports whether the request has succeeded.
func (r Reply) Accepted() bool { return r.Code/100 == 2 }

// Status returns the reasons for a refusal.
func (r Reply) Status() (status metav1.Status) {
	if r.Accepted() || json.Unmarshal(r.Body, &status) != nil {
		return metav1.Status{}
	}
	return status
}

// Causes returns the errors of an object that is invalid.
func (r Reply) Causes() []metav1.StatusCause {
	if details := r.Status().Details; details != nil {
		return details.Causes
	}
	return nil
}

func (r Reply) String() string {
	if r.Accepted() {
		return "accepted"
	}
	return fmt.Sprintf("%d %.2000s", r.Code, r.Status().Message)
}

// Do sends JSON, or nothing. A reply with the code 0 has failed the test.
func (s *Server) Do(method, path string, body []byte) Reply {
	reply, err := s.try(method, path, body)
	if err != nil {
		s.t.Error(err)
	}
	return reply
}

func (s *Server) try(method, path string, body []byte) (Reply, error) {
	request, err := http.NewRequest(method, s.url+path, bytes.NewReader(body))
	if err != nil {
		return Reply{}, err
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	request.Header.Set("Content-Type", "application/json")
	response, err := s.client.Do(request)
	if err != nil {
		return Reply{}, err
	}
	body, err = io.ReadAll(response.Body)
	return Reply{response.StatusCode, body}, errors.Join(err, response.Body.Close())
}

// Judge returns what the server says to the creation of a CRD, and leaves it at that.
func (s *Server) Judge(crd *apiextensionsv1.CustomResourceDefinition) Reply {
	return s.post(crd, DryRun)
}

// Install creates a CRD and, if the server accepts it, waits until it is served. The server then
// holds back each creation for two seconds, until the CRD is five seconds old.
func (s *Server) Install(crd *apiextensionsv1.CustomResourceDefinition) Reply {
	reply := s.post(crd, "?fieldValidation=Strict")
	if reply.Accepted() && !s.await(func() bool { return s.Do(http.MethodGet, Objects(crd, crd.Spec.Versions[0].Name), nil).Accepted() }) {
		s.t.Errorf("%s is not served", crd.Name)
	}
	return reply
}

// Remove deletes a CRD, whose memory the server would keep.
func (s *Server) Remove(crd *apiextensionsv1.CustomResourceDefinition) {
	s.Do(http.MethodDelete, definitions+"/"+crd.Name, nil)
}

func (s *Server) post(crd *apiextensionsv1.CustomResourceDefinition, query string) Reply {
	body, err := json.Marshal(crd)
	if err != nil {
		s.t.Error(err)
	}
	return s.Do(http.MethodPost, definitions+query, body)
}

// Objects returns the path of a CRD's objects, in the default namespace if they have one.
func Objects(crd *apiextensionsv1.CustomResourceDefinition, version string) string {
	path := "/apis/" + crd.Spec.Group + "/" + version + "/"
	if crd.Spec.Scope == apiextensionsv1.NamespaceScoped {
		path += "namespaces/default/"
	}
	return path + crd.Spec.Names.Plural
}
