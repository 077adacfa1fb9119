// Bindings for k8s.io/api/core/v1, written by "apigen import go --bind". Do not edit.

package v1

import (
	"list"
	"strings"

	"apigen.dev/api"
	metav1 "apigen.dev/k8s/meta/v1"
)

#Volume: {
	#VolumeSource
	@go(embed=true)

	name!: string
} @go(type="k8s.io/api/core/v1".Volume, transparent=true)

#VolumeSource: {
	hostPath?:              #HostPathVolumeSource
	emptyDir?:              #EmptyDirVolumeSource
	gcePersistentDisk?:     #GCEPersistentDiskVolumeSource    @go(GCEPersistentDisk)
	awsElasticBlockStore?:  #AWSElasticBlockStoreVolumeSource @go(AWSElasticBlockStore)
	gitRepo?:               #GitRepoVolumeSource
	secret?:                #SecretVolumeSource
	nfs?:                   #NFSVolumeSource   @go(NFS)
	iscsi?:                 #ISCSIVolumeSource @go(ISCSI)
	glusterfs?:             #GlusterfsVolumeSource
	persistentVolumeClaim?: #PersistentVolumeClaimVolumeSource
	rbd?:                   #RBDVolumeSource @go(RBD)
	flexVolume?:            #FlexVolumeSource
	cinder?:                #CinderVolumeSource
	cephfs?:                #CephFSVolumeSource @go(CephFS)
	flocker?:               #FlockerVolumeSource
	downwardAPI?:           #DownwardAPIVolumeSource
	fc?:                    #FCVolumeSource @go(FC)
	azureFile?:             #AzureFileVolumeSource
	configMap?:             #ConfigMapVolumeSource
	vsphereVolume?:         #VsphereVirtualDiskVolumeSource
	quobyte?:               #QuobyteVolumeSource
	azureDisk?:             #AzureDiskVolumeSource
	photonPersistentDisk?:  #PhotonPersistentDiskVolumeSource
	projected?:             #ProjectedVolumeSource
	portworxVolume?:        #PortworxVolumeSource
	scaleIO?:               #ScaleIOVolumeSource
	storageos?:             #StorageOSVolumeSource @go(StorageOS)
	csi?:                   #CSIVolumeSource       @go(CSI)
	ephemeral?:             #EphemeralVolumeSource
	image?:                 #ImageVolumeSource
} @go(type="k8s.io/api/core/v1".VolumeSource, transparent=true)

#PersistentVolumeClaimVolumeSource: {
	claimName!: string
	readOnly?:  bool @go(pointer=false)
} @go(type="k8s.io/api/core/v1".PersistentVolumeClaimVolumeSource, transparent=true)

#PersistentVolumeSource: {
	gcePersistentDisk?:    #GCEPersistentDiskVolumeSource    @go(GCEPersistentDisk)
	awsElasticBlockStore?: #AWSElasticBlockStoreVolumeSource @go(AWSElasticBlockStore)
	hostPath?:             #HostPathVolumeSource
	glusterfs?:            #GlusterfsPersistentVolumeSource
	nfs?:                  #NFSVolumeSource             @go(NFS)
	rbd?:                  #RBDPersistentVolumeSource   @go(RBD)
	iscsi?:                #ISCSIPersistentVolumeSource @go(ISCSI)
	cinder?:               #CinderPersistentVolumeSource
	cephfs?:               #CephFSPersistentVolumeSource @go(CephFS)
	fc?:                   #FCVolumeSource               @go(FC)
	flocker?:              #FlockerVolumeSource
	flexVolume?:           #FlexPersistentVolumeSource
	azureFile?:            #AzureFilePersistentVolumeSource
	vsphereVolume?:        #VsphereVirtualDiskVolumeSource
	quobyte?:              #QuobyteVolumeSource
	azureDisk?:            #AzureDiskVolumeSource
	photonPersistentDisk?: #PhotonPersistentDiskVolumeSource
	portworxVolume?:       #PortworxVolumeSource
	scaleIO?:              #ScaleIOPersistentVolumeSource
	local?:                #LocalVolumeSource
	storageos?:            #StorageOSPersistentVolumeSource @go(StorageOS)
	csi?:                  #CSIPersistentVolumeSource       @go(CSI)
} @go(type="k8s.io/api/core/v1".PersistentVolumeSource, transparent=true)

#PersistentVolume: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta      @go(ObjectMeta, pointer=false)
	spec?:     #PersistentVolumeSpec   @go(pointer=false)
	status?:   #PersistentVolumeStatus @go(pointer=false)
} @go(type="k8s.io/api/core/v1".PersistentVolume, transparent=true)

#PersistentVolumeSpec: {
	#PersistentVolumeSource
	@go(embed=true)

	capacity?: #ResourceList @go(omit=empty)
	accessModes?: [...#PersistentVolumeAccessMode] @listType(atomic) @go(omit=empty)

	claimRef?: {
		@mapType(granular)

		kind?:            string @go(pointer=false)
		namespace?:       string @go(pointer=false)
		name?:            string @go(pointer=false)
		uid?:             string @go(type="k8s.io/apimachinery/pkg/types".UID, transparent=true, pointer=false)
		apiVersion?:      string @go(pointer=false)
		resourceVersion?: string @go(pointer=false)
		fieldPath?:       string @go(pointer=false)
	} @go(type="k8s.io/api/core/v1".ObjectReference, transparent=true)

	persistentVolumeReclaimPolicy?: "" | "Delete" | "Recycle" | "Retain" @go(type="k8s.io/api/core/v1".PersistentVolumeReclaimPolicy, transparent=true, pointer=false)
	storageClassName?:              string                               @go(pointer=false)
	mountOptions?: [...string] @listType(atomic) @go(omit=empty)
	volumeMode?:                #PersistentVolumeMode
	nodeAffinity?:              #VolumeNodeAffinity
	volumeAttributesClassName?: string
} @go(type="k8s.io/api/core/v1".PersistentVolumeSpec, transparent=true)

#VolumeNodeAffinity: {
	required?: #NodeSelector
} @go(type="k8s.io/api/core/v1".VolumeNodeAffinity, transparent=true)

#PersistentVolumeReclaimPolicy: "Delete" | "Recycle" | "Retain" @go(type="k8s.io/api/core/v1".PersistentVolumeReclaimPolicy, transparent=true)

#PersistentVolumeMode: "Block" | "Filesystem" @go(type="k8s.io/api/core/v1".PersistentVolumeMode, transparent=true)

#PersistentVolumeStatus: {
	phase?:                   "" | "Available" | "Bound" | "Failed" | "Pending" | "Released" @go(type="k8s.io/api/core/v1".PersistentVolumePhase, transparent=true, pointer=false)
	message?:                 string                                                         @go(pointer=false)
	reason?:                  string                                                         @go(pointer=false)
	lastPhaseTransitionTime?: api.#Time
} @go(type="k8s.io/api/core/v1".PersistentVolumeStatus, transparent=true)

#PersistentVolumeClaim: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta           @go(ObjectMeta, pointer=false)
	spec?:     #PersistentVolumeClaimSpec   @go(pointer=false)
	status?:   #PersistentVolumeClaimStatus @go(pointer=false)
} @go(type="k8s.io/api/core/v1".PersistentVolumeClaim, transparent=true)

#PersistentVolumeClaimSpec: {
	accessModes?: [...#PersistentVolumeAccessMode] @listType(atomic) @go(omit=empty)
	selector?:                  metav1.#LabelSelector
	resources?:                 #VolumeResourceRequirements @go(pointer=false)
	volumeName?:                string                      @go(pointer=false)
	storageClassName?:          string
	volumeMode?:                #PersistentVolumeMode
	dataSource?:                #TypedLocalObjectReference
	dataSourceRef?:             #TypedObjectReference
	volumeAttributesClassName?: string
} @go(type="k8s.io/api/core/v1".PersistentVolumeClaimSpec, transparent=true)

#TypedObjectReference: {
	apiGroup?:  string @go(omit=never)
	kind!:      string
	name!:      string
	namespace?: string
} @go(type="k8s.io/api/core/v1".TypedObjectReference, transparent=true)

#PersistentVolumeClaimConditionType: string @go(type="k8s.io/api/core/v1".PersistentVolumeClaimConditionType, transparent=true)

#ClaimResourceStatus:
	"ControllerResizeInProgress" |
	"ControllerResizeInfeasible" |
	"NodeResizeInProgress" |
	"NodeResizeInfeasible" |
	"NodeResizePending" @go(type="k8s.io/api/core/v1".ClaimResourceStatus, transparent=true)

#PersistentVolumeClaimModifyVolumeStatus: "InProgress" | "Infeasible" | "Pending" @go(type="k8s.io/api/core/v1".PersistentVolumeClaimModifyVolumeStatus, transparent=true)

#ModifyVolumeStatus: {
	targetVolumeAttributesClassName?: string @go(pointer=false)
	status!:                          #PersistentVolumeClaimModifyVolumeStatus
} @go(type="k8s.io/api/core/v1".ModifyVolumeStatus, transparent=true)

#PersistentVolumeClaimCondition: {
	type!:               #PersistentVolumeClaimConditionType
	status!:             #ConditionStatus
	lastProbeTime?:      api.#Time @go(pointer=false)
	lastTransitionTime?: api.#Time @go(pointer=false)
	reason?:             string    @go(pointer=false)
	message?:            string    @go(pointer=false)
} @go(type="k8s.io/api/core/v1".PersistentVolumeClaimCondition, transparent=true)

#VolumeHealthStatusType: "DataLoss" | "Degraded" | "Inaccessible" @go(type="k8s.io/api/core/v1".VolumeHealthStatusType, transparent=true)

#VolumeHealthCondition: {
	status!:  #VolumeHealthStatusType & strings.MinRunes(1)
	reason!:  string & strings.MinRunes(1)
	message?: string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".VolumeHealthCondition, transparent=true)

#VolumeHealthStatus: {
	healthConditions?: [...#VolumeHealthCondition] & list.MaxItems(16) @listType(map, status, reason) @go(omit=empty)
	lastTransitionTime?: api.#Time @go(pointer=false)
} @go(type="k8s.io/api/core/v1".VolumeHealthStatus, transparent=true)

#PodVolumeHealth: {
	name!: string & strings.MinRunes(1)
	healthConditions?: [...#VolumeHealthCondition] & list.MaxItems(16) @listType(map, status, reason) @go(omit=empty)
	lastTransitionTime?: api.#Time @go(pointer=false)
} @go(type="k8s.io/api/core/v1".PodVolumeHealth, transparent=true)

