package convert

import (
	"bytes"
	"fmt"
	"io"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kjson "k8s.io/apimachinery/pkg/util/json"
)

// maxReview is generous, because the server sends all the objects of a list in one request.
const maxReview = 512 << 20

// A review is a ConversionReview of apiextensions.k8s.io, which is the same in v1 and v1beta1.
type review struct {
	metav1.TypeMeta `json:",inline"`
	Request         *request  `json:"request,omitempty"`
	Response        *response `json:"response,omitempty"`
}

type request struct {
	UID               string `json:"uid"`
	DesiredAPIVersion string `json:"desiredAPIVersion"`
	Objects           []any  `json:"objects"`
}

type response struct {
	UID    string        `json:"uid"`
	Result metav1.Status `json:"result"`
}

// A Webhook answers the API server's requests to convert objects of its kinds.
type Webhook []*Kind

func (kinds Webhook) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var in review
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxReview))
	if err != nil || kjson.Unmarshal(body, &in) != nil || in.Request == nil {
		http.Error(w, "the body is no ConversionReview with a request", http.StatusBadRequest)
		return
	}
	out := &response{UID: in.Request.UID, Result: metav1.Status{Status: metav1.StatusSuccess}}
	var objects [][]byte
	for _, obj := range in.Request.Objects {
		members, _ := obj.(map[string]any)
		converted, err := kinds.convert(members, in.Request.DesiredAPIVersion)
		if err != nil {
			objects, out.Result = nil, metav1.Status{Status: metav1.StatusFailure, Message: err.Error()}
			break
		}
		objects = append(objects, converted)
	}
	w.Header().Set("Content-Type", "application/json")
	// The encoder would scan each object once more.
	head := bytes.TrimSuffix(encode(review{TypeMeta: in.TypeMeta, Response: out}), []byte("}}"))
	_, _ = fmt.Fprintf(w, `%s,"convertedObjects":[%s]}}`, head, bytes.Join(objects, []byte(","))) // the server sees a broken answer itself
}

// convert takes obj apart.
func (kinds Webhook) convert(obj map[string]any, apiVersion string) ([]byte, error) {
	u := &unstructured.Unstructured{Object: obj}
	from, to := u.GroupVersionKind(), schema.FromAPIVersionAndKind(apiVersion, u.GetKind())
	for _, k := range kinds {
		if k.Name == from.Kind && k.Group == from.Group && k.Group == to.Group {
			return k.convertJSON(obj, from.Version, to.Version)
		}
	}
	return nil, fmt.Errorf("this webhook does not convert %s of %s to %s", from.Kind, u.GetAPIVersion(), apiVersion)
}

func (k *Kind) convertJSON(obj map[string]any, from, to string) ([]byte, error) {
	if from == to {
		return encode(obj), nil
	}
	metadata, _ := obj["metadata"].(map[string]any)
	c := &crossing{kind: k, body: obj, metadata: metadata}
	c.name, _ = metadata["name"].(string)
	c.uid, _ = metadata["uid"].(string)
	annotations, _ := metadata["annotations"].(map[string]any)
	c.annotations = make(map[string]string, len(annotations))
	for key, text := range annotations {
		c.annotations[key], _ = text.(string)
	}
	// The server takes managedFields off an object while it works out what an apply removes.
	c.applying = c.uid != "" && metadata["managedFields"] == nil
	if err := c.convert(from, to); err != nil {
		return nil, err
	}
	if metadata == nil {
		metadata = map[string]any{}
	}
	if metadata["annotations"] = c.annotations; c.annotations == nil {
		delete(metadata, "annotations")
	}
	text := append(c.text[:len(c.text)-1], `,"metadata":`...)
	return append(appendJSON(text, metadata), '}'), nil
}
