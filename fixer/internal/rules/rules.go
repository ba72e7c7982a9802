// Package rules lists every rule. The rules themselves live in a package per subject.
package rules

import (
	"github.com/yamend/yamend/fixer/internal/rule"
	"github.com/yamend/yamend/fixer/internal/rules/cluster"
	"github.com/yamend/yamend/fixer/internal/rules/constraints"
	"github.com/yamend/yamend/fixer/internal/rules/crd"
	"github.com/yamend/yamend/fixer/internal/rules/documents"
	"github.com/yamend/yamend/fixer/internal/rules/expressions"
	"github.com/yamend/yamend/fixer/internal/rules/fields"
	"github.com/yamend/yamend/fixer/internal/rules/flux"
	"github.com/yamend/yamend/fixer/internal/rules/helm"
	"github.com/yamend/yamend/fixer/internal/rules/kubeadm"
	"github.com/yamend/yamend/fixer/internal/rules/kustomize"
	"github.com/yamend/yamend/fixer/internal/rules/node"
	"github.com/yamend/yamend/fixer/internal/rules/nodefiles"
	"github.com/yamend/yamend/fixer/internal/rules/pods"
	"github.com/yamend/yamend/fixer/internal/rules/references"
	"github.com/yamend/yamend/fixer/internal/rules/syntax"
	"github.com/yamend/yamend/fixer/internal/rules/terraform"
	"github.com/yamend/yamend/fixer/internal/rules/upgrade"
	"github.com/yamend/yamend/fixer/internal/rules/values"
)