#PersistentVolumeClaimStatus: {
	phase?: "" | "Bound" | "Lost" | "Pending" @go(type="k8s.io/api/core/v1".PersistentVolumeClaimPhase, transparent=true, pointer=false)
	accessModes?: [...#PersistentVolumeAccessMode] @listType(atomic) @go(omit=empty)
	capacity?: #ResourceList @go(omit=empty)
	conditions?: [...#PersistentVolumeClaimCondition] @listType(map, type) @go(omit=empty)
	allocatedResources?: #ResourceList @go(omit=empty)
	allocatedResourceStatuses?: {[#ResourceName]: #ClaimResourceStatus} @mapType(granular) @go(omit=empty)
	currentVolumeAttributesClassName?: string
	modifyVolumeStatus?:               #ModifyVolumeStatus
	healthStatus?:                     #VolumeHealthStatus
} @go(type="k8s.io/api/core/v1".PersistentVolumeClaimStatus, transparent=true)

#PersistentVolumeAccessMode: "ReadOnlyMany" | "ReadWriteMany" | "ReadWriteOnce" | "ReadWriteOncePod" @go(type="k8s.io/api/core/v1".PersistentVolumeAccessMode, transparent=true)

#PersistentVolumePhase: "Available" | "Bound" | "Failed" | "Pending" | "Released" @go(type="k8s.io/api/core/v1".PersistentVolumePhase, transparent=true)

#PersistentVolumeClaimPhase: "Bound" | "Lost" | "Pending" @go(type="k8s.io/api/core/v1".PersistentVolumeClaimPhase, transparent=true)

#HostPathType:
	"" |
	"BlockDevice" |
	"CharDevice" |
	"Directory" |
	"DirectoryOrCreate" |
	"File" |
	"FileOrCreate" |
	"Socket" @go(type="k8s.io/api/core/v1".HostPathType, transparent=true)

#HostPathVolumeSource: {
	path!: string
	type?: #HostPathType
} @go(type="k8s.io/api/core/v1".HostPathVolumeSource, transparent=true)

#EmptyDirVolumeSource: {
	medium?:    #StorageMedium @go(pointer=false)
	sizeLimit?: api.#Quantity
	mode?:      int32
} @go(type="k8s.io/api/core/v1".EmptyDirVolumeSource, transparent=true)

#GlusterfsVolumeSource: {
	endpoints!: string @go(EndpointsName)
	path!:      string
	readOnly?:  bool @go(pointer=false)
} @go(type="k8s.io/api/core/v1".GlusterfsVolumeSource, transparent=true)

#GlusterfsPersistentVolumeSource: {
	endpoints!:          string @go(EndpointsName)
	path!:               string
	readOnly?:           bool @go(pointer=false)
	endpointsNamespace?: string
} @go(type="k8s.io/api/core/v1".GlusterfsPersistentVolumeSource, transparent=true)

#RBDVolumeSource: {
	monitors!: [...string] @listType(atomic) @go(CephMonitors)
	image!:     string                        @go(RBDImage)
	fsType?:    string                        @go(FSType, pointer=false)
	pool:       string | *"rbd"               @go(RBDPool, pointer=false)
	user:       string | *"admin"             @go(RadosUser, pointer=false)
	keyring:    string | *"/etc/ceph/keyring" @go(pointer=false)
	secretRef?: #LocalObjectReference
	readOnly?:  bool @go(pointer=false)
} @go(type="k8s.io/api/core/v1".RBDVolumeSource, transparent=true)

#RBDPersistentVolumeSource: {
	monitors!: [...string] @listType(atomic) @go(CephMonitors)
	image!:     string                        @go(RBDImage)
	fsType?:    string                        @go(FSType, pointer=false)
	pool:       string | *"rbd"               @go(RBDPool, pointer=false)
	user:       string | *"admin"             @go(RadosUser, pointer=false)
	keyring:    string | *"/etc/ceph/keyring" @go(pointer=false)
	secretRef?: #SecretReference
	readOnly?:  bool @go(pointer=false)
} @go(type="k8s.io/api/core/v1".RBDPersistentVolumeSource, transparent=true)

#CinderVolumeSource: {
	volumeID!:  string
	fsType?:    string @go(FSType, pointer=false)
	readOnly?:  bool   @go(pointer=false)
	secretRef?: #LocalObjectReference
} @go(type="k8s.io/api/core/v1".CinderVolumeSource, transparent=true)

#CinderPersistentVolumeSource: {
	volumeID!:  string
	fsType?:    string @go(FSType, pointer=false)
	readOnly?:  bool   @go(pointer=false)
	secretRef?: #SecretReference
} @go(type="k8s.io/api/core/v1".CinderPersistentVolumeSource, transparent=true)

#CephFSVolumeSource: {
	monitors!: [...string] @listType(atomic)
	path?:       string @go(pointer=false)
	user?:       string @go(pointer=false)
	secretFile?: string @go(pointer=false)
	secretRef?:  #LocalObjectReference
	readOnly?:   bool @go(pointer=false)
} @go(type="k8s.io/api/core/v1".CephFSVolumeSource, transparent=true)

#SecretReference: {
	@mapType(atomic)

	name?:      string @go(pointer=false)
	namespace?: string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".SecretReference, transparent=true)

#CephFSPersistentVolumeSource: {
	monitors!: [...string] @listType(atomic)
	path?:       string @go(pointer=false)
	user?:       string @go(pointer=false)
	secretFile?: string @go(pointer=false)
	secretRef?:  #SecretReference
	readOnly?:   bool @go(pointer=false)
} @go(type="k8s.io/api/core/v1".CephFSPersistentVolumeSource, transparent=true)

#FlockerVolumeSource: {
	datasetName?: string @go(pointer=false)
	datasetUUID?: string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".FlockerVolumeSource, transparent=true)

#StorageMedium: string @go(type="k8s.io/api/core/v1".StorageMedium, transparent=true)

#Protocol: "SCTP" | "TCP" | "UDP" @go(type="k8s.io/api/core/v1".Protocol, transparent=true)

#GCEPersistentDiskVolumeSource: {
	pdName!:    string @go(PDName)
	fsType?:    string @go(FSType, pointer=false)
	partition?: int32  @go(pointer=false)
	readOnly?:  bool   @go(pointer=false)
} @go(type="k8s.io/api/core/v1".GCEPersistentDiskVolumeSource, transparent=true)

#QuobyteVolumeSource: {
	registry!: string
	volume!:   string
	readOnly?: bool   @go(pointer=false)
	user?:     string @go(pointer=false)
	group?:    string @go(pointer=false)
	tenant?:   string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".QuobyteVolumeSource, transparent=true)

#FlexPersistentVolumeSource: {
	driver!:    string
	fsType?:    string @go(FSType, pointer=false)
	secretRef?: #SecretReference
	readOnly?:  bool @go(pointer=false)
	options?: {[string]: string} @go(omit=empty)
} @go(type="k8s.io/api/core/v1".FlexPersistentVolumeSource, transparent=true)

#FlexVolumeSource: {
	driver!:    string
	fsType?:    string @go(FSType, pointer=false)
	secretRef?: #LocalObjectReference
	readOnly?:  bool @go(pointer=false)
	options?: {[string]: string} @go(omit=empty)
} @go(type="k8s.io/api/core/v1".FlexVolumeSource, transparent=true)

#AWSElasticBlockStoreVolumeSource: {
	volumeID!:  string
	fsType?:    string @go(FSType, pointer=false)
	partition?: int32  @go(pointer=false)
	readOnly?:  bool   @go(pointer=false)
} @go(type="k8s.io/api/core/v1".AWSElasticBlockStoreVolumeSource, transparent=true)

#GitRepoVolumeSource: {
	repository!: string
	revision?:   string @go(pointer=false)
	directory?:  string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".GitRepoVolumeSource, transparent=true)

#SecretVolumeSource: {
	secretName?: string @go(pointer=false)
	items?: [...#KeyToPath] @listType(atomic) @go(omit=empty)
	defaultMode?: int32
	optional?:    bool
	defaultUser?: int64
} @go(type="k8s.io/api/core/v1".SecretVolumeSource, transparent=true)

#SecretProjection: {
	#LocalObjectReference
	@go(embed=true)

	items?: [...#KeyToPath] @listType(atomic) @go(omit=empty)
	optional?: bool
} @go(type="k8s.io/api/core/v1".SecretProjection, transparent=true)

#NFSVolumeSource: {
	server!:   string
	path!:     string
	readOnly?: bool @go(pointer=false)
} @go(type="k8s.io/api/core/v1".NFSVolumeSource, transparent=true)

#ISCSIVolumeSource: {
	targetPortal!:  string
	iqn!:           string @go(IQN)
	lun!:           int32
	iscsiInterface: string | *"default" @go(ISCSIInterface, pointer=false)
	fsType?:        string              @go(FSType, pointer=false)
	readOnly?:      bool                @go(pointer=false)
	portals?: [...string] @listType(atomic) @go(omit=empty)
	chapAuthDiscovery?: bool @go(DiscoveryCHAPAuth, pointer=false)
	chapAuthSession?:   bool @go(SessionCHAPAuth, pointer=false)
	secretRef?:         #LocalObjectReference
	initiatorName?:     string
} @go(type="k8s.io/api/core/v1".ISCSIVolumeSource, transparent=true)

#ISCSIPersistentVolumeSource: {
	targetPortal!:  string
	iqn!:           string @go(IQN)
	lun!:           int32
	iscsiInterface: string | *"default" @go(ISCSIInterface, pointer=false)
	fsType?:        string              @go(FSType, pointer=false)
	readOnly?:      bool                @go(pointer=false)
	portals?: [...string] @listType(atomic) @go(omit=empty)
	chapAuthDiscovery?: bool @go(DiscoveryCHAPAuth, pointer=false)
	chapAuthSession?:   bool @go(SessionCHAPAuth, pointer=false)
	secretRef?:         #SecretReference
	initiatorName?:     string
} @go(type="k8s.io/api/core/v1".ISCSIPersistentVolumeSource, transparent=true)

#FCVolumeSource: {
	targetWWNs?: [...string] @listType(atomic) @go(omit=empty)
	lun?:      int32
	fsType?:   string @go(FSType, pointer=false)
	readOnly?: bool   @go(pointer=false)
	wwids?: [...string] @listType(atomic) @go(WWIDs, omit=empty)
} @go(type="k8s.io/api/core/v1".FCVolumeSource, transparent=true)

#AzureFileVolumeSource: {
	secretName!: string
	shareName!:  string
	readOnly?:   bool @go(pointer=false)
} @go(type="k8s.io/api/core/v1".AzureFileVolumeSource, transparent=true)

#AzureFilePersistentVolumeSource: {
	secretName!:      string
	shareName!:       string
	readOnly?:        bool   @go(pointer=false)
	secretNamespace?: string @go(omit=never)
} @go(type="k8s.io/api/core/v1".AzureFilePersistentVolumeSource, transparent=true)

#VsphereVirtualDiskVolumeSource: {
	volumePath!:        string
	fsType?:            string @go(FSType, pointer=false)
	storagePolicyName?: string @go(pointer=false)
	storagePolicyID?:   string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".VsphereVirtualDiskVolumeSource, transparent=true)

#PhotonPersistentDiskVolumeSource: {
	pdID!:   string
	fsType?: string @go(FSType, pointer=false)
} @go(type="k8s.io/api/core/v1".PhotonPersistentDiskVolumeSource, transparent=true)

#AzureDataDiskCachingMode: "None" | "ReadOnly" | "ReadWrite" @go(type="k8s.io/api/core/v1".AzureDataDiskCachingMode, transparent=true)

#AzureDataDiskKind: "Dedicated" | "Managed" | "Shared" @go(type="k8s.io/api/core/v1".AzureDataDiskKind, transparent=true)

#AzureDiskVolumeSource: {
	diskName!:   string
	diskURI!:    string @go(DataDiskURI)
	cachingMode: #AzureDataDiskCachingMode | *"ReadWrite"
	fsType:      string | *"ext4" @go(FSType)
	readOnly:    bool | *false
	kind:        #AzureDataDiskKind | *"Shared"
} @go(type="k8s.io/api/core/v1".AzureDiskVolumeSource, transparent=true)

#PortworxVolumeSource: {
	volumeID!: string
	fsType?:   string @go(FSType, pointer=false)
	readOnly?: bool   @go(pointer=false)
} @go(type="k8s.io/api/core/v1".PortworxVolumeSource, transparent=true)

