// Package test holds the examples against an API server.
//
// Without a build tag the server is apiextensions-apiserver with an embedded etcd, inside the test's
// own process, so nothing but Go is needed. With the tag e2e the same tests run on the kube-apiserver
// in KUBEBUILDER_ASSETS, and so do those that need kubectl or discovery. All servers listen on
// loopback only.
package test
