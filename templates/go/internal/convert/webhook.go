package convert

import (
	"encoding/json"
	"fmt"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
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
	UID               string            `json:"uid"`
	DesiredAPIVersion string            `json:"desiredAPIVersion"`
	Objects           []json.RawMessage `json:"objects"`
}

type response struct {
	UID              string           `json:"uid"`
	ConvertedObjects []map[string]any `json:"convertedObjects"`
	Result           metav1.Status    `json:"result"`
}

// A Webhook answers the API server's requests to convert objects of its kinds.
type Webhook []*Kind

func (kinds Webhook) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var in review
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxReview)).Decode(&in); err != nil || in.Request == nil {
		http.Error(w, "the body is no ConversionReview with a request", http.StatusBadRequest)
		return
	}
	out := &response{UID: in.Request.UID, Result: metav1.Status{Status: metav1.StatusSuccess}}
	for _, data := range in.Request.Objects {
		obj, err := kinds.convert(data, in.Request.DesiredAPIVersion)
		if err != nil {
			out.ConvertedObjects, out.Result = nil, metav1.Status{Status: metav1.StatusFailure, Message: err.Error()}
			break
		}
		out.ConvertedObjects = append(out.ConvertedObjects, obj)
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(review{TypeMeta: in.TypeMeta, Response: out}) // the server sees a broken answer itself
}

func (kinds Webhook) convert(data []byte, apiVersion string) (map[string]any, error) {
	var obj, target unstructured.Unstructured
	if err := kjson.Unmarshal(data, &obj.Object); err != nil {
		return nil, err
	}
	target.SetAPIVersion(apiVersion)
	from, to := obj.GroupVersionKind(), target.GroupVersionKind()
	for _, k := range kinds {
		if k.Name == from.Kind && k.Group == from.Group && k.Group == to.Group {
			return k.convert(obj.Object, from.Version, to.Version)
		}
	}
	return nil, fmt.Errorf("this webhook does not convert %s of %s to %s", from.Kind, obj.GetAPIVersion(), apiVersion)
}