#ScaleIOVolumeSource: {
	gateway!:          string
	system!:           string
	secretRef!:        #LocalObjectReference       @go(pointer=true)
	sslEnabled?:       bool                        @go(pointer=false)
	protectionDomain?: string                      @go(pointer=false)
	storagePool?:      string                      @go(pointer=false)
	storageMode:       string | *"ThinProvisioned" @go(pointer=false)
	volumeName?:       string                      @go(pointer=false)
	fsType:            string | *"xfs"             @go(FSType, pointer=false)
	readOnly?:         bool                        @go(pointer=false)
} @go(type="k8s.io/api/core/v1".ScaleIOVolumeSource, transparent=true)

#ScaleIOPersistentVolumeSource: {
	gateway!:          string
	system!:           string
	secretRef!:        #SecretReference            @go(pointer=true)
	sslEnabled?:       bool                        @go(pointer=false)
	protectionDomain?: string                      @go(pointer=false)
	storagePool?:      string                      @go(pointer=false)
	storageMode:       string | *"ThinProvisioned" @go(pointer=false)
	volumeName?:       string                      @go(pointer=false)
	fsType:            string | *"xfs"             @go(FSType, pointer=false)
	readOnly?:         bool                        @go(pointer=false)
} @go(type="k8s.io/api/core/v1".ScaleIOPersistentVolumeSource, transparent=true)

#StorageOSVolumeSource: {
	volumeName?:      string @go(pointer=false)
	volumeNamespace?: string @go(pointer=false)
	fsType?:          string @go(FSType, pointer=false)
	readOnly?:        bool   @go(pointer=false)
	secretRef?:       #LocalObjectReference
} @go(type="k8s.io/api/core/v1".StorageOSVolumeSource, transparent=true)

#StorageOSPersistentVolumeSource: {
	volumeName?:      string @go(pointer=false)
	volumeNamespace?: string @go(pointer=false)
	fsType?:          string @go(FSType, pointer=false)
	readOnly?:        bool   @go(pointer=false)
	secretRef?:       #ObjectReference
} @go(type="k8s.io/api/core/v1".StorageOSPersistentVolumeSource, transparent=true)

#ConfigMapVolumeSource: {
	#LocalObjectReference
	@go(embed=true)

	items?: [...#KeyToPath] @listType(atomic) @go(omit=empty)
	defaultMode?: int32
	optional?:    bool
	defaultUser?: int64
} @go(type="k8s.io/api/core/v1".ConfigMapVolumeSource, transparent=true)

#ConfigMapProjection: {
	#LocalObjectReference
	@go(embed=true)

	items?: [...#KeyToPath] @listType(atomic) @go(omit=empty)
	optional?: bool
} @go(type="k8s.io/api/core/v1".ConfigMapProjection, transparent=true)

#ServiceAccountTokenProjection: {
	audience?:          string @go(pointer=false)
	expirationSeconds?: int64
	path!:              string
	user?:              int64
} @go(type="k8s.io/api/core/v1".ServiceAccountTokenProjection, transparent=true)

#ClusterTrustBundleProjection: {
	name?:          string
	signerName?:    string
	labelSelector?: metav1.#LabelSelector
	optional?:      bool
	path!:          string
	user?:          int64
} @go(type="k8s.io/api/core/v1".ClusterTrustBundleProjection, transparent=true)

#PodCertificateProjection: {
	signerName!:           string @go(omit=empty)
	keyType!:              string @go(omit=empty)
	maxExpirationSeconds?: int32
	credentialBundlePath?: string @go(pointer=false)
	keyPath?:              string @go(pointer=false)
	certificateChainPath?: string @go(pointer=false)
	userAnnotations?: {[string]: string} @go(omit=empty)
	user?: int64
} @go(type="k8s.io/api/core/v1".PodCertificateProjection, transparent=true)

#ProjectedVolumeSource: {
	sources?: [...#VolumeProjection] @listType(atomic) @go(omit=never)
	defaultMode?: int32
	defaultUser?: int64
} @go(type="k8s.io/api/core/v1".ProjectedVolumeSource, transparent=true)

#VolumeProjection: {
	secret?:              #SecretProjection
	downwardAPI?:         #DownwardAPIProjection
	configMap?:           #ConfigMapProjection
	serviceAccountToken?: #ServiceAccountTokenProjection
	clusterTrustBundle?:  #ClusterTrustBundleProjection
	podCertificate?:      #PodCertificateProjection
} @go(type="k8s.io/api/core/v1".VolumeProjection, transparent=true)

#KeyToPath: {
	key!:  string
	path!: string
	mode?: int32
	user?: int64
} @go(type="k8s.io/api/core/v1".KeyToPath, transparent=true)

#LocalVolumeSource: {
	path!:   string
	fsType?: string @go(FSType)
} @go(type="k8s.io/api/core/v1".LocalVolumeSource, transparent=true)

#CSIPersistentVolumeSource: {
	driver!:       string
	volumeHandle!: string
	readOnly?:     bool   @go(pointer=false)
	fsType?:       string @go(FSType, pointer=false)
	volumeAttributes?: {[string]: string} @go(omit=empty)
	controllerPublishSecretRef?: #SecretReference
	nodeStageSecretRef?:         #SecretReference
	nodePublishSecretRef?:       #SecretReference
	controllerExpandSecretRef?:  #SecretReference
	nodeExpandSecretRef?:        #SecretReference
} @go(type="k8s.io/api/core/v1".CSIPersistentVolumeSource, transparent=true)

#CSIVolumeSource: {
	driver!:   string
	readOnly?: bool
	fsType?:   string @go(FSType)
	volumeAttributes?: {[string]: string} @go(omit=empty)
	nodePublishSecretRef?: #LocalObjectReference
} @go(type="k8s.io/api/core/v1".CSIVolumeSource, transparent=true)

#EphemeralVolumeSource: {
	volumeClaimTemplate?: #PersistentVolumeClaimTemplate
} @go(type="k8s.io/api/core/v1".EphemeralVolumeSource, transparent=true)

#PersistentVolumeClaimTemplate: {
	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec!:     #PersistentVolumeClaimSpec
} @go(type="k8s.io/api/core/v1".PersistentVolumeClaimTemplate, transparent=true)

#ContainerPort: {
	name?:          string @go(pointer=false)
	hostPort?:      int32  @go(pointer=false)
	containerPort!: int32
	protocol:       "" | "SCTP" | *"TCP" | "UDP" @go(type="k8s.io/api/core/v1".Protocol, transparent=true, pointer=false)
	hostIP?:        string                       @go(pointer=false)
} @go(type="k8s.io/api/core/v1".ContainerPort, transparent=true)

#VolumeMount: {
	name!:              string
	readOnly?:          bool @go(pointer=false)
	recursiveReadOnly?: #RecursiveReadOnlyMode
	mountPath!:         string
	subPath?:           string @go(pointer=false)
	mountPropagation?:  #MountPropagationMode
	subPathExpr?:       string @go(pointer=false)
	bindMountOptions?: [...string] @listType(set) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".VolumeMount, transparent=true)

#BindMountOption: string @go(type="k8s.io/api/core/v1".BindMountOption, transparent=true)

#MountPropagationMode: "Bidirectional" | "HostToContainer" | "None" @go(type="k8s.io/api/core/v1".MountPropagationMode, transparent=true)

#RecursiveReadOnlyMode: string @go(type="k8s.io/api/core/v1".RecursiveReadOnlyMode, transparent=true)

#VolumeDevice: {
	name!:       string
	devicePath!: string
} @go(type="k8s.io/api/core/v1".VolumeDevice, transparent=true)

#EnvVar: {
	name!:      string
	value?:     string @go(pointer=false)
	valueFrom?: #EnvVarSource
} @go(type="k8s.io/api/core/v1".EnvVar, transparent=true)

#EnvVarSource: {
	fieldRef?:         #ObjectFieldSelector
	resourceFieldRef?: #ResourceFieldSelector
	configMapKeyRef?:  #ConfigMapKeySelector
	secretKeyRef?:     #SecretKeySelector
	fileKeyRef?:       #FileKeySelector
} @go(type="k8s.io/api/core/v1".EnvVarSource, transparent=true)

#FileKeySelector: {
	@mapType(atomic)

	volumeName!: string
	path!:       string
	key!:        string
	optional:    bool | *false
} @go(type="k8s.io/api/core/v1".FileKeySelector, transparent=true)

#ObjectFieldSelector: {
	@mapType(atomic)

	apiVersion?: string @go(pointer=false)
	fieldPath!:  string
} @go(type="k8s.io/api/core/v1".ObjectFieldSelector, transparent=true)

#ResourceFieldSelector: {
	@mapType(atomic)

	containerName?: string @go(pointer=false)
	resource!:      string
	divisor?:       api.#Quantity @go(pointer=false)
} @go(type="k8s.io/api/core/v1".ResourceFieldSelector, transparent=true)

#ConfigMapKeySelector: {
	#LocalObjectReference
	@go(embed=true)
	@mapType(atomic)

	key!:      string
	optional?: bool
} @go(type="k8s.io/api/core/v1".ConfigMapKeySelector, transparent=true)

#SecretKeySelector: {
	#LocalObjectReference
	@go(embed=true)
	@mapType(atomic)

	key!:      string
	optional?: bool
} @go(type="k8s.io/api/core/v1".SecretKeySelector, transparent=true)

#EnvFromSource: {
	prefix?:       string @go(pointer=false)
	configMapRef?: #ConfigMapEnvSource
	secretRef?:    #SecretEnvSource
} @go(type="k8s.io/api/core/v1".EnvFromSource, transparent=true)

#ConfigMapEnvSource: {
	#LocalObjectReference
	@go(embed=true)

	optional?: bool
} @go(type="k8s.io/api/core/v1".ConfigMapEnvSource, transparent=true)

#SecretEnvSource: {
	#LocalObjectReference
	@go(embed=true)

	optional?: bool
} @go(type="k8s.io/api/core/v1".SecretEnvSource, transparent=true)

#HTTPHeader: {
	name!:  string
	value!: string
} @go(type="k8s.io/api/core/v1".HTTPHeader, transparent=true)

#HTTPProtocol: "HTTP1" | "HTTP2" @go(type="k8s.io/api/core/v1".HTTPProtocol, transparent=true)

#HTTPGetAction: {
	path?:   string @go(pointer=false)
	port!:   api.#IntOrString
	host?:   string                @go(pointer=false)
	scheme?: "" | "HTTP" | "HTTPS" @go(type="k8s.io/api/core/v1".URIScheme, transparent=true, pointer=false)
	httpHeaders?: [...#HTTPHeader] @listType(atomic) @go(omit=empty)
	protocol?: #HTTPProtocol
} @go(type="k8s.io/api/core/v1".HTTPGetAction, transparent=true)

#URIScheme: "HTTP" | "HTTPS" @go(type="k8s.io/api/core/v1".URIScheme, transparent=true)

#TCPSocketAction: {
	port!: api.#IntOrString
	host?: string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".TCPSocketAction, transparent=true)

#GRPCAction: {
	port!:   int32
	service: string | *"" @go(omit=never)
	mode?:   #GRPCProbeMode
} @go(type="k8s.io/api/core/v1".GRPCAction, transparent=true)

#GRPCProbeMode: "Plaintext" | "TLS" @go(type="k8s.io/api/core/v1".GRPCProbeMode, transparent=true)

#ExecAction: {
	command?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".ExecAction, transparent=true)

#SleepAction: {
	seconds!: int64
} @go(type="k8s.io/api/core/v1".SleepAction, transparent=true)

