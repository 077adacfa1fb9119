package typed

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
)

// InformerOptions say what informers keep. The zero value keeps all objects in all namespaces.
type InformerOptions struct {
	// Namespace limits the informers of namespaced kinds.
	Namespace string
	// LabelSelector and FieldSelector limit all informers.
	LabelSelector, FieldSelector string
	// ResyncPeriod is how often handlers get each object again. Zero is never.
	ResyncPeriod time.Duration
}

// A Source is the client of a kind.
type Source[L runtime.Object] interface {
	List(context.Context, metav1.ListOptions) (L, error)
	Watch(context.Context, metav1.ListOptions) (watch.Interface, error)
}

// Informers holds one informer for each kind that was asked for. It is safe for concurrent use.
type Informers struct {
	Options InformerOptions
	// Client tells whether the first list can come as a stream, which a fake cannot send.
	Client any

	mutex            sync.Mutex
	created, started map[string]cache.SharedIndexInformer
	running          sync.WaitGroup
}

// Informer returns the informer of a kind, and creates it on the first call.
func Informer[L runtime.Object](s *Informers, plural string, object runtime.Object, source Source[L]) cache.SharedIndexInformer {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.created == nil {
		s.created, s.started = map[string]cache.SharedIndexInformer{}, map[string]cache.SharedIndexInformer{}
	}
	if s.created[plural] == nil {
		watcher := listWatch{client: s.Client, ListWatch: &cache.ListWatch{
			ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
				return source.List(ctx, s.selecting(options))
			},
			WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
				return source.Watch(ctx, s.selecting(options))
			},
		}}
		indexers := cache.Indexers{cache.NamespaceIndex: cache.MetaNamespaceIndexFunc}
		s.created[plural] = cache.NewSharedIndexInformer(watcher, object, s.Options.ResyncPeriod, indexers)
	}
	return s.created[plural]
}

func (s *Informers) selecting(options metav1.ListOptions) metav1.ListOptions {
	options.LabelSelector, options.FieldSelector = s.Options.LabelSelector, s.Options.FieldSelector
	return options
}

// Start runs the informers that are not running yet, until ctx ends.
func (s *Informers) Start(ctx context.Context) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for plural, informer := range s.created {
		if s.started[plural] == nil {
			s.started[plural] = informer
			s.running.Add(1)
			go func() {
				defer s.running.Done()
				informer.RunWithContext(ctx)
			}()
		}
	}
}

// WaitForCacheSync waits until the started informers have their first list, or ctx ends.
func (s *Informers) WaitForCacheSync(ctx context.Context) error {
	s.mutex.Lock()
	started := slices.Collect(maps.Values(s.started))
	s.mutex.Unlock()
	for _, informer := range started {
		if !cache.WaitForCacheSync(ctx.Done(), informer.HasSynced) {
			return context.Cause(ctx)
		}
	}
	return nil
}

// Wait waits until the started informers have stopped.
func (s *Informers) Wait() { s.running.Wait() }

type listWatch struct {
	*cache.ListWatch
	client any
}

// IsWatchListSemanticsUnSupported answers client-go's question. Its own wrapper is too new to rely on.
func (l listWatch) IsWatchListSemanticsUnSupported() bool {
	client, ok := l.client.(interface{ IsWatchListSemanticsUnSupported() bool })
	return ok && client.IsWatchListSemanticsUnSupported()
}
