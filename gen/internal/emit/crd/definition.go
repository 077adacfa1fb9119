package crd

import (
	"encoding/base64"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/kube/structural"
	"apigen.dev/apigen/gen/internal/model"
)

// Unchecked returns the CRD of r with all its descriptions, without asking whether it installs. It
// is much cheaper than Build. Like CRD.Object, it is read-only.
func Unchecked(r *model.Resource, rules *rule.Set) *apiextensionsv1.CustomResourceDefinition {
	return define(r, structural.New(structural.Options{Rules: rules.Validations}))
}

func define(r *model.Resource, schemas *structural.Builder) *definition {
	crd := &definition{
		TypeMeta:   metav1.TypeMeta{APIVersion: apiextensionsv1.SchemeGroupVersion.String(), Kind: "CustomResourceDefinition"},
		ObjectMeta: metav1.ObjectMeta{Name: r.Name(), Labels: r.Labels, Annotations: r.Annotations},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: r.Group,
			Names: apiextensionsv1.CustomResourceDefinitionNames{
				Kind: r.Kind, ListKind: r.ListKind, Plural: r.Plural, Singular: r.Singular,
				ShortNames: r.ShortNames, Categories: r.Categories,
			},
			Scope:      apiextensionsv1.ClusterScoped,
			Conversion: conversion(r),
		},
	}
	if r.Namespaced {
		crd.Spec.Scope = apiextensionsv1.NamespaceScoped
	}
	for _, k := range r.Versions {
		crd.Spec.Versions = append(crd.Spec.Versions, defineVersion(k, schemas.Root(k)))
	}
	return crd
}

func defineVersion(k *model.Kind, schema props) apiextensionsv1.CustomResourceDefinitionVersion {
	v := apiextensionsv1.CustomResourceDefinitionVersion{
		Name:               k.Version(),
		Served:             k.Served,
		Storage:            k.Storage,
		Deprecated:         k.Deprecated,
		DeprecationWarning: unlessZero(k.DeprecationWarning),
		Schema:             &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &schema},
		Subresources:       subresources(k),
	}
	for _, c := range k.Columns {
		v.AdditionalPrinterColumns = append(v.AdditionalPrinterColumns, apiextensionsv1.CustomResourceColumnDefinition{
			Name: c.Name, Type: c.Type, Format: c.Format, Description: c.Description, Priority: c.Priority, JSONPath: c.Path.Text,
		})
	}
	for _, path := range k.SelectableFields {
		v.SelectableFields = append(v.SelectableFields, apiextensionsv1.SelectableField{JSONPath: path.Text})
	}
	return v
}

func subresources(k *model.Kind) *apiextensionsv1.CustomResourceSubresources {
	var s apiextensionsv1.CustomResourceSubresources
	if k.Status {
		s.Status = &apiextensionsv1.CustomResourceSubresourceStatus{}
	}
	if k.Scale != nil {
		s.Scale = &apiextensionsv1.CustomResourceSubresourceScale{
			SpecReplicasPath:   k.Scale.SpecReplicas.Text,
			StatusReplicasPath: k.Scale.StatusReplicas.Text,
			LabelSelectorPath:  unlessZero(k.Scale.LabelSelector.Text),
		}
	}
	return unlessZero(s)
}

func conversion(r *model.Resource) *apiextensionsv1.CustomResourceConversion {
	switch strategy := r.Conversion.Strategy; {
	case strategy == model.Generated || strategy == model.OwnWebhook:
		return &apiextensionsv1.CustomResourceConversion{Strategy: apiextensionsv1.WebhookConverter, Webhook: webhook(r.Conversion.Webhook)}
	case strategy == model.NoConversion && len(r.Versions) > 1:
		return &apiextensionsv1.CustomResourceConversion{Strategy: apiextensionsv1.NoneConverter}
	}
	return nil
}

func webhook(w *model.Webhook) *apiextensionsv1.WebhookConversion {
	if w == nil {
		return nil
	}
	config := &apiextensionsv1.WebhookClientConfig{URL: unlessZero(w.URL)}
	config.CABundle, _ = base64.StdEncoding.DecodeString(w.CABundle) // checkSupport reports the error
	if s := w.Service; s != nil {
		config.Service = &apiextensionsv1.ServiceReference{
			Namespace: s.Namespace, Name: s.Name, Path: unlessZero(s.Path), Port: unlessZero(s.Port),
		}
	}
	return &apiextensionsv1.WebhookConversion{ClientConfig: config, ConversionReviewVersions: w.ReviewVersions}
}

func unlessZero[T comparable](v T) *T {
	var zero T
	if v == zero {
		return nil
	}
	return &v
}