#Probe: {
	#ProbeHandler
	@go(embed=true)

	initialDelaySeconds?:           int32 @go(pointer=false)
	timeoutSeconds?:                int32 @go(pointer=false)
	periodSeconds?:                 int32 @go(pointer=false)
	successThreshold?:              int32 @go(pointer=false)
	failureThreshold?:              int32 @go(pointer=false)
	terminationGracePeriodSeconds?: int64
} @go(type="k8s.io/api/core/v1".Probe, transparent=true)

#PullPolicy: "Always" | "IfNotPresent" | "Never" @go(type="k8s.io/api/core/v1".PullPolicy, transparent=true)

#ResourceResizeRestartPolicy: string @go(type="k8s.io/api/core/v1".ResourceResizeRestartPolicy, transparent=true)

#ContainerResizePolicy: {
	resourceName!:  #ResourceName
	restartPolicy!: #ResourceResizeRestartPolicy
} @go(type="k8s.io/api/core/v1".ContainerResizePolicy, transparent=true)

#PreemptionPolicy: "Never" | "PreemptLowerPriority" @go(type="k8s.io/api/core/v1".PreemptionPolicy, transparent=true)

#TerminationMessagePolicy: "FallbackToLogsOnError" | "File" @go(type="k8s.io/api/core/v1".TerminationMessagePolicy, transparent=true)

#Capability: string @go(type="k8s.io/api/core/v1".Capability, transparent=true)

#Capabilities: {
	add?: [...#Capability] @listType(atomic) @go(omit=empty)
	drop?: [...#Capability] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".Capabilities, transparent=true)

#ResourceRequirements: {
	limits?:   #ResourceList @go(omit=empty)
	requests?: #ResourceList @go(omit=empty)
	claims?: [...#ResourceClaim] @listType(map, name) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".ResourceRequirements, transparent=true)

#VolumeResourceRequirements: {
	limits?:   #ResourceList @go(omit=empty)
	requests?: #ResourceList @go(omit=empty)
} @go(type="k8s.io/api/core/v1".VolumeResourceRequirements, transparent=true)

#ResourceClaim: {
	name!:    string
	request?: string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".ResourceClaim, transparent=true)

#Container: {
	name!:  string
	image?: string @go(pointer=false)
	command?: [...string] @listType(atomic) @go(omit=empty)
	args?: [...string] @listType(atomic) @go(omit=empty)
	workingDir?: string @go(pointer=false)
	ports?: [...#ContainerPort] @listType(map, containerPort, protocol) @go(omit=empty)
	envFrom?: [...#EnvFromSource] @listType(atomic) @go(omit=empty)
	env?: [...#EnvVar] @listType(map, name) @go(omit=empty)
	resources?: #ResourceRequirements @go(pointer=false)
	resizePolicy?: [...#ContainerResizePolicy] @listType(atomic) @go(omit=empty)
	restartPolicy?: #ContainerRestartPolicy
	restartPolicyRules?: [...#ContainerRestartRule] @listType(atomic) @go(omit=empty)
	volumeMounts?: [...#VolumeMount] @listType(map, mountPath) @go(omit=empty)
	volumeDevices?: [...#VolumeDevice] @listType(map, devicePath) @go(omit=empty)
	livenessProbe?:            #Probe
	readinessProbe?:           #Probe
	startupProbe?:             #Probe
	lifecycle?:                #Lifecycle
	terminationMessagePath?:   string                                   @go(pointer=false)
	terminationMessagePolicy?: "" | "FallbackToLogsOnError" | "File"    @go(type="k8s.io/api/core/v1".TerminationMessagePolicy, transparent=true, pointer=false)
	imagePullPolicy?:          "" | "Always" | "IfNotPresent" | "Never" @go(type="k8s.io/api/core/v1".PullPolicy, transparent=true, pointer=false)
	securityContext?:          #SecurityContext
	stdin?:                    bool @go(pointer=false)
	stdinOnce?:                bool @go(pointer=false)
	tty?:                      bool @go(TTY, pointer=false)
} @go(type="k8s.io/api/core/v1".Container, transparent=true)

#ProbeHandler: {
	exec?:      #ExecAction
	httpGet?:   #HTTPGetAction
	tcpSocket?: #TCPSocketAction
	grpc?:      #GRPCAction
} @go(type="k8s.io/api/core/v1".ProbeHandler, transparent=true)

#LifecycleHandler: {
	exec?:      #ExecAction
	httpGet?:   #HTTPGetAction
	tcpSocket?: #TCPSocketAction
	sleep?:     #SleepAction
} @go(type="k8s.io/api/core/v1".LifecycleHandler, transparent=true)

#Signal:
	"SIGABRT" |
	"SIGALRM" |
	"SIGBUS" |
	"SIGCHLD" |
	"SIGCLD" |
	"SIGCONT" |
	"SIGFPE" |
	"SIGHUP" |
	"SIGILL" |
	"SIGINT" |
	"SIGIO" |
	"SIGIOT" |
	"SIGKILL" |
	"SIGPIPE" |
	"SIGPOLL" |
	"SIGPROF" |
	"SIGPWR" |
	"SIGQUIT" |
	"SIGRTMAX" |
	"SIGRTMAX-1" |
	"SIGRTMAX-10" |
	"SIGRTMAX-11" |
	"SIGRTMAX-12" |
	"SIGRTMAX-13" |
	"SIGRTMAX-14" |
	"SIGRTMAX-2" |
	"SIGRTMAX-3" |
	"SIGRTMAX-4" |
	"SIGRTMAX-5" |
	"SIGRTMAX-6" |
	"SIGRTMAX-7" |
	"SIGRTMAX-8" |
	"SIGRTMAX-9" |
	"SIGRTMIN" |
	"SIGRTMIN+1" |
	"SIGRTMIN+10" |
	"SIGRTMIN+11" |
	"SIGRTMIN+12" |
	"SIGRTMIN+13" |
	"SIGRTMIN+14" |
	"SIGRTMIN+15" |
	"SIGRTMIN+2" |
	"SIGRTMIN+3" |
	"SIGRTMIN+4" |
	"SIGRTMIN+5" |
	"SIGRTMIN+6" |
	"SIGRTMIN+7" |
	"SIGRTMIN+8" |
	"SIGRTMIN+9" |
	"SIGSEGV" |
	"SIGSTKFLT" |
	"SIGSTOP" |
	"SIGSYS" |
	"SIGTERM" |
	"SIGTRAP" |
	"SIGTSTP" |
	"SIGTTIN" |
	"SIGTTOU" |
	"SIGURG" |
	"SIGUSR1" |
	"SIGUSR2" |
	"SIGVTALRM" |
	"SIGWINCH" |
	"SIGXCPU" |
	"SIGXFSZ" @go(type="k8s.io/api/core/v1".Signal, transparent=true)

#Lifecycle: {
	postStart?:  #LifecycleHandler
	preStop?:    #LifecycleHandler
	stopSignal?: #Signal
} @go(type="k8s.io/api/core/v1".Lifecycle, transparent=true)

#ConditionStatus: string @go(type="k8s.io/api/core/v1".ConditionStatus, transparent=true)

#ContainerStateWaiting: {
	reason?:  string @go(pointer=false)
	message?: string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".ContainerStateWaiting, transparent=true)

#ContainerStateRunning: {
	startedAt?: api.#Time @go(pointer=false)
} @go(type="k8s.io/api/core/v1".ContainerStateRunning, transparent=true)

#ContainerStateTerminated: {
	exitCode!:    int32
	signal?:      int32     @go(pointer=false)
	reason?:      string    @go(pointer=false)
	message?:     string    @go(pointer=false)
	startedAt?:   api.#Time @go(pointer=false)
	finishedAt?:  api.#Time @go(pointer=false)
	containerID?: string    @go(pointer=false)
} @go(type="k8s.io/api/core/v1".ContainerStateTerminated, transparent=true)

#ContainerState: {
	waiting?:    #ContainerStateWaiting
	running?:    #ContainerStateRunning
	terminated?: #ContainerStateTerminated
} @go(type="k8s.io/api/core/v1".ContainerState, transparent=true)

#ContainerStatus: {
	name!:               string
	state?:              #ContainerState @go(pointer=false)
	lastState?:          #ContainerState @go(LastTerminationState, pointer=false)
	ready!:              bool
	restartCount!:       int32
	image!:              string
	imageID!:            string
	containerID?:        string @go(pointer=false)
	started?:            bool
	allocatedResources?: #ResourceList @go(omit=empty)
	resources?:          #ResourceRequirements
	volumeMounts?: [...#VolumeMountStatus] @listType(map, mountPath) @go(omit=empty)
	user?: #ContainerUser
	allocatedResourcesStatus?: [...#ResourceStatus] @listType(map, name) @go(omit=empty)
	stopSignal?: #Signal
} @go(type="k8s.io/api/core/v1".ContainerStatus, transparent=true)

#ResourceStatus: {
	name!: #ResourceName
	resources?: [...#ResourceHealth] @listType(map, resourceID) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".ResourceStatus, transparent=true)

#ResourceHealthStatus: string @go(type="k8s.io/api/core/v1".ResourceHealthStatus, transparent=true)

#ResourceID: string @go(type="k8s.io/api/core/v1".ResourceID, transparent=true)

#ResourceHealth: {
	resourceID!: #ResourceID
	health?:     #ResourceHealthStatus @go(pointer=false)
	message?:    string
} @go(type="k8s.io/api/core/v1".ResourceHealth, transparent=true)

#ContainerUser: {
	linux?: #LinuxContainerUser
} @go(type="k8s.io/api/core/v1".ContainerUser, transparent=true)

#LinuxContainerUser: {
	uid!: int64
	gid!: int64
	supplementalGroups?: [...int64] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".LinuxContainerUser, transparent=true)

#PodPhase: "Failed" | "Pending" | "Running" | "Succeeded" | "Unknown" @go(type="k8s.io/api/core/v1".PodPhase, transparent=true)

#PodConditionType: string @go(type="k8s.io/api/core/v1".PodConditionType, transparent=true)

#PodCondition: {
	type!:               #PodConditionType
	observedGeneration?: int64 @go(pointer=false)
	status!:             #ConditionStatus
	lastProbeTime?:      api.#Time @go(pointer=false)
	lastTransitionTime?: api.#Time @go(pointer=false)
	reason?:             string    @go(pointer=false)
	message?:            string    @go(pointer=false)
} @go(type="k8s.io/api/core/v1".PodCondition, transparent=true)

#PodResizeStatus: string @go(type="k8s.io/api/core/v1".PodResizeStatus, transparent=true)

#VolumeMountStatus: {
	name!:              string
	mountPath!:         string
	readOnly?:          bool @go(pointer=false)
	recursiveReadOnly?: #RecursiveReadOnlyMode
	volumeStatus?:      #VolumeStatus
} @go(type="k8s.io/api/core/v1".VolumeMountStatus, transparent=true)

#VolumeStatus: {
	image?: #ImageVolumeStatus
} @go(type="k8s.io/api/core/v1".VolumeStatus, transparent=true)

#ImageVolumeStatus: {
	imageRef!: string & strings.MaxRunes(256) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".ImageVolumeStatus, transparent=true)

#RestartPolicy: "Always" | "Never" | "OnFailure" @go(type="k8s.io/api/core/v1".RestartPolicy, transparent=true)

#ContainerRestartPolicy: string @go(type="k8s.io/api/core/v1".ContainerRestartPolicy, transparent=true)

#ContainerRestartRule: {
	action!:    #ContainerRestartRuleAction @go(omit=empty)
	exitCodes?: #ContainerRestartRuleOnExitCodes
} @go(type="k8s.io/api/core/v1".ContainerRestartRule, transparent=true)

