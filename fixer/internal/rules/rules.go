// Package rules lists every rule. The rules themselves live in a package per subject.
package rules

import (
	"slices"

	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/documents"
	"github.com/yamend/yamend/fixer/internal/rules/fields"
	"github.com/yamend/yamend/fixer/internal/rules/helm"
	"github.com/yamend/yamend/fixer/internal/rules/kubeadm"
	"github.com/yamend/yamend/fixer/internal/rules/kustomize"
	"github.com/yamend/yamend/fixer/internal/rules/syntax"
	"github.com/yamend/yamend/fixer/internal/rules/terraform"
	"github.com/yamend/yamend/fixer/internal/rules/upgrade"
	"github.com/yamend/yamend/fixer/internal/rules/values"
)

// InternalError stands for a rule that failed.
var InternalError = &rule.Rule{
	Name:        "internal-error",
	Summary:     "One of yamend's checks failed on a document.",
	Explanation: "That check is missing for that document, and every other ran as usual. It is a bug in yamend, worth a report.",
	Effects:     []rule.Effect{rule.Misreads(rule.Everyone)},
}

// damage holds the rules that put the layout search's findings into words.
var damage = []*rule.Rule{
	syntax.BadIndentation,
	syntax.TabIndentation,
	syntax.MissingColon,
	syntax.MissingSpace,
	syntax.MissingDash,
	syntax.ExtraDash,
	syntax.MissingBar,
	syntax.UnclosedQuote,
	syntax.UnclosedBracket,
	syntax.MisplacedComma,
	syntax.BadEscape,
	syntax.NeedsQuotes,
	syntax.SpaceInImage,
	syntax.PastedCharacter,
	syntax.StrayCharacter,
	syntax.JoinedLines,
	syntax.WrappedLine,
	syntax.StrayText,
	syntax.KeyTwice,
	syntax.MissingParent,
	syntax.LeftoverBrackets,
	syntax.YAMLSyntax,
}

// all is in the order of running. A rule that claims or assumes a node comes before those that it spares.
var all = slices.Concat(hiding([]*rule.Rule{
	documents.InvalidUTF8,
	syntax.ControlCharacter,
	syntax.MergeConflict,
	syntax.PastedSurroundings,

	documents.Encoding,
	documents.CommentBeforeMarker,
	documents.EmptyDocument,
	documents.MalformedMarker,
	documents.MarkerNotBare,
	documents.MissingMarker,
	documents.EndMarker,
	documents.Directive,
	documents.SeveralDocuments,
	documents.DashesAtMargin,
	documents.DroppedLastLine,
	documents.UnrenderedTemplate,
	documents.NotAnObject,
	documents.MissingKind,
	documents.MissingAPIVersion,
	documents.DuplicateKey,
	documents.DuplicateObject,
	syntax.UnknownAlias,
	syntax.AliasExplosion,

	upgrade.RemovedAPI,
	upgrade.DeprecatedAPI,
	upgrade.APITooNew,
	upgrade.HalfUpgraded,
	kubeadm.FieldInWrongKind,
	kustomize.DeprecatedField,

	fields.UnknownKind,
	fields.NameValueForm,
	fields.UnknownField,
	values.Placeholder,
	fields.PodLevelResources,
	fields.FieldNotInRelease,
	fields.WrongType,
	fields.KeyNotString,
	fields.InvalidEnum,
	fields.MissingField,
	fields.MergeOverwritesKey,
	fields.UnsupportedMerge,
}), []*rule.Rule{
	values.InvalidName,
	values.InvalidLabel,
	values.UnknownResource,
	values.InvalidQuantity,
	values.TinyMemory,
	values.InvalidPort,
	values.InvalidSchedule,
	values.InvalidBase64,
	values.PlainSecret,
	values.SelectorMismatch,
	values.MountWithoutVolume,
	values.ValueCutShort,
	values.DecimalFileMode,
	values.InvalidCombination,
	values.UntypedSchema,

	kubeadm.KindTwice,
	kubeadm.InvalidEndpoint,
	kubeadm.InvalidSubnet,
	kubeadm.SubnetConflict,
	kubeadm.InvalidCredential,
	kubeadm.InvalidDuration,
	kubeadm.InvalidSocket,
	kubeadm.UnknownFeatureGate,
	kubeadm.InvalidVersion,
	kubeadm.InvalidEtcd,
	kubeadm.InvalidDiscovery,
	kubeadm.SampleValue,
	kubeadm.DashedArgument,
	kubeadm.ComponentValue,
	kubeadm.StaticPodCopy,

	kustomize.CommentOnFlowValue,
	kustomize.BrokenReference,
	kustomize.RemoteReference,
	kustomize.DateBecomesTimestamp,
	kustomize.YesBecomesString,
	kustomize.FoldedScalar,

	terraform.HCLSyntax,
	terraform.CanGuard,
	terraform.NumberMisread,
	terraform.UnsupportedTag,
	terraform.IndentedDocument,
	terraform.TrimmedNewline,

	helm.ForeignAction,
	helm.TemplateSyntax,
	helm.ActionInComment,
	helm.UnquotedAction,
}, hiding(damage), []*rule.Rule{InternalError})

// All returns every rule.
func All() []*rule.Rule { return all }

// hiding marks the rules on a file's syntax and an object's shape. Until those are mended, others cannot see all.
func hiding(list []*rule.Rule) []*rule.Rule {
	for _, each := range list {
		each.Hides = true
	}
	return list
}
