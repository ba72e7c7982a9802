package constraint

// These tables follow pkg/apis/apps/validation and pkg/apis/policy/validation in Kubernetes 1.25 to 1.37.

// defaultProgressDeadline is in seconds.
const defaultProgressDeadline = 600

func controllers() table {
	return table{
		"apps.DeploymentSpec": append(lasting("ReplicaSet"),
			replicas, selectsSomething("deployment"),
			atLeast(0, "revisionHistoryLimit"),
			above("progressDeadlineSeconds", "minReadySeconds").Saying("must be greater than minReadySeconds"),
			positive("progressDeadlineSeconds").When(lacks("minReadySeconds")).
				Saying("must be greater than minReadySeconds"),
			atMost(defaultProgressDeadline-1, "minReadySeconds").When(lacks("progressDeadlineSeconds")).
				Saying("must be greater than minReadySeconds").
				Helping("`progressDeadlineSeconds` is 600 by default, and must be the greater of the two"),
		),
		"apps.ReplicaSetSpec": append(lasting("ReplicaSet"), replicas, selectsSomething("deployment")),
		"apps.DaemonSetSpec": append(lasting("DaemonSet"),
			selectsSomething("daemonset"),
			atLeast(0, "revisionHistoryLimit"),
		),
		"apps.StatefulSetSpec": append(lasting("StatefulSet"),
			replicas, selectsSomething("statefulset"),
			atLeast(0, "ordinals.start"),
			atLeast(0, "revisionHistoryLimit").Warning().Saying("a negative value retains all historical revisions"),
			formed(dnsLabel, "serviceName").RefusedSince(133).Helping("it becomes the subdomain of each pod"),
			formed(dnsLabel, "volumeClaimTemplates.metadata.name").Helping("it becomes the name of a volume"),
		),
		"core.PersistentVolumeClaim": {
			required("metadata.name").When(under("volumeClaimTemplates")).Helping("it becomes the name of a volume"),
		},
		"apps.StatefulSetPersistentVolumeClaimRetentionPolicy": {
			among("whenDeleted", "Retain", "Delete"),
			among("whenScaled", "Retain", "Delete"),
		},
		"core.ReplicationControllerSpec": append(lasting("ReplicationController"),
			replicas,
			atLeastOne("selector", "template.metadata.labels").When(unsaid(has("template"))),
		),
		"core.ReplicationController": {required("spec")},
		"core.PodTemplate":           {required("template")},
		"policy.PodDisruptionBudgetSpec": append(shares("minAvailable", "maxUnavailable"),
			atMostOne("minAvailable", "maxUnavailable").Saying("minAvailable and maxUnavailable cannot be both set"),
			among("unhealthyPodEvictionPolicy", "IfHealthyBudget", "AlwaysAllow").EvenIfEmpty(),
		),
	}
}

var replicas = atLeast(0, "replicas").Formerly(InvalidCombination)

// lasting holds what is demanded of each kind that keeps its pods running. The name is the server's for that kind.
func lasting(name string) []*Constraint {
	// This holds of every such kind. It has the message name the kind, and keeps the row off a patch.
	isLasting := not(ofKind("Job", "CronJob"))
	return []*Constraint{
		atLeast(0, "minReadySeconds"),
		never("template.spec.restartPolicy", "Never", "OnFailure").instead("Always").
			When(isLasting).
			Saying(`Unsupported value: "…": supported values: "Always"`).
			Helping("a pod that runs to its end belongs in a Job").
			Formerly(InvalidCombination),
		unwritten("template.spec.activeDeadlineSeconds").When(isLasting).
			Saying("activeDeadlineSeconds in " + name + " is not Supported"),
	}
}

func selectsSomething(name string) *Constraint {
	return atLeastOne("selector.matchLabels", "selector.matchExpressions").When(unsaid(has("selector"))).
		Saying("empty selector is invalid for " + name).
		Helping("an empty selector would take every pod of the namespace")
}

// none lists the ways to write no pods at all.
var none = []string{"0", "0%"}

func rollouts() table {
	const stuck = "with both at 0, no pod could ever be replaced"
	isRolling := unsaid(isNot("../type", "OnDelete"))
	daemonRows := shares("maxUnavailable", "maxSurge")
	for i, each := range daemonRows {
		daemonRows[i] = each.When(isRolling)
	}
	return table{
		"apps.DeploymentStrategy": {
			unwritten("rollingUpdate").When(is("type", "Recreate")).
				Saying("may not be specified when strategy `type` is 'Recreate'").
				Formerly(InvalidCombination),
		},
		"apps.RollingUpdateDeployment": append(shares("maxUnavailable"),
			atLeast(0, "maxSurge"),
			formed(percentage, "maxSurge").EvenIfEmpty(),
			never("maxUnavailable", none...).When(is("maxSurge", none...)).
				Saying("may not be 0 when `maxSurge` is 0").Helping(stuck),
		),
		"apps.RollingUpdateDaemonSet": append(daemonRows,
			never("maxUnavailable", none...).When(isRolling, is("maxSurge", "", "0", "0%")).
				Saying("cannot be 0 when maxSurge is 0").Helping(stuck),
			forbidden("maxSurge").When(isRolling, isNot("maxUnavailable", none...), unsaid(isNot("maxSurge", none...))).
				Saying("may not be set when maxUnavailable is non-zero").
				Helping("a DaemonSet surges only with `maxUnavailable: 0`"),
		),
		"apps.StatefulSetUpdateStrategy": {
			unwritten("rollingUpdate").When(is("type", "OnDelete", "Recreate")).
				Saying("only allowed for updateStrategy 'RollingUpdate'"),
		},
		"apps.RollingUpdateStatefulSetStrategy": append(shares("maxUnavailable"),
			atLeast(0, "partition"),
			never("maxUnavailable", none...).Saying("cannot be 0"),
		),
	}
}

// shares demands of some fields a number of pods, or a share of at most all of them.
func shares(paths ...string) []*Constraint {
	return []*Constraint{atLeast(0, paths...), formed(share, paths...).EvenIfEmpty()}
}