#ContainerRestartRuleAction: string @go(type="k8s.io/api/core/v1".ContainerRestartRuleAction, transparent=true)

#ContainerRestartRuleOnExitCodes: {
	operator!: #ContainerRestartRuleOnExitCodesOperator @go(omit=empty)
	values?: [...int32] @listType(set) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".ContainerRestartRuleOnExitCodes, transparent=true)

#ContainerRestartRuleOnExitCodesOperator: string @go(type="k8s.io/api/core/v1".ContainerRestartRuleOnExitCodesOperator, transparent=true)

#DNSPolicy: "ClusterFirst" | "ClusterFirstWithHostNet" | "Default" | "None" @go(type="k8s.io/api/core/v1".DNSPolicy, transparent=true)

#NodeSelector: {
	@mapType(atomic)

	nodeSelectorTerms!: [...#NodeSelectorTerm] @listType(atomic)
} @go(type="k8s.io/api/core/v1".NodeSelector, transparent=true)

#NodeSelectorTerm: {
	@mapType(atomic)

	matchExpressions?: [...#NodeSelectorRequirement] @listType(atomic) @go(omit=empty)
	matchFields?: [...#NodeSelectorRequirement] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".NodeSelectorTerm, transparent=true)

#NodeSelectorRequirement: {
	key!:      string
	operator!: #NodeSelectorOperator
	values?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".NodeSelectorRequirement, transparent=true)

#NodeSelectorOperator: "DoesNotExist" | "Exists" | "Gt" | "In" | "Lt" | "NotIn" @go(type="k8s.io/api/core/v1".NodeSelectorOperator, transparent=true)

#TopologySelectorTerm: {
	@mapType(atomic)

	matchLabelExpressions?: [...#TopologySelectorLabelRequirement] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".TopologySelectorTerm, transparent=true)

#TopologySelectorLabelRequirement: {
	key!: string
	values!: [...string] @listType(atomic)
} @go(type="k8s.io/api/core/v1".TopologySelectorLabelRequirement, transparent=true)

#Affinity: {
	nodeAffinity?:    #NodeAffinity
	podAffinity?:     #PodAffinity
	podAntiAffinity?: #PodAntiAffinity
} @go(type="k8s.io/api/core/v1".Affinity, transparent=true)

#PodAffinity: {
	requiredDuringSchedulingIgnoredDuringExecution?: [...#PodAffinityTerm] @listType(atomic) @go(omit=empty)
	preferredDuringSchedulingIgnoredDuringExecution?: [...#WeightedPodAffinityTerm] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".PodAffinity, transparent=true)

#PodAntiAffinity: {
	requiredDuringSchedulingIgnoredDuringExecution?: [...#PodAffinityTerm] @listType(atomic) @go(omit=empty)
	preferredDuringSchedulingIgnoredDuringExecution?: [...#WeightedPodAffinityTerm] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".PodAntiAffinity, transparent=true)

#WeightedPodAffinityTerm: {
	weight!:          int32
	podAffinityTerm!: #PodAffinityTerm
} @go(type="k8s.io/api/core/v1".WeightedPodAffinityTerm, transparent=true)

#PodAffinityTerm: {
	labelSelector?: metav1.#LabelSelector
	namespaces?: [...string] @listType(atomic) @go(omit=empty)
	topologyKey!:       string
	namespaceSelector?: metav1.#LabelSelector
	matchLabelKeys?: [...string] @listType(atomic) @go(omit=empty)
	mismatchLabelKeys?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".PodAffinityTerm, transparent=true)

#NodeAffinity: {
	requiredDuringSchedulingIgnoredDuringExecution?: #NodeSelector
	preferredDuringSchedulingIgnoredDuringExecution?: [...#PreferredSchedulingTerm] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".NodeAffinity, transparent=true)

#PreferredSchedulingTerm: {
	weight!:     int32
	preference!: #NodeSelectorTerm
} @go(type="k8s.io/api/core/v1".PreferredSchedulingTerm, transparent=true)

#Taint: {
	key!:       string
	value?:     string @go(pointer=false)
	effect!:    #TaintEffect
	timeAdded?: api.#Time
} @go(type="k8s.io/api/core/v1".Taint, transparent=true)

#TaintEffect: "NoExecute" | "NoSchedule" | "PreferNoSchedule" @go(type="k8s.io/api/core/v1".TaintEffect, transparent=true)

#Toleration: {
	key?:               string                                               @go(pointer=false)
	operator?:          "" | "Equal" | "Exists" | "Gt" | "Lt"                @go(type="k8s.io/api/core/v1".TolerationOperator, transparent=true, pointer=false)
	value?:             string                                               @go(pointer=false)
	effect?:            "" | "NoExecute" | "NoSchedule" | "PreferNoSchedule" @go(type="k8s.io/api/core/v1".TaintEffect, transparent=true, pointer=false)
	tolerationSeconds?: int64
} @go(type="k8s.io/api/core/v1".Toleration, transparent=true)

#TolerationOperator: "Equal" | "Exists" | "Gt" | "Lt" @go(type="k8s.io/api/core/v1".TolerationOperator, transparent=true)

#PodReadinessGate: {
	conditionType!: #PodConditionType
} @go(type="k8s.io/api/core/v1".PodReadinessGate, transparent=true)

#PodSpec: {
	volumes?: [...#Volume] @listType(map, name) @go(omit=empty)
	initContainers?: [...#Container] @listType(map, name) @go(omit=empty)
	containers!: [...#Container] @listType(map, name)
	ephemeralContainers?: [...#EphemeralContainer] @listType(map, name) @go(omit=empty)
	restartPolicy?:                 "" | "Always" | "Never" | "OnFailure" @go(type="k8s.io/api/core/v1".RestartPolicy, transparent=true, pointer=false)
	terminationGracePeriodSeconds?: int64
	activeDeadlineSeconds?:         int64
	dnsPolicy?:                     "" | "ClusterFirst" | "ClusterFirstWithHostNet" | "Default" | "None" @go(type="k8s.io/api/core/v1".DNSPolicy, transparent=true, pointer=false)
	nodeSelector?: {[string]: string} @mapType(atomic) @go(omit=empty)
	serviceAccountName?:           string @go(pointer=false)
	serviceAccount?:               string @go(DeprecatedServiceAccount, pointer=false)
	automountServiceAccountToken?: bool
	nodeName?:                     string @go(pointer=false)
	hostNetwork?:                  bool   @go(pointer=false)
	hostPID?:                      bool   @go(pointer=false)
	hostIPC?:                      bool   @go(pointer=false)
	shareProcessNamespace?:        bool
	securityContext?:              #PodSecurityContext
	imagePullSecrets?: [...#LocalObjectReference] @listType(map, name) @go(omit=empty)
	hostname?:      string @go(pointer=false)
	subdomain?:     string @go(pointer=false)
	affinity?:      #Affinity
	schedulerName?: string @go(pointer=false)
	tolerations?: [...#Toleration] @listType(atomic) @go(omit=empty)
	hostAliases?: [...#HostAlias] @listType(map, ip) @go(omit=empty)
	priorityClassName?: string @go(pointer=false)
	priority?:          int32
	dnsConfig?:         #PodDNSConfig
	readinessGates?: [...#PodReadinessGate] @listType(atomic) @go(omit=empty)
	runtimeClassName?:   string
	enableServiceLinks?: bool
	preemptionPolicy?:   #PreemptionPolicy
	overhead?:           #ResourceList @go(omit=empty)
	topologySpreadConstraints?: [...#TopologySpreadConstraint] @listType(map, topologyKey, whenUnsatisfiable) @go(omit=empty)
	setHostnameAsFQDN?: bool
	os?:                #PodOS @go(OS)
	hostUsers?:         bool
	schedulingGates?: [...#PodSchedulingGate] @listType(map, name) @go(omit=empty)
	resourceClaims?: [...#PodResourceClaim] @listType(map, name) @go(omit=empty)
	resources?:        #ResourceRequirements
	hostnameOverride?: string
	schedulingGroup?:  #PodSchedulingGroup
	evictionResponders?: [...#EvictionResponder] & list.MaxItems(10) @listType(map, name) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".PodSpec, transparent=true)

#PodResourceClaim: {
	name!:                      string
	resourceClaimName?:         string
	resourceClaimTemplateName?: string
} @go(type="k8s.io/api/core/v1".PodResourceClaim, transparent=true)

#PodResourceClaimStatus: {
	name!:              string
	resourceClaimName?: string
} @go(type="k8s.io/api/core/v1".PodResourceClaimStatus, transparent=true)

#PodExtendedResourceClaimStatus: {
	requestMappings!: [...#ContainerExtendedResourceRequest] @listType(atomic)
	resourceClaimName!: string
} @go(type="k8s.io/api/core/v1".PodExtendedResourceClaimStatus, transparent=true)

#ContainerExtendedResourceRequest: {
	containerName!: string
	resourceName!:  string
	requestName!:   string
} @go(type="k8s.io/api/core/v1".ContainerExtendedResourceRequest, transparent=true)

#OSName: string @go(type="k8s.io/api/core/v1".OSName, transparent=true)

#PodOS: {
	name!: #OSName
} @go(type="k8s.io/api/core/v1".PodOS, transparent=true)

#PodSchedulingGate: {
	name!: string
} @go(type="k8s.io/api/core/v1".PodSchedulingGate, transparent=true)

#PodSchedulingGroup: {
	podGroupName?: string
} @go(type="k8s.io/api/core/v1".PodSchedulingGroup, transparent=true)

#UnsatisfiableConstraintAction: "DoNotSchedule" | "ScheduleAnyway" @go(type="k8s.io/api/core/v1".UnsatisfiableConstraintAction, transparent=true)

#NodeInclusionPolicy: "Honor" | "Ignore" @go(type="k8s.io/api/core/v1".NodeInclusionPolicy, transparent=true)

#TopologySpreadConstraint: {
	maxSkew!:            int32
	topologyKey!:        string
	whenUnsatisfiable!:  #UnsatisfiableConstraintAction
	labelSelector?:      metav1.#LabelSelector
	minDomains?:         int32
	nodeAffinityPolicy?: #NodeInclusionPolicy
	nodeTaintsPolicy?:   #NodeInclusionPolicy
	matchLabelKeys?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".TopologySpreadConstraint, transparent=true)

#HostAlias: {
	ip!: string
	hostnames?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".HostAlias, transparent=true)

#PodFSGroupChangePolicy: "Always" | "OnRootMismatch" @go(type="k8s.io/api/core/v1".PodFSGroupChangePolicy, transparent=true)

#SupplementalGroupsPolicy: "Merge" | "Strict" @go(type="k8s.io/api/core/v1".SupplementalGroupsPolicy, transparent=true)

#PodSELinuxChangePolicy: string @go(type="k8s.io/api/core/v1".PodSELinuxChangePolicy, transparent=true)

#PodSecurityContext: {
	seLinuxOptions?: #SELinuxOptions @go(SELinuxOptions)
	windowsOptions?: #WindowsSecurityContextOptions
	runAsUser?:      int64
	runAsGroup?:     int64
	runAsNonRoot?:   bool
	supplementalGroups?: [...int64] @listType(atomic) @go(omit=empty)
	supplementalGroupsPolicy?: #SupplementalGroupsPolicy
	fsGroup?:                  int64 @go(FSGroup)
	sysctls?: [...#Sysctl] @listType(atomic) @go(omit=empty)
	fsGroupChangePolicy?: #PodFSGroupChangePolicy @go(FSGroupChangePolicy)
	seccompProfile?:      #SeccompProfile
	appArmorProfile?:     #AppArmorProfile
	seLinuxChangePolicy?: #PodSELinuxChangePolicy @go(SELinuxChangePolicy)
} @go(type="k8s.io/api/core/v1".PodSecurityContext, transparent=true)

#SeccompProfile: {
	type!:             #SeccompProfileType
	localhostProfile?: string
} @go(type="k8s.io/api/core/v1".SeccompProfile, transparent=true)

#SeccompProfileType: "Localhost" | "RuntimeDefault" | "Unconfined" @go(type="k8s.io/api/core/v1".SeccompProfileType, transparent=true)

#AppArmorProfile: {
	type!:             #AppArmorProfileType
	localhostProfile?: string
} @go(type="k8s.io/api/core/v1".AppArmorProfile, transparent=true)

#AppArmorProfileType: "Localhost" | "RuntimeDefault" | "Unconfined" @go(type="k8s.io/api/core/v1".AppArmorProfileType, transparent=true)

#PodQOSClass: "BestEffort" | "Burstable" | "Guaranteed" @go(type="k8s.io/api/core/v1".PodQOSClass, transparent=true)

#PodDNSConfig: {
	nameservers?: [...string] @listType(atomic) @go(omit=empty)
	searches?: [...string] @listType(atomic) @go(omit=empty)
	options?: [...#PodDNSConfigOption] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".PodDNSConfig, transparent=true)

#PodDNSConfigOption: {
	name?:  string @go(pointer=false)
	value?: string
} @go(type="k8s.io/api/core/v1".PodDNSConfigOption, transparent=true)

#PodIP: {
	ip!: string
} @go(type="k8s.io/api/core/v1".PodIP, transparent=true)

#HostIP: {
	ip!: string
} @go(type="k8s.io/api/core/v1".HostIP, transparent=true)

#EphemeralContainerCommon: {
	name!:  string
	image?: string @go(pointer=false)
	command?: [...string] @listType(atomic) @go(omit=empty)
	args?: [...string] @listType(atomic) @go(omit=empty)
	workingDir?: string @go(pointer=false)
	ports?: [...#ContainerPort] @listType(map, containerPort, protocol) @go(omit=empty)
	envFrom?: [...#EnvFromSource] @listType(atomic) @go(omit=empty)
	env?: [...#EnvVar] @listType(map, name) @go(omit=empty)
	resources?: #ResourceRequirements @go(pointer=false)
	resizePolicy?: [...#ContainerResizePolicy] @listType(atomic) @go(omit=empty)
	restartPolicy?: #ContainerRestartPolicy
	restartPolicyRules?: [...#ContainerRestartRule] @listType(atomic) @go(omit=empty)
	volumeMounts?: [...#VolumeMount] @listType(map, mountPath) @go(omit=empty)
	volumeDevices?: [...#VolumeDevice] @listType(map, devicePath) @go(omit=empty)
	livenessProbe?:            #Probe
	readinessProbe?:           #Probe
	startupProbe?:             #Probe
	lifecycle?:                #Lifecycle
	terminationMessagePath?:   string                                   @go(pointer=false)
	terminationMessagePolicy?: "" | "FallbackToLogsOnError" | "File"    @go(type="k8s.io/api/core/v1".TerminationMessagePolicy, transparent=true, pointer=false)
	imagePullPolicy?:          "" | "Always" | "IfNotPresent" | "Never" @go(type="k8s.io/api/core/v1".PullPolicy, transparent=true, pointer=false)
	securityContext?:          #SecurityContext
	stdin?:                    bool @go(pointer=false)
	stdinOnce?:                bool @go(pointer=false)
	tty?:                      bool @go(TTY, pointer=false)
} @go(type="k8s.io/api/core/v1".EphemeralContainerCommon, transparent=true)

#EphemeralContainer: {
	#EphemeralContainerCommon
	@go(embed=true)

	targetContainerName?: string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".EphemeralContainer, transparent=true)

#EvictionResponder: {
	@mapType(atomic)

	name!:     string & strings.MinRunes(1)
	priority!: int32 & >=0 & <=100000 @go(pointer=true)
} @go(type="k8s.io/api/core/v1".EvictionResponder, transparent=true)

#PodStatus: {
	observedGeneration?: int64                                                           @go(pointer=false)
	phase?:              "" | "Failed" | "Pending" | "Running" | "Succeeded" | "Unknown" @go(type="k8s.io/api/core/v1".PodPhase, transparent=true, pointer=false)
	conditions?: [...#PodCondition] @listType(map, type) @go(omit=empty)
	message?:           string @go(pointer=false)
	reason?:            string @go(pointer=false)
	nominatedNodeName?: string @go(pointer=false)
	hostIP?:            string @go(pointer=false)
	hostIPs?: [...#HostIP] @listType(atomic) @go(omit=empty)
	podIP?: string @go(pointer=false)
	podIPs?: [...#PodIP] @listType(map, ip) @go(omit=empty)
	startTime?: api.#Time
	initContainerStatuses?: [...#ContainerStatus] @listType(atomic) @go(omit=empty)
	containerStatuses?: [...#ContainerStatus] @listType(atomic) @go(omit=empty)
	qosClass?: "" | "BestEffort" | "Burstable" | "Guaranteed" @go(QOSClass, type="k8s.io/api/core/v1".PodQOSClass, transparent=true, pointer=false)
	ephemeralContainerStatuses?: [...#ContainerStatus] @listType(atomic) @go(omit=empty)
	resize?: #PodResizeStatus @go(pointer=false)
	resourceClaimStatuses?: [...#PodResourceClaimStatus] @listType(map, name) @go(omit=empty)
	extendedResourceClaimStatus?: #PodExtendedResourceClaimStatus
	allocatedResources?:          #ResourceList @go(omit=empty)
	resources?:                   #ResourceRequirements
	nodeAllocatableResourceClaimStatuses?: [...#NodeAllocatableResourceClaimStatus] @listType(map, resourceClaimName) @go(omit=empty)
	volumeHealth?: [...#PodVolumeHealth] @listType(map, name) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".PodStatus, transparent=true)

#Pod: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec?:     #PodSpec           @go(pointer=false)
	status?:   #PodStatus         @go(pointer=false)
} @go(type="k8s.io/api/core/v1".Pod, transparent=true)

#PodTemplateSpec: {
	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec?:     #PodSpec           @go(pointer=false)
} @go(type="k8s.io/api/core/v1".PodTemplateSpec, transparent=true)

#PodTemplate: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	template?: #PodTemplateSpec   @go(pointer=false)
} @go(type="k8s.io/api/core/v1".PodTemplate, transparent=true)

#ReplicationControllerSpec: {
	replicas:        int32 | *1
	minReadySeconds: int32 | *0 @go(pointer=false)
	selector?: {[string]: string} @mapType(atomic) @go(omit=empty)
	template?: #PodTemplateSpec
} @go(type="k8s.io/api/core/v1".ReplicationControllerSpec, transparent=true)

#ReplicationControllerStatus: {
	replicas!:             int32
	fullyLabeledReplicas?: int32 @go(pointer=false)
	readyReplicas?:        int32 @go(pointer=false)
	availableReplicas?:    int32 @go(pointer=false)
	observedGeneration?:   int64 @go(pointer=false)
	conditions?: [...#ReplicationControllerCondition] @listType(map, type) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".ReplicationControllerStatus, transparent=true)

#ReplicationControllerConditionType: string @go(type="k8s.io/api/core/v1".ReplicationControllerConditionType, transparent=true)

#ReplicationControllerCondition: {
	type!:               #ReplicationControllerConditionType
	status!:             #ConditionStatus
	lastTransitionTime?: api.#Time @go(pointer=false)
	reason?:             string    @go(pointer=false)
	message?:            string    @go(pointer=false)
} @go(type="k8s.io/api/core/v1".ReplicationControllerCondition, transparent=true)

#ReplicationController: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta           @go(ObjectMeta, pointer=false)
	spec?:     #ReplicationControllerSpec   @go(pointer=false)
	status?:   #ReplicationControllerStatus @go(pointer=false)
} @go(type="k8s.io/api/core/v1".ReplicationController, transparent=true)

#ServiceAffinity: "ClientIP" | "None" @go(type="k8s.io/api/core/v1".ServiceAffinity, transparent=true)

#SessionAffinityConfig: {
	clientIP?: #ClientIPConfig
} @go(type="k8s.io/api/core/v1".SessionAffinityConfig, transparent=true)

#ClientIPConfig: {
	timeoutSeconds?: int32
} @go(type="k8s.io/api/core/v1".ClientIPConfig, transparent=true)

#ServiceType: "ClusterIP" | "ExternalName" | "LoadBalancer" | "NodePort" @go(type="k8s.io/api/core/v1".ServiceType, transparent=true)

#ServiceInternalTrafficPolicy: "Cluster" | "Local" @go(type="k8s.io/api/core/v1".ServiceInternalTrafficPolicy, transparent=true)

#ServiceInternalTrafficPolicyType: #ServiceInternalTrafficPolicy

#ServiceExternalTrafficPolicy: "Cluster" | "Local" @go(type="k8s.io/api/core/v1".ServiceExternalTrafficPolicy, transparent=true)

#ServiceExternalTrafficPolicyType: #ServiceExternalTrafficPolicy

#ServiceStatus: {
	loadBalancer?: #LoadBalancerStatus @go(pointer=false)
	conditions?: [...metav1.#Condition] @listType(map, type) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".ServiceStatus, transparent=true)

#LoadBalancerStatus: {
	ingress?: [...#LoadBalancerIngress] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".LoadBalancerStatus, transparent=true)

#LoadBalancerIngress: {
	ip?:       string @go(pointer=false)
	hostname?: string @go(pointer=false)
	ipMode?:   #LoadBalancerIPMode
	ports?: [...#PortStatus] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".LoadBalancerIngress, transparent=true)

#IPFamily: "" | "IPv4" | "IPv6" @go(type="k8s.io/api/core/v1".IPFamily, transparent=true)

#IPFamilyPolicy: "PreferDualStack" | "RequireDualStack" | "SingleStack" @go(type="k8s.io/api/core/v1".IPFamilyPolicy, transparent=true)

#IPFamilyPolicyType: #IPFamilyPolicy

#ServiceSpec: {
	ports?: [...#ServicePort] @listType(map, port, protocol) @go(omit=empty)
	selector?: {[string]: string} @mapType(atomic) @go(omit=empty)
	clusterIP?: string @go(pointer=false)
	clusterIPs?: [...string] @listType(atomic) @go(omit=empty)
	type?: "" | "ClusterIP" | "ExternalName" | "LoadBalancer" | "NodePort" @go(type="k8s.io/api/core/v1".ServiceType, transparent=true, pointer=false)
	externalIPs?: [...string] @listType(atomic) @go(omit=empty)
	sessionAffinity?: "" | "ClientIP" | "None" @go(type="k8s.io/api/core/v1".ServiceAffinity, transparent=true, pointer=false)
	loadBalancerIP?:  string                   @go(pointer=false)
	loadBalancerSourceRanges?: [...string] @listType(atomic) @go(omit=empty)
	externalName?:             string                   @go(pointer=false)
	externalTrafficPolicy?:    "" | "Cluster" | "Local" @go(type="k8s.io/api/core/v1".ServiceExternalTrafficPolicy, transparent=true, pointer=false)
	healthCheckNodePort?:      int32                    @go(pointer=false)
	publishNotReadyAddresses?: bool                     @go(pointer=false)
	sessionAffinityConfig?:    #SessionAffinityConfig
	ipFamilies?: [...#IPFamily] @listType(atomic) @go(omit=empty)
	ipFamilyPolicy?:                #IPFamilyPolicy
	allocateLoadBalancerNodePorts?: bool
	loadBalancerClass?:             string
	internalTrafficPolicy?:         #ServiceInternalTrafficPolicy
	trafficDistribution?:           string
} @go(type="k8s.io/api/core/v1".ServiceSpec, transparent=true)

#ServicePort: {
	name?:        string                       @go(pointer=false)
	protocol:     "" | "SCTP" | *"TCP" | "UDP" @go(type="k8s.io/api/core/v1".Protocol, transparent=true, pointer=false)
	appProtocol?: string
	port!:        int32
	targetPort?:  api.#IntOrString @go(pointer=false)
	nodePort?:    int32            @go(pointer=false)
} @go(type="k8s.io/api/core/v1".ServicePort, transparent=true)

#Service: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec?:     #ServiceSpec       @go(pointer=false)
	status?:   #ServiceStatus     @go(pointer=false)
} @go(type="k8s.io/api/core/v1".Service, transparent=true)

#ServiceAccount: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	secrets?: [...#ObjectReference] @listType(atomic) @go(omit=empty)
	imagePullSecrets?: [...#LocalObjectReference] @listType(atomic) @go(omit=empty)
	automountServiceAccountToken?: bool
} @go(type="k8s.io/api/core/v1".ServiceAccount, transparent=true)

#Endpoints: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	subsets?: [...#EndpointSubset] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".Endpoints, transparent=true)

#EndpointSubset: {
	addresses?: [...#EndpointAddress] @listType(atomic) @go(omit=empty)
	notReadyAddresses?: [...#EndpointAddress] @listType(atomic) @go(omit=empty)
	ports?: [...#EndpointPort] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".EndpointSubset, transparent=true)

#EndpointAddress: {
	@mapType(atomic)

	ip!:        string
	hostname?:  string @go(pointer=false)
	nodeName?:  string
	targetRef?: #ObjectReference
} @go(type="k8s.io/api/core/v1".EndpointAddress, transparent=true)

#EndpointPort: {
	@mapType(atomic)

	name?:        string @go(pointer=false)
	port!:        int32
	protocol?:    "" | "SCTP" | "TCP" | "UDP" @go(type="k8s.io/api/core/v1".Protocol, transparent=true, pointer=false)
	appProtocol?: string
} @go(type="k8s.io/api/core/v1".EndpointPort, transparent=true)

#NodeSpec: {
	podCIDR?: string @go(pointer=false)
	podCIDRs?: [...string] @listType(set) @go(omit=empty)
	providerID?:    string @go(pointer=false)
	unschedulable?: bool   @go(pointer=false)
	taints?: [...#Taint] @listType(atomic) @go(omit=empty)
	configSource?:        #NodeConfigSource
	externalID?:          string @go(DoNotUseExternalID, pointer=false)
	podPreemptionPolicy?: #NodePodPreemptionPolicy
} @go(type="k8s.io/api/core/v1".NodeSpec, transparent=true)

#NodePodPreemptionPolicy: {
	disableResizePreemption?: [...string] & list.MaxItems(20) @listType(set) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".NodePodPreemptionPolicy, transparent=true)

#NodeConfigSource: {
	configMap?: #ConfigMapNodeConfigSource
} @go(type="k8s.io/api/core/v1".NodeConfigSource, transparent=true)

#ConfigMapNodeConfigSource: {
	namespace!:        string
	name!:             string
	uid?:              string @go(type="k8s.io/apimachinery/pkg/types".UID, transparent=true, pointer=false)
	resourceVersion?:  string @go(pointer=false)
	kubeletConfigKey!: string
} @go(type="k8s.io/api/core/v1".ConfigMapNodeConfigSource, transparent=true)

#DaemonEndpoint: {
	Port!: int32
} @go(type="k8s.io/api/core/v1".DaemonEndpoint, transparent=true)

#NodeDaemonEndpoints: {
	kubeletEndpoint?: #DaemonEndpoint @go(pointer=false)
} @go(type="k8s.io/api/core/v1".NodeDaemonEndpoints, transparent=true)

#NodeRuntimeHandlerFeatures: {
	recursiveReadOnlyMounts?: bool
	userNamespaces?:          bool
} @go(type="k8s.io/api/core/v1".NodeRuntimeHandlerFeatures, transparent=true)

#NodeRuntimeHandler: {
	name?:     string @go(pointer=false, omit=never)
	features?: #NodeRuntimeHandlerFeatures
} @go(type="k8s.io/api/core/v1".NodeRuntimeHandler, transparent=true)

#NodeFeatures: {
	supplementalGroupsPolicy?: bool
} @go(type="k8s.io/api/core/v1".NodeFeatures, transparent=true)

#NodeSystemInfo: {
	machineID!:               string
	systemUUID!:              string
	bootID!:                  string
	kernelVersion!:           string
	osImage!:                 string @go(OSImage)
	containerRuntimeVersion!: string
	kubeletVersion!:          string
	kubeProxyVersion!:        string
	operatingSystem!:         string
	architecture!:            string
	swap?:                    #NodeSwapStatus
	runningInUserNamespace?:  bool
} @go(type="k8s.io/api/core/v1".NodeSystemInfo, transparent=true)

#NodeSwapStatus: {
	capacity?: int64
} @go(type="k8s.io/api/core/v1".NodeSwapStatus, transparent=true)

#NodeConfigStatus: {
	assigned?:      #NodeConfigSource
	active?:        #NodeConfigSource
	lastKnownGood?: #NodeConfigSource
	error?:         string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".NodeConfigStatus, transparent=true)

#NodeStatus: {
	capacity?:    #ResourceList                             @go(omit=empty)
	allocatable?: #ResourceList                             @go(omit=empty)
	phase?:       "" | "Pending" | "Running" | "Terminated" @go(type="k8s.io/api/core/v1".NodePhase, transparent=true, pointer=false)
	conditions?: [...#NodeCondition] @listType(map, type) @go(omit=empty)
	addresses?: [...#NodeAddress] @listType(map, type) @go(omit=empty)
	daemonEndpoints?: #NodeDaemonEndpoints @go(pointer=false)
	nodeInfo?:        #NodeSystemInfo      @go(pointer=false)
	images?: [...#ContainerImage] @listType(atomic) @go(omit=empty)
	volumesInUse?: [...#UniqueVolumeName] @listType(atomic) @go(omit=empty)
	volumesAttached?: [...#AttachedVolume] @listType(atomic) @go(omit=empty)
	config?: #NodeConfigStatus
	runtimeHandlers?: [...#NodeRuntimeHandler] @listType(atomic) @go(omit=empty)
	features?: #NodeFeatures
	declaredFeatures?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".NodeStatus, transparent=true)

#UniqueVolumeName: string @go(type="k8s.io/api/core/v1".UniqueVolumeName, transparent=true)

#AttachedVolume: {
	name!:       #UniqueVolumeName
	devicePath!: string
} @go(type="k8s.io/api/core/v1".AttachedVolume, transparent=true)

#AvoidPods: {
	preferAvoidPods?: [...#PreferAvoidPodsEntry] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".AvoidPods, transparent=true)

#PreferAvoidPodsEntry: {
	podSignature!: #PodSignature
	evictionTime?: api.#Time @go(pointer=false)
	reason?:       string    @go(pointer=false)
	message?:      string    @go(pointer=false)
} @go(type="k8s.io/api/core/v1".PreferAvoidPodsEntry, transparent=true)

#PodSignature: {
	podController?: metav1.#OwnerReference
} @go(type="k8s.io/api/core/v1".PodSignature, transparent=true)

#ContainerImage: {
	names?: [...string] @listType(atomic) @go(omit=never)
	sizeBytes?: int64 @go(pointer=false)
} @go(type="k8s.io/api/core/v1".ContainerImage, transparent=true)

#NodePhase: "Pending" | "Running" | "Terminated" @go(type="k8s.io/api/core/v1".NodePhase, transparent=true)

#NodeConditionType: string @go(type="k8s.io/api/core/v1".NodeConditionType, transparent=true)

#NodeCondition: {
	type!:               #NodeConditionType
	status!:             #ConditionStatus
	lastHeartbeatTime?:  api.#Time @go(pointer=false)
	lastTransitionTime?: api.#Time @go(pointer=false)
	reason?:             string    @go(pointer=false)
	message?:            string    @go(pointer=false)
} @go(type="k8s.io/api/core/v1".NodeCondition, transparent=true)

#NodeAddressType: string @go(type="k8s.io/api/core/v1".NodeAddressType, transparent=true)

#NodeAddress: {
	type!:    #NodeAddressType
	address!: string
} @go(type="k8s.io/api/core/v1".NodeAddress, transparent=true)

#ResourceName: string @go(type="k8s.io/api/core/v1".ResourceName, transparent=true)

#ResourceList: {[#ResourceName]: api.#Quantity} @go(type="k8s.io/api/core/v1".ResourceList, transparent=true)

#Node: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec?:     #NodeSpec          @go(pointer=false)
	status?:   #NodeStatus        @go(pointer=false)
} @go(type="k8s.io/api/core/v1".Node, transparent=true)

#FinalizerName: string @go(type="k8s.io/api/core/v1".FinalizerName, transparent=true)

#NamespaceSpec: {
	finalizers?: [...#FinalizerName] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".NamespaceSpec, transparent=true)

#NamespaceStatus: {
	phase?: "" | "Active" | "Terminating" @go(type="k8s.io/api/core/v1".NamespacePhase, transparent=true, pointer=false)
	conditions?: [...#NamespaceCondition] @listType(map, type) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".NamespaceStatus, transparent=true)

#NamespacePhase: "Active" | "Terminating" @go(type="k8s.io/api/core/v1".NamespacePhase, transparent=true)

#NamespaceConditionType: string @go(type="k8s.io/api/core/v1".NamespaceConditionType, transparent=true)

#NamespaceCondition: {
	type!:               #NamespaceConditionType
	status!:             #ConditionStatus
	lastTransitionTime?: api.#Time @go(pointer=false)
	reason?:             string    @go(pointer=false)
	message?:            string    @go(pointer=false)
} @go(type="k8s.io/api/core/v1".NamespaceCondition, transparent=true)

#Namespace: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec?:     #NamespaceSpec     @go(pointer=false)
	status?:   #NamespaceStatus   @go(pointer=false)
} @go(type="k8s.io/api/core/v1".Namespace, transparent=true)

#Binding: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	target!:   #ObjectReference
} @go(type="k8s.io/api/core/v1".Binding, transparent=true)

#Preconditions: {
	uid?: string @go(type="k8s.io/apimachinery/pkg/types".UID, transparent=true)
} @go(type="k8s.io/api/core/v1".Preconditions, transparent=true)

#PodLogOptions: {
	metav1.#TypeMeta
	@go(embed=true)

	container?:                    string @go(pointer=false)
	follow?:                       bool   @go(pointer=false)
	previous?:                     bool   @go(pointer=false)
	sinceSeconds?:                 int64
	sinceTime?:                    api.#Time
	timestamps?:                   bool @go(pointer=false)
	tailLines?:                    int64
	limitBytes?:                   int64
	insecureSkipTLSVerifyBackend?: bool @go(pointer=false)
	stream?:                       string
} @go(type="k8s.io/api/core/v1".PodLogOptions, transparent=true)

#PodAttachOptions: {
	metav1.#TypeMeta
	@go(embed=true)

	stdin?:     bool   @go(pointer=false)
	stdout?:    bool   @go(pointer=false)
	stderr?:    bool   @go(pointer=false)
	tty?:       bool   @go(TTY, pointer=false)
	container?: string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".PodAttachOptions, transparent=true)

#PodExecOptions: {
	metav1.#TypeMeta
	@go(embed=true)

	stdin?:     bool   @go(pointer=false)
	stdout?:    bool   @go(pointer=false)
	stderr?:    bool   @go(pointer=false)
	tty?:       bool   @go(TTY, pointer=false)
	container?: string @go(pointer=false)
	command!: [...string] @listType(atomic)
} @go(type="k8s.io/api/core/v1".PodExecOptions, transparent=true)

