package gen

import "apigen.dev/apigen/gen/internal/parallel"

// catch turns a panic into *err. Each exported function that reads input defers it.
func catch(err *error) {
	if value := recover(); value != nil {
		*err = parallel.Recovered(value)
	}
}
