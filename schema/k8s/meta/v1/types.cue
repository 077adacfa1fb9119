// Bindings for k8s.io/apimachinery/pkg/apis/meta/v1, written by "apigen import go --bind". Do not edit.

package v1

import (
	"strings"

	"apigen.dev/api"
)

#Duration: api.#GoDuration @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".Duration)

#FieldsV1: {...} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".FieldsV1)

#GroupResource: {
	group!:    string
	resource!: string
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".GroupResource, transparent=true)

#GroupVersionResource: {
	group!:    string
	version!:  string
	resource!: string
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".GroupVersionResource, transparent=true)

#GroupKind: {
	group!: string
	kind!:  string
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".GroupKind, transparent=true)

#GroupVersionKind: {
	group!:   string
	version!: string
	kind!:    string
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".GroupVersionKind, transparent=true)

#GroupVersion: string & =~"^[^/]*(/[^/]*)?$" @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".GroupVersion)

#MicroTime: string & =~#"^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]\.[0-9]{6}(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$"# @format(date-time) @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".MicroTime)

#Timestamp: {
	seconds!: int64
	nanos!:   int32
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".Timestamp, transparent=true)

#TypeMeta: {
	kind?:       string @go(pointer=false)
	apiVersion?: string @go(pointer=false)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".TypeMeta)

#ListMeta: {
	selfLink?:           string @go(pointer=false)
	resourceVersion?:    string @go(pointer=false)
	continue?:           string @go(pointer=false)
	remainingItemCount?: int64
	shardInfo?:          #ShardInfo
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".ListMeta, transparent=true)

#ShardInfo: {
	selector!: string
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".ShardInfo, transparent=true)

