package constraint

// These tables follow pkg/apis/batch/validation in Kubernetes 1.25 to 1.37.

const (
	mostIndexesAtOnce  = 100_000
	longestManagerName = 63
	mostPolicyRules    = 20
	mostExitCodes      = 255
)

func jobs() table {
	const (
		needsIndexes = "requires indexed completion mode"
		whenIndexed  = "when completion mode is Indexed"
	)
	isIndexed := is("completionMode", "Indexed")
	isTemplate := under("jobTemplate")
	return table{
		"batch.JobSpec": {
			atLeast(0, "parallelism", "completions", "activeDeadlineSeconds", "ttlSecondsAfterFinished"),
			atLeast(0, "backoffLimit", "backoffLimitPerIndex", "maxFailedIndexes"),
			never("template.spec.restartPolicy", "Always").instead("OnFailure", "Never").
				When(ofKind("Job", "CronJob")).
				Saying(`valid values: "OnFailure", "Never"`).
				Formerly(InvalidCombination),
			never("template.spec.restartPolicy", "OnFailure").instead("Never").When(has("podFailurePolicy")).
				Since(126).Saying(`only "Never" is supported when podFailurePolicy is specified`),
			never("podReplacementPolicy", "TerminatingOrFailed").instead("Failed").When(has("podFailurePolicy")).
				Saying(`supported values: "Failed"`),
			among("completionMode", "NonIndexed", "Indexed").EvenIfEmpty(),
			among("podReplacementPolicy", "TerminatingOrFailed", "Failed").EvenIfEmpty(),
			formed(managerName, "managedBy").EvenIfEmpty(),
			atMostLong(longestManagerName, "managedBy"),

			// A Job that has neither field gets 1 for both. A CronJob's template gets no such default.
			required("completions").When(isIndexed, has("parallelism")).Saying(whenIndexed),
			required("completions").When(isIndexed, lacks("parallelism"), isTemplate).Saying(whenIndexed),
			atMost(mostIndexesAtOnce, "parallelism").When(isIndexed).Saying("must be less than or equal to 100000"),
			atMost(mostIndexesAtOnce, "maxFailedIndexes").When(isIndexed),
			notAbove("maxFailedIndexes", "completions").When(isIndexed).
				Saying("must be less than or equal to completions"),
			required("backoffLimitPerIndex").When(isIndexed, has("maxFailedIndexes")).Since(129).
				Saying("when maxFailedIndexes is specified"),
			unwritten("backoffLimitPerIndex", "maxFailedIndexes", "successPolicy").When(not(isIndexed)).
				Saying(needsIndexes).Helping("it needs `completionMode: Indexed`"),

			unwritten("selector").When(isTemplate).Saying("`selector` will be auto-generated"),
			forbidden("manualSelector").When(isTemplate).Saying(`supported values: "nil", "false"`),
			required("selector").When(is("manualSelector", "true"), not(isTemplate)),
		},
		"batch.CronJobSpec": {
			atLeast(0, "startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit"),
			formed(timeZone, "timeZone").EvenIfEmpty(),
		},
	}
}

func jobPolicies() table {
	return table{
		"batch.PodFailurePolicy": {
			atMostLong(mostPolicyRules, "rules"),
		},
		"batch.JobSpec": {
			naming("container", "podFailurePolicy.rules.onExitCodes.containerName",
				"template.spec.containers.name", "template.spec.initContainers.name").
				Saying("must be one of the container or initContainer names in the pod template"),
		},
		"batch.PodFailurePolicyRule": {
			required("action"),
			// A Job of 1.28 loses such a rule, since the gate is off.
			never("action", "FailIndex").When(lacks("../../backoffLimitPerIndex")).Since(129).
				Saying("requires the backoffLimitPerIndex to be set"),
			atLeastOne("onExitCodes", "onPodConditions").
				Saying("specifying one of OnExitCodes and OnPodConditions is required"),
			atMostOne("onExitCodes", "onPodConditions").
				Saying("specifying both OnExitCodes and OnPodConditions is not supported"),
			atMostLong(mostPolicyRules, "onPodConditions"),
		},
		"batch.PodFailurePolicyOnExitCodesRequirement": {
			required("operator"),
			notEmpty("containerName").Saying("must be one of the container or initContainer names"),
			required("values").Saying("at least one value is required"),
			atMostLong(mostExitCodes, "values"),
			unique("values"),
			never("values", "0").When(is("operator", "In")).
				Saying("must not be 0 for the In operator").Helping("a container that exits with 0 has not failed"),
		},
		"batch.PodFailurePolicyOnPodConditionsPattern": {
			required("type").Saying(emptyQualifiedName),
			formed(qualifiedName, "type"),
			among("status", "True", "False", "Unknown"),
		},
		"batch.SuccessPolicy": {
			required("rules").Saying("at least one rules must be specified"),
			atMostLong(mostPolicyRules, "rules"),
		},
		"batch.SuccessPolicyRule": {
			written("succeededIndexes").When(lacks("succeededCount")).
				Saying("at least one of succeededCount or succeededIndexes must be specified"),
			atLeast(0, "succeededCount"),
			notAbove("succeededCount", "../../completions").Saying("(the number of specified completions)"),
		},
	}
}
