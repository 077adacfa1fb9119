package parallel

import "sync"

// Start calls do in the background. wait returns its result, or raises its panic, and need not be called.
func Start[T any](do func() T) (wait func() T) {
	var (
		worker  sync.WaitGroup
		result  T
		failure *Panic
	)
	worker.Go(func() {
		defer func() {
			if value := recover(); value != nil {
				failure = Recovered(value)
			}
		}()
		result = do()
	})
	return func() T {
		if worker.Wait(); failure != nil {
			panic(failure)
		}
		return result
	}
}