#ObjectMeta: {
	name?:                       string    @go(pointer=false)
	generateName?:               string    @go(pointer=false)
	namespace?:                  string    @go(pointer=false)
	selfLink?:                   string    @go(pointer=false)
	uid?:                        string    @go(type="k8s.io/apimachinery/pkg/types".UID, transparent=true, pointer=false)
	resourceVersion?:            string    @go(pointer=false)
	generation?:                 int64     @go(pointer=false)
	creationTimestamp?:          api.#Time @go(pointer=false, omit=zero)
	deletionTimestamp?:          api.#Time
	deletionGracePeriodSeconds?: int64
	labels?: {[string]: string} @go(omit=empty)
	annotations?: {[string]: string} @go(omit=empty)
	ownerReferences?: [...#OwnerReference] @listType(map, uid) @go(omit=empty)
	finalizers?: [...string] @go(omit=empty)
	managedFields?: [...#ManagedFieldsEntry] @listType(atomic) @go(omit=empty)
} @omit(generateName, selfLink, uid, resourceVersion, generation, creationTimestamp, deletionTimestamp, deletionGracePeriodSeconds, ownerReferences, managedFields) @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".ObjectMeta, transparent=true)

#OwnerReference: {
	@mapType(atomic)

	apiVersion!:         string
	kind!:               string
	name!:               string
	uid!:                string @go(type="k8s.io/apimachinery/pkg/types".UID, transparent=true)
	controller?:         bool
	blockOwnerDeletion?: bool
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".OwnerReference, transparent=true)

#ListOptions: {
	#TypeMeta
	@go(embed=true)

	labelSelector?:        string                @go(pointer=false)
	fieldSelector?:        string                @go(pointer=false)
	watch?:                bool                  @go(pointer=false)
	allowWatchBookmarks?:  bool                  @go(pointer=false)
	resourceVersion?:      string                @go(pointer=false)
	resourceVersionMatch?: #ResourceVersionMatch @go(pointer=false)
	timeoutSeconds?:       int64
	limit?:                int64  @go(pointer=false)
	continue?:             string @go(pointer=false)
	sendInitialEvents?:    bool
	shardSelector?:        string @go(pointer=false)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".ListOptions, transparent=true)

#ResourceVersionMatch: string @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".ResourceVersionMatch, transparent=true)

#GetOptions: {
	#TypeMeta
	@go(embed=true)

	resourceVersion?: string @go(pointer=false)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".GetOptions, transparent=true)

#DeletionPropagation: string @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".DeletionPropagation, transparent=true)

#DeleteOptions: {
	#TypeMeta
	@go(embed=true)

	gracePeriodSeconds?: int64
	preconditions?:      #Preconditions
	orphanDependents?:   bool
	propagationPolicy?:  #DeletionPropagation
	dryRun?: [...string] @listType(atomic) @go(omit=empty)
	ignoreStoreReadErrorWithClusterBreakingPotential?: bool
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".DeleteOptions, transparent=true)

#CreateOptions: {
	#TypeMeta
	@go(embed=true)

	dryRun?: [...string] @listType(atomic) @go(omit=empty)
	fieldManager?:    string @go(pointer=false)
	fieldValidation?: string @go(pointer=false)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".CreateOptions, transparent=true)

#PatchOptions: {
	#TypeMeta
	@go(embed=true)

	dryRun?: [...string] @listType(atomic) @go(omit=empty)
	force?:           bool
	fieldManager?:    string @go(pointer=false)
	fieldValidation?: string @go(pointer=false)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".PatchOptions, transparent=true)

#ApplyOptions: {
	#TypeMeta
	@go(embed=true)

	dryRun?: [...string] @listType(atomic) @go(omit=empty)
	force!:        bool
	fieldManager!: string
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".ApplyOptions, transparent=true)

#UpdateOptions: {
	#TypeMeta
	@go(embed=true)

	dryRun?: [...string] @listType(atomic) @go(omit=empty)
	fieldManager?:    string @go(pointer=false)
	fieldValidation?: string @go(pointer=false)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".UpdateOptions, transparent=true)

#Preconditions: {
	uid?:             string @go(type="k8s.io/apimachinery/pkg/types".UID, transparent=true)
	resourceVersion?: string
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".Preconditions, transparent=true)

#StatusDetails: {
	name?:  string @go(pointer=false)
	group?: string @go(pointer=false)
	kind?:  string @go(pointer=false)
	uid?:   string @go(type="k8s.io/apimachinery/pkg/types".UID, transparent=true, pointer=false)
	causes?: [...#StatusCause] @listType(atomic) @go(omit=empty)
	retryAfterSeconds?: int32 @go(pointer=false)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".StatusDetails, transparent=true)

#StatusReason: string @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".StatusReason, transparent=true)

#StatusCause: {
	reason?:  #CauseType @go(Type, pointer=false)
	message?: string     @go(pointer=false)
	field?:   string     @go(pointer=false)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".StatusCause, transparent=true)

#CauseType: string @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".CauseType, transparent=true)

#APIVersions: {
	#TypeMeta
	@go(embed=true)

	versions!: [...string] @listType(atomic)
	serverAddressByClientCIDRs!: [...#ServerAddressByClientCIDR] @listType(atomic)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".APIVersions, transparent=true)

#APIGroupList: {
	#TypeMeta
	@go(embed=true)

	groups!: [...#APIGroup] @listType(atomic)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".APIGroupList, transparent=true)

#APIGroup: {
	#TypeMeta
	@go(embed=true)

	name!: string
	versions!: [...#GroupVersionForDiscovery] @listType(atomic)
	preferredVersion?: #GroupVersionForDiscovery @go(pointer=false)
	serverAddressByClientCIDRs?: [...#ServerAddressByClientCIDR] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".APIGroup, transparent=true)

#ServerAddressByClientCIDR: {
	clientCIDR!:    string
	serverAddress!: string
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".ServerAddressByClientCIDR, transparent=true)

#GroupVersionForDiscovery: {
	groupVersion!: string
	version!:      string
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".GroupVersionForDiscovery, transparent=true)

#APIResource: {
	name!:         string
	singularName!: string
	namespaced!:   bool
	group?:        string @go(pointer=false)
	version?:      string @go(pointer=false)
	kind!:         string
	verbs!:        #Verbs
	shortNames?: [...string] @listType(atomic) @go(omit=empty)
	categories?: [...string] @listType(atomic) @go(omit=empty)
	storageVersionHash?: string @go(pointer=false)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".APIResource, transparent=true)

#Verbs: [...string] @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".Verbs, transparent=true)

#APIResourceList: {
	#TypeMeta
	@go(embed=true)

	groupVersion!: string
	resources!: [...#APIResource] @listType(atomic) @go(APIResources)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".APIResourceList, transparent=true)

#RootPaths: {
	paths!: [...string] @listType(atomic)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".RootPaths, transparent=true)

#Patch: {} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".Patch, transparent=true)

#LabelSelector: {
	@mapType(atomic)

	matchLabels?: {[string]: string} @go(omit=empty)
	matchExpressions?: [...#LabelSelectorRequirement] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".LabelSelector, transparent=true)

#LabelSelectorRequirement: {
	key!:      string
	operator!: #LabelSelectorOperator
	values?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".LabelSelectorRequirement, transparent=true)

#LabelSelectorOperator: string @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".LabelSelectorOperator, transparent=true)

#FieldSelectorRequirement: {
	key!:      string
	operator!: #FieldSelectorOperator
	values?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".FieldSelectorRequirement, transparent=true)

#FieldSelectorOperator: string @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".FieldSelectorOperator, transparent=true)

#ManagedFieldsEntry: {
	manager?:     string                      @go(pointer=false)
	operation?:   #ManagedFieldsOperationType @go(pointer=false)
	apiVersion?:  string                      @go(pointer=false)
	time?:        api.#Time
	fieldsType?:  string @go(pointer=false)
	fieldsV1?:    #FieldsV1
	subresource?: string @go(pointer=false)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".ManagedFieldsEntry, transparent=true)

#ManagedFieldsOperationType: string @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".ManagedFieldsOperationType, transparent=true)

#TableColumnDefinition: {
	name!:        string
	type!:        string
	format!:      string
	description!: string
	priority!:    int32
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".TableColumnDefinition, transparent=true)

#TableRowCondition: {
	type!:    #RowConditionType
	status!:  #ConditionStatus
	reason?:  string @go(pointer=false)
	message?: string @go(pointer=false)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".TableRowCondition, transparent=true)

#RowConditionType: string @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".RowConditionType, transparent=true)

#ConditionStatus: string @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".ConditionStatus, transparent=true)

#IncludeObjectPolicy: string @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".IncludeObjectPolicy, transparent=true)

#TableOptions: {
	#TypeMeta
	@go(embed=true)

	includeObject?: #IncludeObjectPolicy @go(pointer=false)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".TableOptions, transparent=true)

#PartialObjectMetadata: {
	#TypeMeta
	@go(embed=true)

	metadata?: #ObjectMeta @go(ObjectMeta, pointer=false)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".PartialObjectMetadata, transparent=true)

#Condition: {
	type!:               string & strings.MaxRunes(316) & =~#"^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"#
	status!:             #ConditionStatus & ("True" | "False" | "Unknown")
	observedGeneration?: int64 & >=0 @go(pointer=false)
	lastTransitionTime!: api.#Time
	reason!:             string & strings.MinRunes(1) & strings.MaxRunes(1024) & =~"^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$"
	message!:            string & strings.MaxRunes(32768)
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".Condition, transparent=true)

#WatchEvent: {
	type!: string
	object!: {...}
} @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".WatchEvent, transparent=true)