#PodPortForwardOptions: {
	metav1.#TypeMeta
	@go(embed=true)

	ports?: [...int32] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".PodPortForwardOptions, transparent=true)

#PodProxyOptions: {
	metav1.#TypeMeta
	@go(embed=true)

	path?: string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".PodProxyOptions, transparent=true)

#NodeProxyOptions: {
	metav1.#TypeMeta
	@go(embed=true)

	path?: string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".NodeProxyOptions, transparent=true)

#ServiceProxyOptions: {
	metav1.#TypeMeta
	@go(embed=true)

	path?: string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".ServiceProxyOptions, transparent=true)

#ObjectReference: {
	@mapType(atomic)

	kind?:            string @go(pointer=false)
	namespace?:       string @go(pointer=false)
	name?:            string @go(pointer=false)
	uid?:             string @go(type="k8s.io/apimachinery/pkg/types".UID, transparent=true, pointer=false)
	apiVersion?:      string @go(pointer=false)
	resourceVersion?: string @go(pointer=false)
	fieldPath?:       string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".ObjectReference, transparent=true)

#LocalObjectReference: {
	@mapType(atomic)

	name: string | *"" @go(pointer=false)
} @go(type="k8s.io/api/core/v1".LocalObjectReference, transparent=true)

#TypedLocalObjectReference: {
	@mapType(atomic)

	apiGroup?: string @go(omit=never)
	kind!:     string
	name!:     string
} @go(type="k8s.io/api/core/v1".TypedLocalObjectReference, transparent=true)

