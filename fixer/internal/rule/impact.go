package rule

import "github.com/yamend/yamend/model"

// Impact is what some effects come to across a range of one consumer's releases.
type Impact struct {
	// Worst is 0 where no release minds.
	Worst model.Severity
	// Affects spans the releases that have the worst effect.
	Affects model.Target
	// Whole is true where every release has that effect, and Newest where the newest has any.
	Whole, Newest bool
	// Says is the message of the newest release that has the worst effect, and a message.
	Says string
}

// IsRefusedByAll reports whether every release refuses the file.
func (i Impact) IsRefusedByAll() bool { return i.Worst == model.Error && i.Whole }

// Weigh sums up what some effects do to a target.
func Weigh(effects []Effect, target model.Target) Impact {
	impact := Impact{Affects: model.Target{Consumer: target.Consumer}}
	releases := target.Releases()
	if releases == nil {
		releases = []model.Release{0} // no consumer, so only what concerns everyone counts
	}
	hits := 0
	for _, release := range releases {
		here := worstAt(effects, target.Consumer, release)
		if here.Severity > impact.Worst {
			impact.Worst = here.Severity
			impact.Affects.From = release
			hits = 0
		}
		impact.Newest = here.Severity > 0
		if here.Severity == 0 || here.Severity < impact.Worst {
			continue
		}
		impact.Affects.To = release
		hits++
		if len(here.Says) > 0 {
			impact.Says = here.Says[0]
		}
	}
	impact.Whole = hits == len(releases)
	return impact
}

// worstAt returns the gravest effect on one release, or the zero effect.
func worstAt(effects []Effect, consumer model.Consumer, release model.Release) Effect {
	var worst Effect
	for _, effect := range effects {
		concerned := effect.Consumer == consumer || effect.Consumer == Everyone
		inRange := release >= effect.From && (effect.To == 0 || release <= effect.To)
		if concerned && inRange && effect.Severity > worst.Severity {
			worst = effect
		}
	}
	return worst
}
