// Package parallel spreads work over the processors.
//
// A panic in a bare goroutine would end the process, also that of a program that uses gen as a
// library. Here it is raised again in the caller, where gen turns it into an error.
package parallel

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Each calls do(0) to do(n-1), starting them in that order, and waits for them.
func Each(n int, do func(i int)) {
	var (
		workers sync.WaitGroup
		next    atomic.Int64
		failure atomic.Pointer[Panic]
	)
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			defer func() {
				if value := recover(); value != nil {
					failure.CompareAndSwap(nil, Recovered(value))
				}
			}()
			for i := int(next.Add(1)) - 1; i < n && failure.Load() == nil; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	workers.Wait()
	if p := failure.Load(); p != nil {
		panic(p)
	}
}

// Do is Each for different functions.
func Do(steps ...func()) { Each(len(steps), func(i int) { steps[i]() }) }

// HeaviestFirst is Each in the order of falling weights, so that no long call is left to run alone.
func HeaviestFirst(n int, weight func(i int) int, do func(i int)) {
	order, weights := make([]int, n), make([]int, n)
	for i := range order {
		order[i], weights[i] = i, weight(i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
	Each(n, func(i int) { do(order[i]) })
}

// Map returns do's result for each item, in the items' order.
func Map[T, R any](items []T, do func(T) R) []R {
	results := make([]R, len(items))
	Each(len(items), func(i int) { results[i] = do(items[i]) })
	return results
}