#SerializedReference: {
	metav1.#TypeMeta
	@go(embed=true)

	reference?: #ObjectReference @go(pointer=false)
} @go(type="k8s.io/api/core/v1".SerializedReference, transparent=true)

#EventSource: {
	component?: string @go(pointer=false)
	host?:      string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".EventSource, transparent=true)

#Event: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata!:           metav1.#ObjectMeta @go(ObjectMeta)
	involvedObject!:     #ObjectReference
	reason?:             string            @go(pointer=false)
	message?:            string            @go(pointer=false)
	source?:             #EventSource      @go(pointer=false)
	firstTimestamp?:     api.#Time         @go(pointer=false)
	lastTimestamp?:      api.#Time         @go(pointer=false)
	count?:              int32             @go(pointer=false)
	type?:               string            @go(pointer=false)
	eventTime?:          metav1.#MicroTime @go(pointer=false)
	series?:             #EventSeries
	action?:             string @go(pointer=false)
	related?:            #ObjectReference
	reportingComponent?: string @go(ReportingController, pointer=false, omit=never)
	reportingInstance?:  string @go(pointer=false, omit=never)
} @go(type="k8s.io/api/core/v1".Event, transparent=true)

#EventSeries: {
	count?:            int32             @go(pointer=false)
	lastObservedTime?: metav1.#MicroTime @go(pointer=false)
} @go(type="k8s.io/api/core/v1".EventSeries, transparent=true)

