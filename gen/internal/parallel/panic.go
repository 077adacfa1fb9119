package parallel

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// A Panic is a recovered panic, with the place that raised it.
type Panic struct {
	value any
	place string
}

func (p *Panic) Error() string {
	return fmt.Sprintf("internal error in %s: %v; this is a bug in apigen, please report it with the input", p.place, p.value)
}

// Recovered describes a value from recover. Call it in the deferred function, while the stack still
// shows where the panic began.
func Recovered(value any) *Panic {
	if p, ok := value.(*Panic); ok {
		return p
	}
	return &Panic{value, origin()}
}

// origin names the first frame below the runtime's panic machinery.
func origin() string {
	var stack [32]uintptr
	frames := runtime.CallersFrames(stack[:runtime.Callers(0, stack[:])])
	panicking := false
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if panicking && !strings.HasPrefix(frame.Function, "runtime.") {
			return fmt.Sprintf("%s (%s:%d)", path.Base(frame.Function), path.Base(frame.File), frame.Line)
		}
		panicking = panicking || frame.Function == "runtime.gopanic"
	}
	return "an unknown place"
}