// all is sorted by name. Its order decides nothing: each check names its own stage.
var all = []*rule.Rule{
	cluster.ConflictingAddresses,
	cluster.ConflictingItems,
	cluster.ContradictoryLimits,
	cluster.InvalidQuota,
	cluster.InvalidSecret,

	constraints.ConflictingFields,
	constraints.DanglingName,
	constraints.DuplicateItem,
	constraints.FieldNotAllowed,
	constraints.MalformedValue,
	constraints.NoAlternativeFits,
	constraints.MismatchedValues,
	constraints.OutOfRange,
	constraints.UnmetRule,
	constraints.ValueNotAllowed,
	constraints.WrongLength,

	crd.InvalidCRD,
	crd.InvalidDefault,
	crd.InvalidSchema,

	documents.CommentBeforeMarker,
	documents.DashesAtMargin,
	documents.Directive,
	documents.DroppedLastLine,
	documents.DuplicateKey,
	documents.DuplicateObject,
	documents.EmptyDocument,
	documents.Encoding,
	documents.EndMarker,
	documents.InvalidUTF8,
	documents.MalformedMarker,
	documents.MarkerNotBare,
	documents.MissingAPIVersion,
	documents.MissingKind,
	documents.MissingMarker,
	documents.NotAnObject,
	documents.SeveralDocuments,
	documents.UnrenderedTemplate,

	expressions.InvalidExpression,

	fields.FieldNotInRelease,
	fields.InvalidEnum,
	fields.KeyNotString,
	fields.MergeOverwritesKey,
	fields.MissingField,
	fields.NameValueForm,
	fields.PodLevelResources,
	fields.UnknownField,
	fields.UnknownKind,
	fields.UnsupportedMerge,
	fields.WrongType,

	helm.ActionInComment,
	helm.FileOutsideChart,
	helm.ForeignAction,
	helm.InvalidChart,
	helm.InvalidChartValue,
	helm.MisplacedEnd,
	helm.NotConverted,
	helm.RenderFailure,
	helm.RenderLimit,
	helm.TemplateSyntax,
	helm.UnknownHelper,
	helm.UnknownValue,
	helm.UnquotedAction,
	helm.UnreadValue,
	helm.WrongIndent,
	helm.WrongScope,
	helm.WrongTrim,

	kubeadm.AddressInRange,
	kubeadm.ComponentValue,
	kubeadm.DashedArgument,
	kubeadm.FieldInWrongKind,
	kubeadm.InvalidCredential,
	kubeadm.InvalidDiscovery,
	kubeadm.InvalidDuration,
	kubeadm.InvalidEndpoint,
	kubeadm.InvalidEtcd,
	kubeadm.InvalidSocket,
	kubeadm.InvalidSubnet,
	kubeadm.InvalidVersion,
	kubeadm.KindTwice,
	kubeadm.SampleValue,
	kubeadm.StaticPodCopy,
	kubeadm.SubnetConflict,
	kubeadm.TooManyPods,
	kubeadm.UnknownFeatureGate,

	flux.BrokenPath,
	flux.UnsetVariable,

	kustomize.BadOperation,
	kustomize.BrokenReference,
	kustomize.BuildFailure,
	kustomize.CommentOnFlowValue,
	kustomize.DateBecomesTimestamp,
	kustomize.DeprecatedField,
	kustomize.FoldedScalar,
	kustomize.IdleEntry,
	kustomize.MissingMergeKey,
	kustomize.RemoteReference,
	kustomize.UnmatchedPatch,
	kustomize.YesBecomesString,

	node.CgroupDriver,
	node.ConflictingFlags,
	node.ConflictingSettings,
	node.ForbiddenNodeLabel,
	node.ForeignAddress,
	node.InvalidEviction,
	node.InvalidFlagValue,
	node.InvalidGate,
	node.MalformedFlag,
	node.MissingHostPath,
	node.MissingSocket,
	node.ProbePort,
	node.SettingAsFlag,
	node.StaticPodReference,
	node.SwapIsOn,
	node.UnknownCapability,
	node.UnknownFlag,
	node.UnknownPlugin,
	node.UnmountedFile,

	nodefiles.EncryptedResource,
	nodefiles.PathOrData,
	nodefiles.PluginSettings,
	nodefiles.ServerWithoutScheme,
	nodefiles.UnknownEntry,
	nodefiles.UnknownSchedulerPlugin,

	pods.HostProcess,
	pods.IndivisibleResource,
	pods.InvalidJobIndex,
	pods.InvalidPodAnnotation,
	pods.PortConflict,
	pods.RepeatedLabelKey,
	pods.RequestBeyondLimit,
	pods.RetiredSetting,
	pods.ShadowedVariable,

	references.BrokenEmbeddedFile,
	references.CommandInOneItem,
	references.InvalidImage,
	references.MissingKey,
	references.MissingPort,
	references.MisspeltReference,
	references.SelectsNothing,
	references.UndefinedVariable,
	references.UselessPermission,

	syntax.AliasExplosion,
	syntax.BadEscape,
	syntax.BadIndentation,
	syntax.ControlCharacter,
	syntax.ExtraDash,
	syntax.JoinedLines,
	syntax.KeyTwice,
	syntax.LeftoverBrackets,
	syntax.MergeConflict,
	syntax.MisplacedComma,
	syntax.MissingBar,
	syntax.MissingColon,
	syntax.MissingDash,
	syntax.MissingParent,
	syntax.MissingSpace,
	syntax.NeedsQuotes,
	syntax.PastedCharacter,
	syntax.PastedSurroundings,
	syntax.SpaceInImage,
	syntax.StrayCharacter,
	syntax.StrayText,
	syntax.TabIndentation,
	syntax.UnclosedBracket,
	syntax.UnclosedQuote,
	syntax.UnknownAlias,
	syntax.WrappedLine,
	syntax.YAMLSyntax,

	terraform.CanGuard,
	terraform.HCLSyntax,
	terraform.IndentedDocument,
	terraform.NumberMisread,
	terraform.TrimmedNewline,
	terraform.UnindentedYAML,
	terraform.UnsupportedTag,

	upgrade.APITooNew,
	upgrade.DeprecatedAPI,
	upgrade.HalfUpgraded,
	upgrade.RemovedAPI,

	values.DecimalFileMode,
	values.InvalidBase64,
	values.InvalidCombination,
	values.InvalidLabel,
	values.InvalidName,
	values.InvalidPort,
	values.InvalidQuantity,
	values.InvalidSchedule,
	values.MountWithoutVolume,
	values.Placeholder,
	values.PlainSecret,
	values.SelectorMismatch,
	values.TinyMemory,
	values.UnknownResource,
	values.UntypedSchema,
	values.ValueCutShort,

	rule.InternalError,
}

// All returns every rule.
func All() []*rule.Rule { return all }