#LimitType: string @go(type="k8s.io/api/core/v1".LimitType, transparent=true)

#LimitRangeItem: {
	type!:                 #LimitType
	max?:                  #ResourceList @go(omit=empty)
	min?:                  #ResourceList @go(omit=empty)
	default?:              #ResourceList @go(omit=empty)
	defaultRequest?:       #ResourceList @go(omit=empty)
	maxLimitRequestRatio?: #ResourceList @go(omit=empty)
} @go(type="k8s.io/api/core/v1".LimitRangeItem, transparent=true)

#LimitRangeSpec: {
	limits!: [...#LimitRangeItem] @listType(atomic)
} @go(type="k8s.io/api/core/v1".LimitRangeSpec, transparent=true)

#LimitRange: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	spec?:     #LimitRangeSpec    @go(pointer=false)
} @go(type="k8s.io/api/core/v1".LimitRange, transparent=true)

#ResourceQuotaScope:
	"BestEffort" |
	"CrossNamespacePodAffinity" |
	"NotBestEffort" |
	"NotTerminating" |
	"PriorityClass" |
	"Terminating" |
	"VolumeAttributesClass" @go(type="k8s.io/api/core/v1".ResourceQuotaScope, transparent=true)

#ResourceQuotaSpec: {
	hard?: #ResourceList @go(omit=empty)
	scopes?: [...#ResourceQuotaScope] @listType(atomic) @go(omit=empty)
	scopeSelector?: #ScopeSelector
} @go(type="k8s.io/api/core/v1".ResourceQuotaSpec, transparent=true)

#ScopeSelector: {
	@mapType(atomic)

	matchExpressions?: [...#ScopedResourceSelectorRequirement] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".ScopeSelector, transparent=true)

#ScopedResourceSelectorRequirement: {
	scopeName!: #ResourceQuotaScope
	operator!:  #ScopeSelectorOperator
	values?: [...string] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".ScopedResourceSelectorRequirement, transparent=true)

#ScopeSelectorOperator: "DoesNotExist" | "Exists" | "In" | "NotIn" @go(type="k8s.io/api/core/v1".ScopeSelectorOperator, transparent=true)

#ResourceQuotaStatus: {
	hard?: #ResourceList @go(omit=empty)
	used?: #ResourceList @go(omit=empty)
} @go(type="k8s.io/api/core/v1".ResourceQuotaStatus, transparent=true)

#ResourceQuota: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta   @go(ObjectMeta, pointer=false)
	spec?:     #ResourceQuotaSpec   @go(pointer=false)
	status?:   #ResourceQuotaStatus @go(pointer=false)
} @go(type="k8s.io/api/core/v1".ResourceQuota, transparent=true)

#Secret: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?:  metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	immutable?: bool
	data?: {[string]: bytes} @go(omit=empty)
	stringData?: {[string]: string} @go(omit=empty)
	type?: #SecretType @go(pointer=false)
} @go(type="k8s.io/api/core/v1".Secret, transparent=true)

#SecretType: string @go(type="k8s.io/api/core/v1".SecretType, transparent=true)

#ConfigMap: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?:  metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	immutable?: bool
	data?: {[string]: string} @go(omit=empty)
	binaryData?: {[string]: bytes} @go(omit=empty)
} @go(type="k8s.io/api/core/v1".ConfigMap, transparent=true)

#ComponentConditionType: string @go(type="k8s.io/api/core/v1".ComponentConditionType, transparent=true)

#ComponentCondition: {
	type!:    #ComponentConditionType
	status!:  #ConditionStatus
	message?: string @go(pointer=false)
	error?:   string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".ComponentCondition, transparent=true)

#ComponentStatus: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	conditions?: [...#ComponentCondition] @listType(map, type) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".ComponentStatus, transparent=true)

#DownwardAPIVolumeSource: {
	items?: [...#DownwardAPIVolumeFile] @listType(atomic) @go(omit=empty)
	defaultMode?: int32
	defaultUser?: int64
} @go(type="k8s.io/api/core/v1".DownwardAPIVolumeSource, transparent=true)

#DownwardAPIVolumeFile: {
	path!:             string
	fieldRef?:         #ObjectFieldSelector
	resourceFieldRef?: #ResourceFieldSelector
	mode?:             int32
	user?:             int64
} @go(type="k8s.io/api/core/v1".DownwardAPIVolumeFile, transparent=true)

#DownwardAPIProjection: {
	items?: [...#DownwardAPIVolumeFile] @listType(atomic) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".DownwardAPIProjection, transparent=true)

#SecurityContext: {
	capabilities?:             #Capabilities
	privileged?:               bool
	seLinuxOptions?:           #SELinuxOptions @go(SELinuxOptions)
	windowsOptions?:           #WindowsSecurityContextOptions
	runAsUser?:                int64
	runAsGroup?:               int64
	runAsNonRoot?:             bool
	readOnlyRootFilesystem?:   bool
	allowPrivilegeEscalation?: bool
	procMount?:                #ProcMountType
	seccompProfile?:           #SeccompProfile
	appArmorProfile?:          #AppArmorProfile
} @go(type="k8s.io/api/core/v1".SecurityContext, transparent=true)

#ProcMountType: "Default" | "Unmasked" @go(type="k8s.io/api/core/v1".ProcMountType, transparent=true)

#SELinuxOptions: {
	user?:  string @go(pointer=false)
	role?:  string @go(pointer=false)
	type?:  string @go(pointer=false)
	level?: string @go(pointer=false)
} @go(type="k8s.io/api/core/v1".SELinuxOptions, transparent=true)

#WindowsSecurityContextOptions: {
	gmsaCredentialSpecName?: string @go(GMSACredentialSpecName)
	gmsaCredentialSpec?:     string @go(GMSACredentialSpec)
	runAsUserName?:          string
	hostProcess?:            bool
} @go(type="k8s.io/api/core/v1".WindowsSecurityContextOptions, transparent=true)

#RangeAllocation: {
	metav1.#TypeMeta
	@go(embed=true)

	metadata?: metav1.#ObjectMeta @go(ObjectMeta, pointer=false)
	range!:    string
	data!:     bytes
} @go(type="k8s.io/api/core/v1".RangeAllocation, transparent=true)

#Sysctl: {
	name!:  string
	value!: string
} @go(type="k8s.io/api/core/v1".Sysctl, transparent=true)

#PortStatus: {
	port!:     int32
	protocol!: #Protocol
	error!:    string & strings.MaxRunes(316) & =~#"^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"# @go(pointer=true, omit=empty)
} @go(type="k8s.io/api/core/v1".PortStatus, transparent=true)

#LoadBalancerIPMode: string @go(type="k8s.io/api/core/v1".LoadBalancerIPMode, transparent=true)

#ImageVolumeSource: {
	reference?:  string                                   @go(pointer=false)
	pullPolicy?: "" | "Always" | "IfNotPresent" | "Never" @go(type="k8s.io/api/core/v1".PullPolicy, transparent=true, pointer=false)
} @go(type="k8s.io/api/core/v1".ImageVolumeSource, transparent=true)

#NodeAllocatableResourceClaimStatus: {
	resourceClaimName!: string & strings.MinRunes(1)
	containers?: [...string] @listType(set) @go(omit=empty)
	mapping?: [...#NodeAllocatableMappedResources] @listType(map, name) @go(omit=empty)
	overhead?: [...#NodeAllocatableOverheadResources] @listType(map, name) @go(omit=empty)
} @go(type="k8s.io/api/core/v1".NodeAllocatableResourceClaimStatus, transparent=true)

#NodeAllocatableMappedResources: {
	name!:     #ResourceName & strings.MinRunes(1)
	quantity!: api.#Quantity @go(pointer=true)
} @go(type="k8s.io/api/core/v1".NodeAllocatableMappedResources, transparent=true)

#NodeAllocatableOverheadResources: {
	name!:         #ResourceName & strings.MinRunes(1)
	perPod?:       api.#Quantity
	perContainer?: api.#Quantity
} @go(type="k8s.io/api/core/v1".NodeAllocatableOverheadResources, transparent=true)
