package rule

import (
	"github.com/yamend/yamend/model"
)

// Effect is what a fault does to some releases of a consumer.
type Effect struct {
	// Consumer is empty for every reader of YAML.
	Consumer model.Consumer
	// From and To bound the releases. A zero end is open.
	From, To model.Release
	// Severity is Error where the consumer refuses the file or loses an object.
	Severity model.Severity
	// Says holds the consumer's own messages, with "…" for the parts that vary.
	Says []string
	// Decodes is true where the consumer trips on an object's fields, and so only on the kinds that it owns.
	Decodes bool
	// Routine is true where correct files have the fault as a rule, so it is shown only under --for.
	Routine bool
}

// Refuses is the effect of a consumer that refuses the file, or loses part of it.
func Refuses(consumer model.Consumer, says ...string) Effect {
	return Effect{Consumer: consumer, Severity: model.Error, Says: says}
}

// Misreads is the effect of a consumer that accepts the file, but hardly as it was meant.
func Misreads(consumer model.Consumer, says ...string) Effect {
	return Effect{Consumer: consumer, Severity: model.Warning, Says: says}
}

// Rejects is the effect of a consumer that refuses an object of its own kinds.
// For kubectl, that is the API server's verdict.
func Rejects(consumer model.Consumer, says ...string) Effect {
	return Effect{Consumer: consumer, Severity: model.Error, Says: says, Decodes: true}
}

// Tolerates is the effect of a consumer that accepts an object of its own kinds, wrong as it is.
func Tolerates(consumer model.Consumer, says ...string) Effect {
	return Effect{Consumer: consumer, Severity: model.Warning, Says: says, Decodes: true}
}

// Everyone stands for every reader of YAML.
const Everyone model.Consumer = ""

// Between narrows an effect to some releases.
func (e Effect) Between(from, to model.Release) Effect {
	e.From, e.To = from, to
	return e
}

// OnlyWhenAsked marks an effect as Routine.
func (e Effect) OnlyWhenAsked() Effect {
	e.Routine = true
	return e
}

// Saying returns the effect with one of its messages, or any other, as the one to show.
func (e Effect) Saying(message string) Effect {
	e.Says = []string{message}
	return e
}
